"""Formulas as TeX, from MathML, from what KaTeX and MathJax drew, and from what they would draw."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from wfind_index.extract.html import classes
from wfind_index.extract.html.dom import ancestors, class_names, neighbour, words_of
from wfind_index.extract.html.layout import BLOCK, BLOCK_IN_CELL, NEW_LINE
from wfind_index.extract.html.links import Attributes
from wfind_index.extract.html.mathml import from_drawing, tex_of
from wfind_index.extract.html.page import DONE, Closer, Page
from wfind_index.extract.html.parsing import select
from wfind_index.structure import nodes
from wfind_index.structure.notation import formula_text

# No formula runs past the next opening, which keeps the search linear.
_DELIMITED = (
    r"\\\((?P<inline>(?:(?!\\\().)+?)\\\)|(?<!\\)\\\[(?P<displayed>(?:(?!(?<!\\)\\\[).)+?)\\\]|\$\$(?P<doubled>[^$]+)\$\$"
    r"|(?P<environment>\\begin\{(?P<name>(?:equation|align|eqnarray|gather|multline)\*?)\}"
    r"(?:(?!\\begin\{(?P=name)\}).)*?\\end\{(?P=name)\})"
)
_USUAL = re.compile(_DELIMITED, re.DOTALL)
_WITH_DOLLARS = re.compile(_DELIMITED + r"|(?<!\\)\$(?P<single>[^$]+)(?<!\\)\$", re.DOTALL)
_TYPESETTER = re.compile(r"mathjax|katex", re.IGNORECASE)
_TAKES_DOLLARS = re.compile(r"""\[\s*["']\$["']\s*,|left["']?\s*:\s*["']\$["']""")
_NOT_TYPESET = frozenset(("script", "style", "noscript", "textarea", "pre", "code", "math", "title", "option"))
_STYLE_ONLY = re.compile(r"\{\\(?:display|text)style (.*)\}", re.DOTALL)  # MediaWiki puts it around every formula
_LONGEST_NUMBER = 12  # of an equation
_UNREADABLE = "[formula]"
_SOURCES = ("data-tex", "data-latex", "data-math")


def find_delimited(root: LexborNode) -> None:
    """On a page that loads a typesetter, what stands between its delimiters in running text is a formula."""
    scripts = [(script.attrs.get("src") or "") + script.text() for script in root.css("script")]
    if any(_TYPESETTER.search(script, 0, 300) for script in scripts):
        _set_apart(root, _WITH_DOLLARS if any(map(_TAKES_DOLLARS.search, scripts)) else _USUAL)


def _set_apart(scope: LexborNode, pattern: re.Pattern[str]) -> None:
    """Each formula gets the <script> in which MathJax keeps its source."""
    for node in list(_running_text(scope)):
        text, done = node.text_content or "", 0
        for found in pattern.finditer(text):
            script = node.parser.create_node("script")
            script.attrs["type"] = "math/tex" if found.lastgroup in ("inline", "single") else "math/tex; mode=display"
            script.insert_child(found[found.lastgroup or 0])
            node.insert_before(text[done : found.start()])
            node.insert_before(script, move=True)
            done = found.end()
        if done:
            node.replace_with(text[done:])


def _running_text(scope: LexborNode) -> Iterator[LexborNode]:
    waiting = [scope]
    while waiting:
        for child in waiting.pop().iter(include_text=True):
            if child.is_element_node and child.tag not in _NOT_TYPESET:
                waiting.append(child)
            elif "\\" in (text := child.text_content or "") or "$" in text:
                yield child


def write(page: Page, tex: str, displayed: bool) -> str:
    if wrapped := _STYLE_ONLY.fullmatch(tex.strip()):
        tex = wrapped[1]
    if text := formula_text(tex, displayed):
        gap = "" if not displayed or page.block is NEW_LINE else BLOCK_IN_CELL if page.block is BLOCK else " "
        page.flow.append(gap)
        page.put(text, nodes.Formula(0, 0, tex=tex.strip(), displayed=displayed))
        page.flow.append(gap)
    return DONE


def open_math(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    return write(page, tex_of(node), attributes.get("display") == "block")


def open_source(page: Page, node: LexborNode, kind: str) -> Closer:
    """A <script> of MathJax's, whose type is `kind`."""
    if kind.startswith("math/mml"):
        math = _math_in(node.text())
        return DONE if math is None else open_math(page, math, math.attributes)
    return write(page, node.text(), "mode=display" in kind.replace(" ", ""))


def open_drawn(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """The drawing has its signs in no order that could be read, unless they all stand in one row."""
    after, math = neighbour(node), node.css_first("math")
    if after is not None and after.tag == "script" and (after.attrs.get("type") or "").startswith("math/"):
        return DONE
    if math is None and (drawing := node.css_first("[data-mml-node]")) is not None:
        math = _math_in(f"<math>{from_drawing(drawing)}</math>")
    displayed = _is_displayed(node) or (math is not None and math.attrs.get("display") == "block")
    if tex := _source_in(node) or (tex_of(math) if math is not None else ""):
        return write(page, tex, displayed or attributes.get("display") == "true")
    if node.css_first(classes.STACKED_SIGNS) is None:
        return None
    page.put(_UNREADABLE)
    return DONE


def _math_in(markup: str) -> LexborNode | None:
    return next(iter(select(markup, "math")), None)


def _source_in(node: LexborNode) -> str:
    holder = node.css_first(",".join(f"[{name}]" for name in _SOURCES))
    return "" if holder is None else next(filter(None, map(holder.attrs.get, _SOURCES)), "")


def open_named(page: Page, node: LexborNode, attributes: Attributes) -> Closer:
    """An element that is named as a formula has TeX, with or without delimiters, or a picture that TeX describes."""
    gap = page.block if node.tag in ("div", "p") else ""
    page.flow.append(gap)
    if (picture := node.css_first("img[alt]")) is not None and len(number := words_of(node)) <= _LONGEST_NUMBER:
        page.put(number.strip("¶#"))
        page.add_links(picture, picture.attributes)
        source = picture.attrs.get("alt") or ""
    else:
        source = "" if any(child.is_element_node for child in node.iter()) else node.text()
    if not source.strip():
        _set_apart(node, _WITH_DOLLARS)
        return gap
    whole = _WITH_DOLLARS.fullmatch(source.strip())
    displayed = whole.lastgroup not in ("inline", "single") if whole else bool(gap) or _is_displayed(node)
    write(page, whole[whole.lastgroup or 0] if whole else source, displayed)
    page.flow.append(gap)
    return DONE


def _is_displayed(node: LexborNode) -> bool:
    return any(classes.DISPLAYED_FORMULAS.intersection(class_names(one)) for one in (node, *ancestors(node, 1)))
