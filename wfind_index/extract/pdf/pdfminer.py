"""Reading a PDF with pdfminer.six."""

import io
import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTImage, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError, PDFPasswordIncorrect
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFObjRef, dict_value, list_value, resolve1
from pdfminer.psparser import PSException, PSLiteral, literal_name
from pdfminer.utils import decode_text

from wfind_index.extract.model import Link
from wfind_index.extract.pdf.bookmarks import Bookmark
from wfind_index.extract.pdf.pages import ENCRYPTED, LONGEST_STAMP, Glyph, PdfContent, PdfPage, set_apart, step_between
from wfind_index.extract.source import Unreadable

# Without a handler, its remarks on every odd font would go to the terminal.
logging.getLogger("pdfminer").addHandler(logging.NullHandler())


class _Device(PDFPageAggregator):
    def handle_undefined_char(self, font: PDFFont, cid: int) -> str:
        """Instead of "(cid:N)". A one-byte font nearly always keeps ASCII where it is."""
        return chr(cid) if 32 < cid < 127 and not font.is_multibyte() else " "


def read_pdf(data: bytes) -> PdfContent:
    data = data[max(data.find(b"%PDF-"), 0) :]
    try:
        return _read(data)
    except PDFPasswordIncorrect as error:
        raise Unreadable(ENCRYPTED) from error
    except PSException:
        pass
    try:
        # pdfminer trusts a table of objects with wrong offsets, but rebuilds one that it cannot find.
        return _read(data + b"\nstartxref\nnowhere\n")
    except PDFEncryptionError as error:
        raise Unreadable(ENCRYPTED) from error
    except PSException as error:
        raise Unreadable("damaged PDF: its structure cannot be read") from error


def _read(data: bytes) -> PdfContent:
    document = PDFDocument(PDFParser(io.BytesIO(data)))
    resources = PDFResourceManager()
    sheets = list(PDFPage.create_pages(document))
    pages = [_page(resources, page) for page in sheets]
    # The newest revision comes first.
    information = {key: _string(value) for revision in reversed(document.info) for key, value in revision.items()}
    bookmarks: list[Bookmark] = []
    # A PDF may have no bookmarks or broken ones, and pdfminer recurses once for each in a row.
    with suppress(PSException, RecursionError):
        bookmarks += _bookmarks(document, {page.pageid: number for number, page in enumerate(sheets)})
    return PdfContent(pages, information, bookmarks)


def _bookmarks(document: PDFDocument, page_numbers: dict[object, int]) -> Iterator[Bookmark]:
    for level, title, destination, action, _ in document.get_outlines():
        target = resolve1(destination or dict_value(action).get("D"))
        if isinstance(target, bytes | PSLiteral):
            target = resolve1(document.get_dest(target if isinstance(target, bytes) else literal_name(target)))
        page, *view = list_value(target.get("D") if isinstance(target, dict) else target) or [None]
        if isinstance(page, PDFObjRef) and page.objid in page_numbers:
            at = {"XYZ": 2, "FitH": 1, "FitBH": 1}.get(literal_name(view[0]) if view else "", len(view))
            top = view[at] if at < len(view) and isinstance(view[at], int | float) else None
            yield Bookmark(level, title, page_numbers[page.objid], top)


def _string(value: Any) -> str:
    value = resolve1(value)
    if not isinstance(value, bytes):
        return ""
    return value[3:].decode(errors="replace") if value.startswith(b"\xef\xbb\xbf") else decode_text(value)


def _page(resources: PDFResourceManager, page: PDFPage) -> PdfPage:
    device = _Device(resources, laparams=LAParams(all_texts=True))
    try:
        PDFPageInterpreter(resources, device).process_page(page)
    except MemoryError:
        raise
    except Exception:  # it raises anything on a bad page, and the other pages are still worth having
        return PdfPage("", failed=True)
    layout = device.get_result()
    blocks = list(_blocks(layout))
    notes, links = [], []
    for annotation in map(dict_value, list_value(page.annots or [])):
        kind = literal_name(resolve1(annotation.get("Subtype")))
        if kind == "Link":
            if href := _destination(dict_value(annotation.get("A", {}))):
                links.append(Link(href, "a.href", _text_within(blocks, page, annotation.get("Rect", []))))
        elif kind != "Popup":  # which repeats its parent
            notes.append(_string(annotation.get("V" if kind == "Widget" else "Contents")))
    text = "\n".join("".join(map(_line_text, _lines(block))) for block in blocks)
    lines = [(line.y0 + page.mediabox[1], line.get_text()) for block in blocks for line in _lines(block)]
    pictured = _image_area(layout) / max(layout.width * layout.height, 1) if len(text) <= LONGEST_STAMP else 0
    return PdfPage(text, notes, links, has_graphics=len(layout) > 0, lines=lines, pictured=pictured)


def _image_area(item: Any) -> float:
    if isinstance(item, LTImage):
        return item.width * item.height
    return sum(map(_image_area, item)) if isinstance(item, LTContainer) else 0


def _lines(block: Any) -> Any:
    return block if isinstance(block, LTTextBox) else [block]


def _line_text(line: LTTextLine) -> str:
    steps, offset = [], 0
    last = None
    for character in line:
        glyph = Glyph(character.y0, character.height) if isinstance(character, LTChar) else None
        if last and glyph and (step := step_between(last, glyph)):
            steps.append((offset, step))
        last, offset = glyph, offset + len(character.get_text())
    return set_apart(line.get_text(), steps)


def _blocks(container: Any) -> Iterator[Any]:
    for item in container:
        if isinstance(item, LTTextBox | LTTextLine):
            if item.get_text().strip():
                yield item
        elif isinstance(item, LTContainer):
            yield from _blocks(item)


def _destination(action: dict[str, Any]) -> str:
    if isinstance(uri := resolve1(action.get("URI")), bytes):
        return uri.decode(errors="replace")
    file = resolve1(action.get("F"))
    return _string(file.get("UF") or file.get("F") if isinstance(file, dict) else file)


def _text_within(blocks: list[Any], page: PDFPage, rectangle: Any) -> str:
    corners = [resolve1(number) for number in list_value(rectangle)]
    if len(corners) != 4 or not all(isinstance(number, int | float) for number in corners):
        return ""
    left, right = sorted(x - page.mediabox[0] for x in corners[::2])
    bottom, top = sorted(y - page.mediabox[1] for y in corners[1::2])
    label = []
    for line in (line for block in blocks for line in _lines(block)):
        inside = False
        for character in line if bottom <= (line.y0 + line.y1) / 2 <= top else ():
            if isinstance(character, LTChar):  # the spaces that pdfminer adds have no place
                inside = left <= (character.x0 + character.x1) / 2 <= right
            if inside:
                label.append(character.get_text())
    return " ".join("".join(label).split())
