"""What an element's class, id and ARIA role say of it, in the words that site generators have in common.

A kind takes the place of the element's tag: a <div class="fragment"> is read as a <pre>. An aspect is added to it.
"""

import re
from functools import lru_cache

# Aspects.
UNSEEN = "unseen"  # a reader does not see it, or sees the same elsewhere
LINE_NUMBER = "line number"  # unseen, if it is one
SECOND_COPY = "second copy"  # of a formula; unseen, if there is a first
LANGUAGE = "language"  # unseen, if it labels code
APART = "apart"  # inline, but set apart from the words beside it
MAIN = "main"
CONTENT = "content"  # named like the main content, which counts if nothing is marked as that
MENU = "menu"
LIKELY_MENU = "likely menu"  # named like a menu, which its text must bear out
RAISED = "raised"  # a footnote mark
TRAILING = "trailing"  # written before a heading, but shown after it
CODE_LINE = "code line"

# Kinds that are no tags.
CODE_LINES = "code lines"  # code that is a box of boxes, one for each line
SIGNATURE = "signature"  # of a function, in a table of them
GRID_CELL = "grid cell"
LAST_GRID_CELL = "last grid cell"

LINE_NUMBERS = (
    "linenos", "lineno", "linenr", "linenum", "linenodiv", "lnt", "ln", "line-number", "line-numbers-wrapper",
    "line-numbers-rows", "gutter", "rouge-gutter", "blob-num", "hljs-ln-numbers", "src-line-numbers", "source-line-no",
    "react-syntax-highlighter-line-number",
)  # fmt: skip

_CONTAINERS = frozenset(("div", "section", "aside", "ul", "ol", "table", "td", "details", "form", "p", "dl", "center"))
_INLINE = frozenset(("span", "a", "small", "i", "b", "em", "strong", "code"))

_ASPECT_OF_ROLE = {
    **dict.fromkeys(("navigation", "banner", "contentinfo", "search", "menubar", "doc-toc"), MENU),
    **dict.fromkeys(("complementary", "toolbar", "menu", "dialog"), LIKELY_MENU),
    **dict.fromkeys(("tab", "button"), APART),
    "main": MAIN,
    "doc-noteref": RAISED,
}
_KIND_OF_ROLE = {
    "heading": "h2", "table": "table", "row": "tr", "cell": "td", "columnheader": "th", "rowheader": "th",
    "note": "blockquote",
}  # fmt: skip
_ASPECT_OF_CLASS = {
    **dict.fromkeys(LINE_NUMBERS, LINE_NUMBER),
    # Tooltips, icons that are spelt as words, and the links beside a heading.
    **dict.fromkeys(("ttc", "material-icons", "material-symbols-outlined", "mw-editsection", "sl-anchor-link"), UNSEEN),
    **dict.fromkeys(("katex-html", "mwe-math-fallback-image-inline", "mwe-math-fallback-image-display"), SECOND_COPY),
    "MJX_Assistive_MathML": SECOND_COPY,
    # The controls of an example or a description.
    **dict.fromkeys(("test-arrow", "hideme", "out-of-band", "ingroups"), MENU),
    "sub-container": LIKELY_MENU,
    **dict.fromkeys(("footnote-reference", "footnote-ref", "footnoteRef", "noteref"), RAISED),
    "rightside": TRAILING,
}
_KIND_OF_CLASS = {
    **dict.fromkeys(("admonition", "admonitionblock", "callout", "custom-block", "theme-admonition"), "blockquote"),
    **dict.fromkeys(("starlight-aside", "markdown-alert", "alert", "note", "tip", "warning", "caution"), "blockquote"),
    **dict.fromkeys(("summary-table", "item-table"), "table"),
    **dict.fromkeys(("col-first", "col-second", "col-constructor-name", "col-summary-item-name"), GRID_CELL),
    "col-last": LAST_GRID_CELL,
    **dict.fromkeys(("item-left", "item-right"), "td"),
    **dict.fromkeys(("footnote", "footnotes", "footnote-list"), "div"),  # which as an <aside> is still no sidebar
    "item-row": "tr",
    "fragment": CODE_LINES,
}
_LINE_CLASSES = frozenset(("line", "token-line", "code-line", "highlight-line", "cm-line", "ec-line"))
_APART = re.compile(
    r"(?:^|[-_ ])(?:badge|pill|chip|stab|since|where|classifier|mlabel|tab|tabs|btn|button|sr-only|visually-?hidden"
    r"|screen-reader-text|block|label)(?: |$)",
    re.IGNORECASE,
)
_MENU_WORDS = re.compile(
    r"nav(?:igation|bar|box|header|footer|path|links)?|(?:side|top|menu|tool|foot)bar|sphinxsidebar|(?:main|sub|search)?menu"
    r"|(?:side|top|sub)nav|breadcrumbs?|toc|footer|masthead|banner|pagination|pager|cookies?|skip|catlinks|printfooter"
    r"|announcement|feedback"
)
_NAME_PARTS = re.compile(r"[A-Z]?[a-z]+")
# With one of these, a name tells of the element's surroundings: has-sidebar, nav-content.
_NOT_MENU_WORDS = frozenset(("has", "with", "no", "content", "tabs", "section", "layout", "level"))
_MENU_PHRASES = re.compile(
    r"(?:site|page|global|top)header|edit(?:this)?(?:page|link)|lastupdated|tableofcontents|onthispage"
)
_CONTENT_ID = re.compile(r"(?:main|docs?|api|page|primary|body)[-_]?content|main", re.IGNORECASE)


def kind_and_aspect(tag: str, classes: str, role: str, in_code: bool) -> tuple[str, str]:
    names = classes.split()
    aspects = [_ASPECT_OF_CLASS[name] for name in names if name in _ASPECT_OF_CLASS]
    if in_code:  # where a class is a highlighter's name for a token
        if UNSEEN in aspects or tag == "button":
            return tag, UNSEEN
        if LINE_NUMBER in aspects:
            return tag, LINE_NUMBER
        return tag, CODE_LINE if _LINE_CLASSES.intersection(names) or (tag == "code" and "language-" in classes) else ""
    roles = role.lower().split()
    aspects += [_ASPECT_OF_ROLE[name] for name in roles if name in _ASPECT_OF_ROLE]
    if tag == "span" and classes == "lang":
        aspects.append(LANGUAGE)
    if tag == "button" and "copy" in classes.lower():
        aspects.append(MENU)
    if tag in _INLINE and _APART.search(classes):
        aspects.append(APART)
    if tag == "a" and "skip" in classes.lower():
        aspects.append(MENU)
    if tag in _CONTAINERS and "section" not in names and any(map(_names_a_menu, names)):
        aspects.append(LIKELY_MENU)
    return _kind(tag, names, roles), aspects[0] if aspects else ""


def _kind(tag: str, names: list[str], roles: list[str]) -> str:
    if tag in ("div", "aside"):
        kinds = [_KIND_OF_CLASS[name] for name in names if name in _KIND_OF_CLASS]
        kinds += [_KIND_OF_ROLE[name] for name in roles if name in _KIND_OF_ROLE]
        return kinds[0] if kinds else tag
    if tag == "span" and "structfield" in names:
        return "h3"
    if tag == "p" and "func_signature" in names:
        return SIGNATURE
    return tag


def aspect_of_id(tag: str, name: str, classes: str) -> str:
    """The id of a section is no signal: it is made from the heading."""
    if tag not in _CONTAINERS:
        return ""
    if _CONTENT_ID.fullmatch(name):
        return CONTENT
    is_section = tag == "section" or "sect" in classes
    return LIKELY_MENU if not is_section and (name == "header" or _names_a_menu(name)) else ""


@lru_cache(maxsize=4096)
def _names_a_menu(name: str) -> bool:
    words = [word.lower() for word in _NAME_PARTS.findall(name)]
    if _MENU_PHRASES.search("".join(words)):
        return True
    return any(map(_MENU_WORDS.fullmatch, words)) and not _NOT_MENU_WORDS.intersection(words)
