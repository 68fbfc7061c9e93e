"""Reading a PDF with pdfminer.six."""

import io
import logging
from collections.abc import Iterator
from typing import Any

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LAParams, LTChar, LTContainer, LTTextBox, LTTextLine
from pdfminer.pdfdocument import PDFDocument, PDFEncryptionError, PDFPasswordIncorrect
from pdfminer.pdffont import PDFFont
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import dict_value, list_value, resolve1
from pdfminer.psparser import PSException, literal_name
from pdfminer.utils import decode_text

from wfind_index.extract.model import Link
from wfind_index.extract.pdf import ENCRYPTED, PdfContent, PdfPage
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
    pages = [_page(resources, page) for page in PDFPage.create_pages(document)]
    # The newest revision comes first.
    information = {key: _string(value) for revision in reversed(document.info) for key, value in revision.items()}
    return PdfContent(pages, information)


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
    return PdfPage("\n".join(block.get_text() for block in blocks), notes, links, has_graphics=len(layout) > 0)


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
    for line in (line for block in blocks for line in (block if isinstance(block, LTTextBox) else [block])):
        inside = False
        for character in line if bottom <= (line.y0 + line.y1) / 2 <= top else ():
            if isinstance(character, LTChar):  # the spaces that pdfminer adds have no place
                inside = left <= (character.x0 + character.x1) / 2 <= right
            if inside:
                label.append(character.get_text())
    return " ".join("".join(label).split())
