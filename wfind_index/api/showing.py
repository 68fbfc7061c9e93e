"""A document, or a part of it, as `show` prints it."""

from typing import NamedTuple

from wfind_index.api.hits import Hit, describe
from wfind_index.api.reading import find_place
from wfind_index.api.session import Sessions
from wfind_index.arguments import values
from wfind_index.errors import MissingDocumentError, UsageError
from wfind_index.query.lines import shown
from wfind_index.query.subject import Subject
from wfind_index.store.documents import Document, records
from wfind_index.urls.files import display


class Shown(NamedTuple):
    hit: Hit
    text: str
    problem: str  # why it has no text; empty if it has
    notes: list[str]  # what a reader should know: that the copy is stale, for one
    raw: bytes  # only if asked for, and then in place of the text
    charset: str


class Part(NamedTuple):
    """Which part of a document is wanted."""

    line: int | None = None
    context: int | None = None  # lines on each side of `line`; None goes on to the end
    page: int | None = None


def show(sessions: Sessions, typed: str, part: Part, earlier: int, raw: bool) -> Shown:
    with sessions.reading() as stores:
        document, fragment = find_place(stores, typed, earlier)
        record = document.record
        notes: list[str] = []
        text, data = ("", _original(document)) if raw else (_text(document, part, fragment, notes), b"")
        inside = [] if record.readable or raw else _members(document)
        hit = describe(Subject(record.url, document=document))
    if record.stale:
        notes.append(f"this copy is stale: {record.stale}")
    if record.truncated:
        notes.append("only the beginning of this document was fetched (-maxsize)")
    problem = "" if record.readable else record.problem or f"{record.type} has none"
    if inside and not earlier:
        notes += filter(None, [record.problem, "these are the documents in this archive"])
        text, problem = "".join(f"{name}\n" for name in inside), ""
    return Shown(hit, text, problem, notes, data, record.charset)


def _members(archive: Document) -> list[str]:
    inside = (f"{archive.url}!/", f"{archive.url}%21/")
    return [display(record.url) for record in records(archive.store, prefixes=inside)]


def _original(document: Document) -> bytes:
    data = document.original()
    if data is None:
        raise MissingDocumentError("this file is listed, but was not copied into the index: it is huge and has no text")
    return data


def _text(document: Document, part: Part, fragment: str, notes: list[str]) -> str:
    from urllib.parse import unquote

    paged = document.details.paged
    if part.line and part.page:
        raise UsageError("give -line or -page, not both")
    if part.page:
        return _page(document, part.page)
    text = shown(document.text, paged)
    if part.line:
        return _lines(text, part.line, part.context)
    if paged and fragment.startswith("page="):
        return _page(document, values.positive(fragment.removeprefix("page=")))
    if fragment:
        anchors = dict(document.details.anchors)
        if (start := anchors.get(unquote(fragment), anchors.get(fragment))) is not None:
            return text[text.rfind("\n", 0, start + 1) + 1 :]
        notes.append(f"the document has no anchor #{fragment}, so this is all of its text")
    return text


def _page(document: Document, page: int) -> str:
    paged = document.details.paged
    pages = document.text.split("\f") if paged else [document.text]
    _require_within("page", page, len(pages))
    return shown(pages[page - 1], paged).strip("\n")


def _lines(text: str, line: int, context: int | None) -> str:
    lines = text.removesuffix("\n").split("\n")
    _require_within("line", line, len(lines))
    return "\n".join(lines[line - 1 :] if context is None else lines[max(line - 1 - context, 0) : line + context])


def _require_within(unit: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise UsageError(f"-{unit} {number}: the document has {count:,} {unit if count == 1 else unit + 's'}")
