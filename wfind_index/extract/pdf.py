"""PDF: what either reader finds on the pages, put together in one way."""

import re
from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source, Unreadable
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


class PdfContent(NamedTuple):
    pages: list[PdfPage]
    information: dict[str, str]


def read(source: Source) -> Extracted:
    if source.pdfreader not in READERS:
        raise Unreadable(f"there is no PDF reader {source.pdfreader!r}: use {' or '.join(READERS)}")
    pages, information = import_module(READERS[source.pdfreader]).read_pdf(source.data)
    if all(page.failed for page in pages):
        raise Unreadable("damaged PDF: no page can be read")
    headers = {key.lower(): _header(value) for key, value in information.items() if value.strip("\0 ")}
    texts = [_page_text(page) for page in pages]
    problem = _problem(pages)
    return Extracted(
        "application/pdf",
        0,
        "\f".join(texts),
        headers.get("title", ""),
        paged=True,
        headers=list(headers.items()),
        links=list(dict.fromkeys(link for page in pages for link in page.links)),
        readable=any(texts) or not problem,
        problem=problem,
    )


def _page_text(page: PdfPage) -> str:
    body = _BROKEN_WORD.sub(LINE_HYPHEN, _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], page.text))
    blocks = (_JUNK.sub(" ", block.replace("\r\n", "\n").replace("\r", "\n")).strip() for block in (body, *page.notes))
    return "".join(block + "\n\n" for block in blocks if block)


def _header(value: str) -> str:
    if date := _DATE.fullmatch(value):
        zone = f"{date[7]}:{date[8] or '00'}" if date[7] not in (None, "Z") else date[7] or ""
        return "{}-{}-{}T{}:{}:{}".format(*date.groups()) + zone
    return " ".join(value.replace("\0", "").split())


def _problem(pages: list[PdfPage]) -> str:
    if failed := sum(page.failed for page in pages):
        return f"damaged PDF: {failed} of {len(pages)} pages cannot be read"
    pictures = sum(page.has_graphics and not page.text.strip() for page in pages)
    if pictures and not any(page.text.strip() for page in pages):
        return "a scan or drawing with no text layer"
    # A few pages without text are covers and figures.
    return f"partly a scan: {pictures} of {len(pages)} pages have no text layer" if pictures > len(pages) / 2 else ""
