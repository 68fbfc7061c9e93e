"""From markup to the tree that a browser would build."""

import re
from collections import Counter

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

MAX_DEPTH = 256  # elements of one name within each other; deeper ones only separate words, or not

_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
_XHTML = re.compile(r"<\?xml|<html[^>]*\sxmlns=")
_EMPTY_ELEMENT = re.compile(
    r"""<(a|script|style|title|textarea|iframe|div|span|p|pre|td|th|li|b|i|em|code|h[1-6])(?:\s[^<>]*["'\s])?/>"""
)
_TEXT_OR_EMPTY_ELEMENT = re.compile(
    _EMPTY_ELEMENT.pattern + r"|<!--.*?(?:-->|\Z)|<(?i:(script|style|title|textarea|xmp)[\s>].*?(?:</\2|\Z))", re.DOTALL
)
_TAG_NAME = re.compile(r"<(/?)([A-Za-z][^\s/<>]*)")
_NEVER_DEEP = frozenset(
    """a area base body br col dd dt embed head hr html img input li link meta option p param script source style tbody
    td th tr track wbr""".split()  # noqa: SIM905
)
_WITHIN_WORDS = frozenset(("b", "big", "code", "em", "font", "i", "s", "small", "span", "strong", "tt", "u"))
_STRETCH = 20_000  # characters
_MANY_OPEN_TAGS = 3000


def parse(markup: str) -> LexborNode | None:
    """The <html> element."""
    if "\0" in markup:  # ten times as quick as a `replace` that finds none
        markup = markup.replace("\0", "")
    if _XHTML.search(markup, 0, 1024) and "<![CDATA[" in markup:
        markup = _CDATA.sub(lambda section: section[1].replace("&", "&amp;").replace("<", "&lt;"), markup)
    if len(markup) > 5 * _STRETCH and _may_be_deep(markup):
        markup = _shallow(markup)
    # Without events, nothing is copied from one place of the tree to another.
    return LexborHTMLParser(_with_end_tags(markup), options=LexborDocumentOptions.WO_EVENTS).root


def select(markup: str, selector: str) -> list[LexborNode]:
    """For the few things that a page's text and links do not tell."""
    root = parse(markup)
    return root.css(selector) if root else []


def attribute(element: LexborNode, name: str) -> str:
    return element.attrs.get(name) or ""


def _with_end_tags(markup: str) -> str:
    """HTML takes <script/> for a start tag, which would swallow the rest of an XHTML page.

    Within a script or a comment it is no tag at all.
    """
    pieces = markup.rsplit("/>")[:-1]  # which searches twice as fast as `split`
    if not any(_EMPTY_ELEMENT.fullmatch(piece[piece.rfind("<") :] + "/>") for piece in pieces):
        return markup
    return _TEXT_OR_EMPTY_ELEMENT.sub(lambda found: f"{found[0][:-2]}></{found[1]}>" if found[1] else found[0], markup)


def _may_be_deep(markup: str) -> bool:
    unclosed = 0
    for start in range(0, len(markup), _STRETCH):
        stretch = markup[start : start + _STRETCH]
        unclosed += stretch.count("<") - 2 * stretch.count("</") - stretch.count("br>")
        if unclosed > _MANY_OPEN_TAGS:
            return True
    return False


def _shallow(markup: str) -> str:
    """The parser's time grows with the square of the depth, so tags past MAX_DEPTH become ones that hold nothing."""
    depths: Counter[str] = Counter()

    def limited(tag: re.Match[str]) -> str:
        name = tag[2].lower()
        if name in _NEVER_DEEP:
            return tag[0]
        depth = depths[name] + (not tag[1])
        depths[name] = max(depth - bool(tag[1]), 0)
        return tag[0] if depth <= MAX_DEPTH else "<wbr" if name in _WITHIN_WORDS else "<hr"

    return _TAG_NAME.sub(limited, markup)
