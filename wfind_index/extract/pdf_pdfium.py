"""Reading a PDF with PDFium, which is not thread-safe."""

import ctypes
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from wfind_index.extract.model import Link
from wfind_index.extract.pdf import ENCRYPTED, PdfContent, PdfPage
from wfind_index.extract.source import Unreadable
from wfind_index.text.folding import LINE_HYPHEN

_LOCK = threading.Lock()
_PARAGRAPH_GAP = 1.15  # times a page's usual distance between lines


def read_pdf(data: bytes) -> PdfContent:
    with _LOCK:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            locked = getattr(error, "err_code", None) in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            raise Unreadable(ENCRYPTED if locked else "damaged PDF: its structure cannot be read") from error
        with closing(document):
            information = {key: _string(raw.FPDF_GetMetaText, document, key.encode()) for key in document.METADATA_KEYS}
            return PdfContent([_page(document, number) for number in range(len(document))], information)


def _string(getter: Callable[..., int], *arguments: Any, charset: str = "utf-16-le") -> str:
    """PDFium's way with strings: one call for the size, and one for the bytes."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, getter.argtypes[-2]), size)  # type: ignore[attr-defined]
    return buffer.raw.decode(charset, "replace").rstrip("\0")


def _page(document: Any, number: int) -> PdfPage:
    try:
        with closing(document[number]) as page, closing(page.get_textpage()) as characters:
            text = _text(characters)
            notes, links = _annotations(document, page, characters)
            return PdfPage(text, notes, links, has_graphics=raw.FPDFPage_CountObjects(page) > 0)
    except pypdfium2.PdfiumError:
        return PdfPage("", failed=True)


def _text(characters: Any) -> str:
    """PDFium finds the lines. A block ends where the next line is further down than usual, or further up."""
    lines = characters.get_text_range(errors="replace").split("\r\n")
    x, y = ctypes.c_double(), ctypes.c_double()

    def baseline(position: int) -> float:
        raw.FPDFText_GetCharOrigin(characters, raw.FPDFText_GetCharIndexFromTextIndex(characters, position), x, y)
        return y.value

    drops = []
    end = 0
    for line in lines[:-1]:
        end += len(line.encode("utf-16-le")) // 2 + 2
        drops.append(baseline(end - 3) - baseline(end))
    downward = sorted(drop for drop in drops if drop > 6)  # less is a superscript
    usual = downward[len(downward) // 4] if downward else 12
    ends = ["\n\n" if abs(drop) > usual * _PARAGRAPH_GAP else "\n" for drop in drops]
    return "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True)).replace("\2", LINE_HYPHEN)


def _annotations(document: Any, page: Any, characters: Any) -> tuple[list[str], list[Link]]:
    notes, links = [], []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        try:
            kind = raw.FPDFAnnot_GetSubtype(annotation)
            if kind == raw.FPDF_ANNOT_LINK:
                if href := _destination(document, raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(annotation))):
                    box = raw.FS_RECTF()
                    raw.FPDFAnnot_GetRect(annotation, box)
                    label = characters.get_text_bounded(box.left, box.bottom, box.right, box.top)
                    links.append(Link(href, "a.href", " ".join(label.replace("\2", "-").split())))
            elif kind == raw.FPDF_ANNOT_WIDGET:
                if raw.FPDFAnnot_GetValueType(annotation, b"V") == raw.FPDF_OBJECT_STRING:
                    notes.append(_string(raw.FPDFAnnot_GetStringValue, annotation, b"V"))
            elif kind != raw.FPDF_ANNOT_POPUP:  # which repeats its parent
                notes.append(_string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"))
        finally:
            raw.FPDFPage_CloseAnnot(annotation)
    return notes, links


def _destination(document: Any, action: Any) -> str:
    kind = raw.FPDFAction_GetType(action) if action else None
    if kind == raw.PDFACTION_URI:
        return _string(raw.FPDFAction_GetURIPath, document, action, charset="utf-8")
    if kind in (raw.PDFACTION_REMOTEGOTO, raw.PDFACTION_LAUNCH):
        return _string(raw.FPDFAction_GetFilePath, action, charset="utf-8")
    return ""
