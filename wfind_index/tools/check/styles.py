"""The url() and @import links of stylesheets."""

from wfind_index.extract.document import as_plain
from wfind_index.extract.model import Link
from wfind_index.extract.source import Source
from wfind_index.store.records.documents import Document
from wfind_index.tools.mirror.css import rewrite_css
from wfind_index.urls.files import is_local


def is_stylesheet(document: Document) -> bool:
    """Nothing in its content marks a stylesheet, so this goes by what the server or the name says."""
    if is_local(document.url):
        return document.url.lower().endswith(".css")
    headers = document.http_headers
    return any(name.lower() == "content-type" and value.lower().startswith("text/css") for name, value in headers)


def links_in_stylesheet(document: Document) -> list[Link]:
    return links_in_css(decoded(document, document.original() or b""))


def links_in_css(css: str) -> list[Link]:
    links: list[Link] = []
    rewrite_css(css, lambda href, tag, _: links.append(Link(href, tag)))
    return links


def decoded(document: Document, data: bytes) -> str:
    return as_plain(Source(data, document.record.charset)) or ""
