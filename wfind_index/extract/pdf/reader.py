"""PDF: what either reader finds on the pages, put together in one way."""

import re
from collections import defaultdict
from importlib import import_module

from wfind_index.extract import ocr
from wfind_index.extract.model import Extracted
from wfind_index.extract.pdf.bookmarks import Bookmark, place
from wfind_index.extract.pdf.pages import JUNK, PdfPage, page_text, with_own_hyphens
from wfind_index.extract.source import Source, Unreadable
from wfind_index.structure.anchors import Anchors

READERS = {"pdfium": "wfind_index.extract.pdf.pdfium", "pdfminer": "wfind_index.extract.pdf.pdfminer"}

_LEAST_PICTURED = 0.4  # of a page that may be a scan
_DATE = re.compile(r"D:(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(Z|[+-]\d\d)?'?(\d\d)?.*")


def read(source: Source) -> Extracted:
    if source.pdfreader not in READERS:
        raise Unreadable(f"there is no PDF reader {source.pdfreader!r}: use {' or '.join(READERS)}")
    pages, information, bookmarks = import_module(READERS[source.pdfreader]).read_pdf(source.data)
    if all(page.failed for page in pages):
        raise Unreadable("damaged PDF: no page can be read")
    headers = {key.lower(): _header(value) for key, value in information.items() if value.strip("\0 ")}
    texts = with_own_hyphens([page_text(page) for page in pages])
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
    """Fill in `texts` for the pages that have at most a stamp. Gives those pages, and what went wrong."""
    from wfind_index.extract.pdf.pdfium import pictures_of

    wanted = [number for number, page in enumerate(pages) if _is_picture(page) or _is_stamped_picture(page)]
    read = [number for number in wanted if number in source.recognised]
    for number in read:
        texts[number] = source.recognised[number]
    unread, failure = [number for number in wanted if number not in source.recognised], ""
    for (picture, density), number in zip(pictures_of(source.data, unread), unread, strict=True):
        try:
            texts[number] = page_text(_with_text(pages[number], ocr.recognise(picture, source.ocr, density)[0]))
        except Unreadable as error:
            failure = failure or f"OCR of page {number + 1}: {error}"
        else:
            read.append(number)
    return sorted(read), failure


def _with_text(page: PdfPage, recognised: str) -> PdfPage:
    """OCR sees the page's own text too, but may misread it."""
    own = {"".join(line.split()) for line in page.text.splitlines()} - {""}
    new = "\n".join(line for line in recognised.splitlines() if "".join(line.split()) not in own)
    return page._replace(text=f"{new.rstrip()}\n\n{page.text}")


def _is_stamped_picture(page: PdfPage) -> bool:
    return page.pictured >= _LEAST_PICTURED and bool(page.text.strip())


def _is_picture(page: PdfPage) -> bool:
    return page.has_graphics and not page.text.strip()


def _add_sections(
    texts: list[str], pages: list[PdfPage], bookmarks: list[Bookmark]
) -> tuple[list[tuple[int, int, int]], Anchors]:
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        if title := " ".join(JUNK.sub(" ", bookmark.title).split()):
            by_page[bookmark.page].append(bookmark._replace(title=title))
    headings, anchors, offset = [], Anchors(), 0
    for number, page in enumerate(pages):
        texts[number], placed = place(texts[number], page.lines, by_page[number])
        for level, title, start, end in placed:
            headings.append((level, offset + start, offset + end))
            anchors.add_heading(title, offset + start)
        offset += len(texts[number]) + len("\f")
    return headings, anchors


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
    # Slides have pictures and few words too, but not the same ones on each.
    stamps = [re.sub(r"[\d\s]", "", page.text) for page in pages if _is_stamped_picture(page)]
    if len(stamps) == len(pages) and len(set(stamps)) == 1:
        return "a scan or drawing with little more text than a stamp; -ocr reads it"
    # A few pages without text are covers and figures.
    if 2 * pictures >= len(pages) + _is_picture(pages[0]):
        return f"partly a scan: {pictures} of {len(pages)} pages have no text layer; -ocr reads them"
    return ""
