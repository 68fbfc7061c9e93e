"""The url() and @import links of stylesheets, and of the styles inside a page."""

import re
from typing import Any

from wfind_index.extract.document import as_plain
from wfind_index.extract.model import Link
from wfind_index.extract.source import Source
from wfind_index.store.documents import Document

STYLE_IMPORT, STYLE_URL = "css.import", "css.url"

_STRING = r""" "(?:[^"\\\n]|\\.)*+" | '(?:[^'\\\n]|\\.)*+' """
# Comments, namespaces and other strings are matched so that nothing inside them is taken for a link.
_TOKEN = re.compile(
    rf""" /\*.*?(?:\*/|\Z) | @namespace[^;]*+
        | @import \s*+ (?P<named>{_STRING})
        | (?P<imported>@import\s*+)? (?<![\w-]) url\( \s*+ (?P<url>{_STRING} | (?:[^\s"'()\\]|\\.)*+) \s*+ \)
        | {_STRING} """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6})\s?|\n|(.))")


def is_stylesheet(document: Document) -> bool:
    """Nothing in its content marks a stylesheet, so this goes by what the server or the name says."""
    if document.url.startswith("file:"):
        return document.url.lower().endswith(".css")
    headers = document.http_headers
    return any(name.lower() == "content-type" and value.lower().startswith("text/css") for name, value in headers)


def links_in_stylesheet(document: Document) -> list[Link]:
    return links_in_css(_source(document, document.original() or b""))


def links_in_page_styles(document: Document) -> list[Link]:
    data = document.original() or b""
    lowered = data.lower()
    if not (b"url(" in lowered or b"@import" in lowered or document.record.charset.startswith("utf-16")):
        return []
    from lxml import etree

    root = etree.fromstring(_source(document, data).encode(), etree.HTMLParser(encoding="utf-8", huge_tree=True))
    styles: Any = [] if root is None else root.xpath("//style/text() | //@style")
    return [link for style in styles for link in links_in_css(str(style))]


def links_in_css(css: str) -> list[Link]:
    links = []
    for token in _TOKEN.finditer(css):
        written = token["named"] or token["url"] or ""
        href = _ESCAPE.sub(_unescaped, written[1:-1] if written.startswith(("'", '"')) else written)
        if href and not href.startswith("#"):  # url(#id) means an element of whichever page uses the style
            links.append(Link(href, STYLE_IMPORT if token["named"] or token["imported"] else STYLE_URL))
    return links


def _source(document: Document, data: bytes) -> str:
    return as_plain(Source(data, document.record.charset)) or ""


def _unescaped(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd"
