"""Template filters. Only `marked` makes markup; whatever the others return is escaped like any text."""

import time
from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import quote, unquote

from markupsafe import Markup

from wfind_index.api.searching import SearchHit
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import file_url
from wfind_index.web.asking import Question
from wfind_index.web.holdings import Holdings

MOST_SITES = 200  # in the filter; the overview links to all

_OFFICE = "application/vnd.openxmlformats-officedocument."
_TYPE_NAMES = {
    "text/html": "HTML",
    "application/xhtml+xml": "XHTML",
    "text/plain": "Text",
    "text/markdown": "Markdown",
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


def type_name(mime: str | None) -> str:
    return _TYPE_NAMES.get(mime or "", mime or "unknown")


def reader_link(hit: SearchHit, question: Question) -> str:
    """The fragment lands on the section or page, and `line` tells which match the snippet showed."""
    fragment = hit.link.partition("#")[2]
    if hit.page:
        place = f"#page={hit.page}"
    elif fragment:
        place = "#at-" + quote(unquote(fragment))
    else:
        place = "#line" if hit.line else ""
    return question.address("/read", url=hit.url, line=hit.line or None) + place


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def local_time(seconds: float | None) -> str:
    return "never" if seconds is None else time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def index_name(folder: str) -> str:
    return last_name(file_url(folder))


def site_choices(held: Holdings) -> list[tuple[str, str, int]]:
    """Value, label and count. Each site is followed by its folders."""
    choices: dict[str, tuple[str, str, int]] = {}
    for site in held.sites[:MOST_SITES]:
        choices.setdefault(
            site.prefix, (site.prefix, _shortened(where(site.prefix).rstrip("/")) or "/", site.documents)
        )
        for prefix, count, _ in site.folders:
            choices.setdefault(prefix, (prefix, f"\N{EM SPACE}{_shortened(last_name(prefix))}/", count))
    return list(choices.values())


def type_choices(held: Holdings) -> list[tuple[str, str, int]]:
    return [(mime, type_name(mime), count) for mime, count in held.types.items()]


def _shortened(label: str) -> str:
    return label if len(label) <= 60 else f"{label[:20]}…{label[-39:]}"


_NAMED: list[Callable[..., Any]] = [
    marked, where, last_name, outside, type_name, reader_link, counted, local_time, index_name, site_choices,
    type_choices, printable,
]  # fmt: skip
FILTERS = {"thousands": "{:,}".format, **{function.__name__: function for function in _NAMED}}
