"""Template filters. Only `marked` makes markup; whatever the others return is escaped like any text."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from wfind_index import Hit, SearchHit
from wfind_index.structure.directives import DIRECTIVE
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import file_url
from wfind_index.urls.routes import split_route
from wfind_index.web.parameters import DocumentRequest, Search, reader_fragment

_CONTAINER = re.compile(r"[^#]*?\.\w+(?=!/)")
_OFFICE = "application/vnd.openxmlformats-officedocument."
_TYPE_NAMES = {
    "text/html": "HTML",
    "application/xhtml+xml": "XHTML",
    "text/plain": "Text",
    "text/markdown": "Markdown",
    "text/x-rst": "reStructuredText",
    "text/asciidoc": "AsciiDoc",
    "text/troff": "Manual page",
    "application/pdf": "PDF",
    "application/postscript": "PostScript",
    "application/epub+zip": "EPUB",
    "application/msword": "Word 97",
    "application/vnd.ms-excel": "Excel 97",
    "application/vnd.ms-powerpoint": "PowerPoint 97",
    _OFFICE + "wordprocessingml.document": "Word",
    _OFFICE + "spreadsheetml.sheet": "Excel",
    _OFFICE + "presentationml.presentation": "PowerPoint",
    "application/vnd.oasis.opendocument.text": "OpenDocument text",
    "application/vnd.oasis.opendocument.spreadsheet": "OpenDocument sheet",
    "application/vnd.oasis.opendocument.presentation": "OpenDocument slides",
}


def marked(text: str, marks: Iterable[tuple[int, int]]) -> Markup:
    pieces, done = [], 0
    for start, end in marks:
        pieces.append(Markup("{}<mark>{}</mark>").format(printable(text[done:start]), printable(text[start:end])))
        done = end
    return Markup().join([*pieces, printable(text[done:])])


def where(url: str) -> str:
    """A URL or path for the eye: decoded, and without the usual schemes."""
    for scheme in ("file://", "https://", "http://"):
        if url.startswith(scheme):
            return printable_field(unquote(url.removeprefix(scheme)))
    return printable_field(unquote(url))


def last_name(url: str) -> str:
    return where(url.rstrip("/").rpartition("/")[2]) or "/"


def outside(url: str) -> str | None:
    """The URL, if it is one that a page may link to."""
    return url if url.startswith(("http://", "https://", "ftp://")) else None


def original(link: str) -> str | None:
    """What a browser can open of a stored document's link. For a member of an archive, that is the archive."""
    container = _CONTAINER.match(link)
    return outside(container[0] if container else link)


def type_name(mime: str | None) -> str:
    return _TYPE_NAMES.get(mime or "", mime or "unknown")


def reader_link(hit: Hit | SearchHit, search: Search, completed: bool = False) -> str:
    """The fragment lands on the section or page, and `line` tells which match the snippet showed."""
    if isinstance(hit, Hit):
        return DocumentRequest(hit.url, search).address()
    fragment = hit.link.partition("#")[2]
    if hit.page:
        fragment = f"page={hit.page}"
    elif DIRECTIVE in fragment:
        fragment = ""
    elif "#" in hit.url:
        fragment = split_route(fragment)[1]
    return (
        f"{DocumentRequest(hit.url, search, completed, line=hit.line).address()}#{reader_fragment(fragment) or 'line'}"
    )


def copy_link(link: str, url: str, search: Search) -> str:
    """To the same section of a copy. A browser follows a text directive by itself."""
    fragment = link.removeprefix(url)[1:] if "#" not in url else split_route(link.partition("#")[2])[1]
    anchor, mark, directive = fragment.partition(DIRECTIVE)
    place = f"#{reader_fragment(anchor)}{mark}{directive}" if fragment else ""
    return DocumentRequest(url, search, anchor=fragment).address() + place


def version_link(link: str, hit: SearchHit, search: Search) -> str:
    return copy_link(link, next(url for url, own in hit.copy_links.items() if own == link), search)


def mere_copies(hit: SearchHit) -> list[str]:
    """Those that are not offered as another version."""
    return [url for url in hit.copies if hit.copy_links[url] not in hit.versions.values()]


def inner_heading(hit: SearchHit) -> str:
    """Less the page's own heading, which its title or its source has said."""
    outermost, _, rest = hit.heading.partition(" > ")
    return rest if outermost.casefold() in f"{hit.title} {hit.source}".casefold() else hit.heading


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def local_time(iso_time: str | None) -> str:
    return datetime.fromisoformat(iso_time).astimezone().strftime("%Y-%m-%d %H:%M") if iso_time else "never"


def index_name(folder: str) -> str:
    return last_name(file_url(folder))


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "index_name": index_name,
    "inner_heading": inner_heading,
    "last_name": last_name,
    "local_time": local_time,
    "marked": marked,
    "mere_copies": mere_copies,
    "original": original,
    "printable": printable,
    "reader_link": reader_link,
    "copy_link": copy_link,
    "thousands": "{:,}".format,
    "type_name": type_name,
    "version_link": version_link,
    "where": where,
}
