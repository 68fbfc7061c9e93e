"""Reading a PDF with PDFium, which is not thread-safe."""

import ctypes
import math
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

import pypdfium2
from pypdfium2 import raw

from wfind_index.extract import ocr
from wfind_index.extract.model import Link
from wfind_index.extract.pdf.bookmarks import Bookmark
from wfind_index.extract.pdf.pages import ENCRYPTED, LONGEST_STAMP, Glyph, PdfContent, PdfPage, set_apart, step_between
from wfind_index.extract.source import Unreadable
from wfind_index.text.folding import LINE_HYPHEN

_LOCK = threading.Lock()
_NEAR, _LEAST_RISE, _MOST_RISE = 6, 1, 30  # points, between a superscript and its neighbour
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
            pages = [_page(document, number) for number in range(len(document))]
            return PdfContent(pages, information, list(_bookmarks(document)))


def pictures_of(data: bytes, numbers: list[int]) -> Iterator[tuple[bytes, int]]:
    """Each of these pages drawn in grey, as a PGM file, and its dots to the inch."""
    with _LOCK, closing(pypdfium2.PdfDocument(data)) as document:
        for number in numbers:
            with closing(document[number]) as page:
                width, height = page.get_size()
                scale = min(ocr.DOTS_PER_INCH / 72, math.sqrt(ocr.MOST_PIXELS / max(width * height, 1)))
                with closing(page.render(scale, grayscale=True)) as bitmap:
                    pixels = bytes(bitmap.buffer)
                    rows = (pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride))
                    picture = b"".join([b"P5 %d %d 255\n" % (bitmap.width, bitmap.height), *rows])
            yield picture, round(scale * 72)


def _bookmarks(document: Any) -> Iterator[Bookmark]:
    for entry in document.get_toc():
        destination = entry.get_dest()
        page = destination and destination.get_index()
        if page is not None:
            view, numbers = destination.get_view()
            at = {raw.PDFDEST_VIEW_XYZ: 1, raw.PDFDEST_VIEW_FITH: 0, raw.PDFDEST_VIEW_FITBH: 0}.get(view, len(numbers))
            title = _string(raw.FPDFBookmark_GetTitle, entry)
            yield Bookmark(entry.level + 1, title, page, numbers[at] or None if at < len(numbers) else None)


def _string(getter: Callable[..., int], *arguments: Any, charset: str = "utf-16-le") -> str:
    """PDFium's way with strings: one call for the size, and one for the bytes."""
    size = getter(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    getter(*arguments, ctypes.cast(buffer, getter.argtypes[-2]), size)  # type: ignore[attr-defined]
    return buffer.raw.decode(charset, "replace").rstrip("\0")


def _page(document: Any, number: int) -> PdfPage:
    try:
        with closing(document[number]) as page, closing(page.get_textpage()) as characters:
            text, lines = _text(characters)
            notes, links = _annotations(document, page, characters)
            has_graphics = raw.FPDFPage_CountObjects(page) > 0
            pictured = _pictured(page) if 0 < len(text) <= LONGEST_STAMP else 0
            return PdfPage(text, notes, links, has_graphics, lines=lines, pictured=pictured)
    except pypdfium2.PdfiumError:
        return PdfPage("", failed=True)


def _pictured(page: Any) -> float:
    """A form that holds an image counts whole, since the bounds of what is inside it are not the page's."""
    images, forms = [raw.FPDF_PAGEOBJ_IMAGE], [raw.FPDF_PAGEOBJ_FORM]
    pictures = [*page.get_objects(images, max_depth=1)]
    pictures += [form for form in page.get_objects(forms, max_depth=1) if any(page.get_objects(images, form=form))]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in (one.get_bounds() for one in pictures))
    return float(area / max(math.prod(page.get_size()), 1))


def _text(characters: Any) -> tuple[str, list[tuple[float, str]]]:
    """PDFium finds the lines. A block ends where the next line is further down than usual, or further up."""
    text = characters.get_text_range(errors="replace")
    lines = text.split("\r\n")
    x, y = ctypes.c_double(), ctypes.c_double()

    def baseline(position: int) -> float:
        raw.FPDFText_GetCharOrigin(characters, raw.FPDFText_GetCharIndexFromTextIndex(characters, position), x, y)
        return y.value

    drops, heights = [], [baseline(0)]
    end = 0
    for line in lines[:-1]:
        end += len(line.encode("utf-16-le")) // 2 + 2
        heights.append(baseline(end))
        drops.append(baseline(end - 3) - heights[-1])
    downward = sorted(drop for drop in drops if drop > 6)  # less is a superscript
    usual = downward[len(downward) // 4] if downward else 12
    ends = ["\n\n" if abs(drop) > usual * _PARAGRAPH_GAP else "\n" for drop in drops]
    lines = set_apart(text, _steps(characters, text)).replace("\2", LINE_HYPHEN).split("\r\n")
    body = "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))
    return body, list(zip(heights, lines, strict=True))


def _steps(characters: Any, text: str) -> list[tuple[int, int]]:
    """Asking about every character would double the time. A change of size starts a new rectangle, and they are few."""
    left, top, right, bottom, x, y = (ctypes.c_double() for _ in range(6))
    box = raw.FS_RECTF()

    def glyph(index: int) -> Glyph:
        raw.FPDFText_GetCharOrigin(characters, index, x, y)
        raw.FPDFText_GetLooseCharBox(characters, index, box)
        return Glyph(y.value, box.top - box.bottom)

    steps = {}
    last_right = last_bottom = -math.inf
    units = text.encode("utf-16-le")
    for number in range(raw.FPDFText_CountRects(characters, 0, -1)):
        raw.FPDFText_GetRect(characters, number, left, top, right, bottom)
        touches = abs(left.value - last_right) < _NEAR and _LEAST_RISE < abs(bottom.value - last_bottom) < _MOST_RISE
        last_right, last_bottom = right.value, bottom.value
        if touches:
            middle = (top.value + bottom.value) / 2
            index = raw.FPDFText_GetCharIndexAtPos(characters, left.value + 0.5, middle, 1, top.value - bottom.value)
            if index > 0 and (step := step_between(glyph(index - 1), glyph(index))):
                unit = raw.FPDFText_GetTextIndexFromCharIndex(characters, index)
                steps[len(units[: 2 * max(unit, 0)].decode("utf-16-le", "replace"))] = step
    return sorted(steps.items())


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
