"""PDF: what either reader finds on the pages, put together in one way."""

import re
from collections import defaultdict
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import NamedTuple

from wfind_index.extract import ocr
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.pdf_bookmarks import Bookmark, place
from wfind_index.extract.source import Source, Unreadable
from wfind_index.extract.superscripts import separator
from wfind_index.structure.anchors import Anchors
from wfind_index.text.folding import LINE_HYPHEN

MODULES = ("pypdfium2", "pdfminer")
READERS = {"pdfium": "wfind_index.extract.pdf_pdfium", "pdfminer": "wfind_index.extract.pdf_pdfminer"}
ENCRYPTED = "encrypted: it needs a password"

# A font with no table of its characters yields control codes, and a form feed would count as a page.
_JUNK = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\uffff]")
_BROKEN_WORD = re.compile(rf"[-\u2010\u00ad{LINE_HYPHEN}](?<=[^\W\d_].) ?\n(?:(?=[^\W\d_])|\n(?=[a-z]))")
_DATE = re.compile(r"D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(Z|[+-]\d\d)?'?(\d\d)?.*")

# TeX draws an accent as a character of its own, before its letter.
_ACCENTS = dict(zip("¨´ˆ˜¯˘˙˚˝ˇ¸", "\u0308\u0301\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327", strict=True))
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}])(?!(?<=´)[dlmst])([A-Za-zı])")


class PdfPage(NamedTuple):
    text: str  # a blank line ends a block
    notes: Sequence[str] = ()  # comments and filled-in fields
    links: Sequence[Link] = ()
    has_graphics: bool = False  # only asked of a page without text
    failed: bool = False
    lines: Sequence[tuple[float, str]] = ()  # the height and text of each, by which a bookmark's place is found


class PdfContent(NamedTuple):
    pages: list[PdfPage]
    information: dict[str, str]
    bookmarks: list[Bookmark]


class Glyph(NamedTuple):
    baseline: float
    height: float


def step_between(first: Glyph, second: Glyph) -> int:
    """1 where a superscript begins, -1 where one ends, and otherwise 0."""
    for step, small, large in ((1, second, first), (-1, first, second)):
        if small.height < 0.9 * large.height and 0.15 < (small.baseline - large.baseline) / large.height < 0.8:
            return step
    return 0


def set_apart(text: str, steps: Sequence[tuple[int, int]]) -> str:
    """The text with its superscripts apart from their neighbours. `steps` are offsets with their `step_between`."""
    pieces, done = [], 0
    for (at, step), (following, _) in pairwise([*steps, (len(text), 0)]):
        before, after = text[max(at - 8, 0) : at], re.split(r"[\s.,;:]", text[at : min(following, at + 20)])[0]
        if not (before[-1:] if step < 0 else after).isupper():  # as in the logo of LaTeX
            pieces += [text[done:at], separator(before, after, step < 0, step > 0)]
            done = at
    return "".join([*pieces, text[done:]])


def read(source: Source) -> Extracted:
    if source.pdfreader not in READERS:
        raise Unreadable(f"there is no PDF reader {source.pdfreader!r}: use {' or '.join(READERS)}")
    pages, information, bookmarks = import_module(READERS[source.pdfreader]).read_pdf(source.data)
    if all(page.failed for page in pages):
        raise Unreadable("damaged PDF: no page can be read")
    headers = {key.lower(): _header(value) for key, value in information.items() if value.strip("\0 ")}
    texts = [page_text(page) for page in pages]
    scanned, failure = _read_scans(source, pages, texts) if source.ocr else ([], "")
    problem = failure or _problem(pages, texts if source.ocr else None)
    headings, anchors = _add_sections(texts, pages, bookmarks if any(texts) else [])
    return Extracted(
        "application/pdf",
        0,
        "\f".join(texts),
        headers.get("title", ""),
        paged=True,
        headers=list(headers.items()),
        links=list(dict.fromkeys(link for page in pages for link in page.links)),
        anchors=anchors.in_order(),
        headings=headings,
        readable=any(texts) or not problem,
        problem=problem,
        ocr_pages=scanned,
    )


def _read_scans(source: Source, pages: list[PdfPage], texts: list[str]) -> tuple[list[int], str]:
    """Fill in `texts` for the pages that have none of their own. Gives those pages, and what went wrong."""
    from wfind_index.extract.pdf_pdfium import pictures_of

    wanted = [number for number, page in enumerate(pages) if _is_picture(page)]
    read = [number for number in wanted if number in source.recognised]
    for number in read:
        texts[number] = source.recognised[number]
    unread, failure = [number for number in wanted if number not in source.recognised], ""
    for (picture, density), number in zip(pictures_of(source.data, unread), unread, strict=True):
        try:
            texts[number] = page_text(pages[number]._replace(text=ocr.recognise(picture, source.ocr, density)[0]))
        except Unreadable as error:
            failure = failure or f"OCR of page {number + 1}: {error}"
        else:
            read.append(number)
    return sorted(read), failure


def _is_picture(page: PdfPage) -> bool:
    return page.has_graphics and not page.text.strip()


def _add_sections(
    texts: list[str], pages: list[PdfPage], bookmarks: list[Bookmark]
) -> tuple[list[tuple[int, int, int]], Anchors]:
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        if title := " ".join(_JUNK.sub(" ", bookmark.title).split()):
            by_page[bookmark.page].append(bookmark._replace(title=title))
    headings, anchors, offset = [], Anchors(), 0
    for number, page in enumerate(pages):
        texts[number], placed = place(texts[number], page.lines, by_page[number])
        for level, title, start, end in placed:
            headings.append((level, offset + start, offset + end))
            anchors.add_heading(title, offset + start)
        offset += len(texts[number]) + len("\f")
    return headings, anchors


def page_text(page: PdfPage) -> str:
    body = _BROKEN_WORD.sub(LINE_HYPHEN, _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], page.text))
    blocks = (_JUNK.sub(" ", block.replace("\r\n", "\n").replace("\r", "\n")).strip() for block in (body, *page.notes))
    return "".join(block + "\n\n" for block in blocks if block)


def _header(value: str) -> str:
    if date := _DATE.fullmatch(value):
        zone = f"{date[7]}:{date[8] or '00'}" if date[7] not in (None, "Z") else date[7] or ""
        return "{}-{}-{}T{}:{}:{}".format(*date.groups()) + zone
    return " ".join(value.replace("\0", "").split())


def _problem(pages: list[PdfPage], after_ocr: list[str] | None) -> str:
    if failed := sum(page.failed for page in pages):
        return f"damaged PDF: {failed} of {len(pages)} pages cannot be read"
    pictures = sum(map(_is_picture, pages))
    if after_ocr is not None:
        return "a scan or drawing in which OCR finds no text" if pictures and not any(after_ocr) else ""
    if pictures and not any(page.text.strip() for page in pages):
        return "a scan or drawing with no text layer; -ocr reads it"
    # A few pages without text are covers and figures.
    if pictures >= len(pages) / 2:
        return f"partly a scan: {pictures} of {len(pages)} pages have no text layer; -ocr reads them"
    return ""
