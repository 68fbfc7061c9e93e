"""A document, or a part of it, as `show` prints it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.api.documents import find_place
from wfind_index.api.hits import Hit, describe
from wfind_index.api.session import Sessions
from wfind_index.api.staleness import stale_cause
from wfind_index.arguments import values
from wfind_index.errors import MissingDocumentError, UsageError
from wfind_index.extract.model import MARKED_UP, Extracted
from wfind_index.query.lines import shown
from wfind_index.query.subject import Subject
from wfind_index.store.formats.outdated import warn_if_outdated
from wfind_index.store.records import members
from wfind_index.store.records.documents import Document
from wfind_index.structure.sections import Span, anchor_offset, clipped, main_spans, main_text, span_at
from wfind_index.text.terminal import printable
from wfind_index.urls.files import display

if TYPE_CHECKING:
    from wfind_index.api.outlines import OutlineEntry

_LONGEST_LAID_OUT = 500_000  # characters; more would keep a reader waiting
_NO_ANCHOR = "the document has no anchor #{}, so this is all of its text"


class Shown(NamedTuple):
    hit: Hit
    text: str
    problem: str  # why it has no text; empty if it has
    notes: list[str]  # what a reader should know: that the copy is stale, for one
    raw: bytes  # only if asked for, and then in place of the text
    charset: str
    sections: Sequence["OutlineEntry"] = ()  # those within the part, with `outline`, `section` or `markdown`


class Part(NamedTuple):
    """Which part of a document is wanted."""

    line: int | None = None
    context: int | None = None  # lines on each side of `line`; None goes on to the end
    page: int | None = None
    section: bool = False  # only the section at the anchor, the line or the page


class Form(NamedTuple):
    """How it is wanted."""

    raw: bool = False
    markdown: bool = False
    outline: bool = False
    width: int | None = None  # of a terminal, for which the text is laid out and made harmless
    color: bool = False


def show(sessions: Sessions, typed: str, part: Part, form: Form, earlier: int) -> Shown:
    with sessions.reading() as stores:
        document, fragment = find_place(stores, typed, earlier)
        record = document.record
        notes: list[str] = []
        text, data = "", b""
        sections: list[OutlineEntry] = []
        if form.raw:
            data = _original(document)
        elif record.readable and (form.markdown or form.outline or form.width or part.section):
            text, sections = _formed(document, part, form, fragment, notes)
        else:
            text = _text(document, part, fragment, notes)
        inside = [] if record.readable or form.raw else list(map(display, members.listed(document, bool(earlier))))
        hit = describe(Subject(record.url, document=document))
        if hit.stale and not earlier:
            notes.append(f"this copy is stale: {stale_cause(document)}")
    if record.truncated:
        notes.append("only the beginning of this document was fetched (-maxsize)")
    problem = "" if record.readable else record.problem or f"{record.type} has none"
    if inside:
        notes += filter(None, [record.problem, "these are the documents in this archive"])
        text, problem = "".join(f"{printable(name) if form.width else name}\n" for name in inside), ""
    return Shown(hit, text, problem, notes, data, record.charset, sections)


def _original(document: Document) -> bytes:
    data = document.original()
    if data is None:
        raise MissingDocumentError("this file is listed, but was not copied into the index: it is huge and has no text")
    return data


def _text(document: Document, part: Part, fragment: str, notes: list[str]) -> str:
    text = shown(document.text, document.details.paged)
    if span := _numbered_span(document, part, fragment):
        return text[span[0] : span[1]] if part.line else text[span[0] : span[1]].strip("\n")
    if fragment:
        if (start := anchor_offset(document.details, fragment)) is not None:
            return text[text.rfind("\n", 0, start + 1) + 1 :]
        from wfind_index.api.outlines import Outline
        from wfind_index.store.records.structured import structured

        found = structured(document)  # the anchor may be one that only the outline has
        if (start := Outline(found).offset_of(fragment)) is not None:
            return shown(found.text, found.paged)[found.text.rfind("\n", 0, start + 1) + 1 :]
        notes.append(_NO_ANCHOR.format(fragment))
    return text


def _numbered_span(document: Document, part: Part, fragment: str) -> Span | None:
    """The lines or the page that were asked for, if any were."""
    text, paged, page = document.text, document.details.paged, part.page
    if part.line and page:
        raise UsageError("give -line or -page, not both")
    if part.line:
        lines = shown(text, paged).removesuffix("\n").split("\n")
        _require_within("line", part.line, len(lines))
        if part.context is None:
            return _span_of(lines, part.line - 1, len(lines))
        return _span_of(lines, max(part.line - 1 - part.context, 0), part.line + part.context)
    if not page and paged and fragment.startswith("page="):
        page = values.positive(fragment.removeprefix("page="))
    if not page:
        return None
    pages = text.split("\f") if paged else [text]
    _require_within("page", page, len(pages))
    return _span_of(pages, page - 1, page)


def _span_of(pieces: list[str], first: int, after: int) -> Span:
    """Of some pieces of a text that has one character between each two."""
    start, end = (sum(map(len, some)) + len(some) for some in (pieces[:first], pieces[:after]))
    return start, end - 1


def _formed(
    document: Document, part: Part, form: Form, fragment: str, notes: list[str]
) -> tuple[str, list["OutlineEntry"]]:
    """A text that takes the document's structure to make, and the sections within it."""
    from wfind_index.api.outlines import Outline
    from wfind_index.store.records.structured import moved, structured

    found = structured(document)
    outline = Outline(found)
    if found.paged and not outline.sections:  # a PDF is not read again for its bookmarks
        warn_if_outdated(document.store)
    start, end, is_placed = 0, len(found.text), True
    if span := _numbered_span(document, part._replace(context=None) if part.section else part, fragment):
        start, end = (moved(document, found, offset) for offset in span)
    elif fragment and (offset := outline.offset_of(fragment)) is not None:
        start = found.text.rfind("\n", 0, offset) + 1 if not part.section else offset
    elif part.section:
        raise outline.missing(fragment)
    else:
        is_placed = False
        notes += [_NO_ANCHOR.format(fragment)] if fragment else []
    if part.section:
        start, end = span_at(outline.sections, found.text, start)
    entries = outline.entries(document.url, start, end)
    if form.outline:
        notes += [] if entries else ["the document has no headings"]
        return "", entries
    text = _written(found, document.url, form, start, end)
    if form.markdown and not text and found.navigation:
        notes.append("it has nothing but menus, which are shown without -markdown")
    if form.markdown and not is_placed and _needs_title(found, entries):
        from wfind_index.structure.markdown_inline import escaped

        text = f"# {escaped(found.title)}\n\n{text}".rstrip()
    if form.width and not form.markdown and found.navigation and not is_placed:
        notes.append("menus are left out; `-line 1` shows all of the text")
    return text, entries


def _written(found: Extracted, url: str, form: Form, start: int, end: int) -> str:
    if form.markdown:
        from wfind_index.structure.markdown import markdown

        return markdown(found, url, start, end)
    if form.width and end - start <= _LONGEST_LAID_OUT and _has_layout(found.type, found.paged):
        from wfind_index.structure.terminal import laid_out

        return laid_out(found, start, end, form.width, form.color)
    if found.type in MARKED_UP:  # the signs before a heading go with it
        start, end = (_before_signs(found.text, at) for at in (start, end))
    text = main_text(shown(found.text, found.paged), found, start, end)
    return printable(text) if form.width else text


def _before_signs(text: str, at: int) -> int:
    """The start of a place's line, unless the place is its end, as that of a definition is."""
    return text.rfind("\n", 0, at) + 1 if text[at : at + 1000].partition("\n")[0].strip() else at


def _has_layout(mime_type: str, paged: bool) -> bool:
    """Text files and typeset pages have their own."""
    return not paged and mime_type != "text/plain"


def _needs_title(found: Extracted, entries: list["OutlineEntry"]) -> bool:
    if not found.title or any(
        level == 1 and clipped(main_spans(found, len(found.text)), start, end) for level, start, end in found.headings
    ):
        return False
    return not entries or entries[0].heading not in found.title


def _require_within(unit: str, number: int, count: int) -> None:
    if not 1 <= number <= count:
        raise UsageError(f"-{unit} {number}: the document has {count:,} {unit if count == 1 else unit + 's'}")
