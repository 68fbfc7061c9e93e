"""EXIF, XMP and comments in images, and with OCR their text."""

import io
import logging
import struct
import zlib
from collections.abc import Iterator
from typing import Any

from lxml import etree

from wfind_index.extract import ocr, sniff
from wfind_index.extract.container import local_name
from wfind_index.extract.layout.prose import tidy_headers, title_of
from wfind_index.extract.model import Extracted
from wfind_index.extract.pdf.pages import PdfPage, page_text
from wfind_index.extract.source import Source, Unreadable, decode

MAX_COMMENT = 1024 * 1024  # bytes that one PNG text may unpack to

_HEADER_OF_TAG = {
    "XPTitle": "title", "DocumentName": "title", "ImageDescription": "description", "Artist": "artist",
    "XPAuthor": "author", "Copyright": "copyright", "UserComment": "comment", "XPComment": "comment",
    "XPKeywords": "keywords", "XPSubject": "subject", "Software": "software",
}  # fmt: skip
_OPAQUE_TAGS = ("MakerNote", "Padding", "ApplicationNotes", "InterColorProfile")
_DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}*"
_SMALLEST_IMAGE = 26  # bytes
_JPEG_COMMENT, _JPEG_SCAN = 0xFE, 0xDA

# Without a handler, logging would print exifread's "no EXIF here" for every plain image.
logging.getLogger("exifread").addHandler(logging.NullHandler())


def read(source: Source) -> Extracted:
    mime_type = sniff.image(source.data)
    exif = list(_exif(_webp_exif(source.data) if mime_type == "image/webp" else source.data))
    notes = [*_xmp(source.data), *_comments(source.data, mime_type)]
    headers = tidy_headers(notes + [(_HEADER_OF_TAG[tag], value) for tag, value in exif if tag in _HEADER_OF_TAG])
    exif += [(key, value) for key, value in notes if key == "Comment"]
    document = Extracted(mime_type, 0, title=title_of(headers), headers=headers, exif=exif, readable=False)
    return _with_text(document, source) if source.ocr else document


def _with_text(image: Extracted, source: Source) -> Extracted:
    if image.type not in ocr.IMAGE_TYPES or len(source.data) < _SMALLEST_IMAGE:
        return image._replace(problem=f"Tesseract cannot read this {image.type}; convert it to PNG or JPEG")
    try:
        pages = list(source.recognised.values()) or [
            page_text(PdfPage(text)) for text in ocr.recognise(source.data, source.ocr)
        ]
    except Unreadable as error:
        return image._replace(problem=str(error))
    numbers = list(range(len(pages)))
    return image._replace(text="\f".join(pages), paged=len(pages) > 1, readable=any(pages), ocr_pages=numbers)


def _exif(data: bytes) -> Iterator[tuple[str, str]]:
    import exifread

    for name, tag in exifread.process_file(io.BytesIO(data), truncate_tags=False, extract_thumbnail=False).items():
        directory, _, key = name.partition(" ")
        if directory != "Thumbnail" and key not in _OPAQUE_TAGS and (value := _value(key, tag).strip("\0 ")):
            yield key, value


def _webp_exif(data: bytes) -> bytes:
    """The EXIF chunk, as a TIFF file. exifread finds it only behind a prefix that the WebP format does not have."""
    offset = 12
    while offset + 8 <= len(data):
        kind, size = struct.unpack_from("<4sI", data, offset)
        if kind == b"EXIF":
            return data[offset + 8 : offset + 8 + size].removeprefix(b"Exif\0\0")
        offset += 8 + size + size % 2
    return b""


def _value(key: str, tag: Any) -> str:
    if key.startswith("XP"):
        return bytes(tag.values).decode("utf-16-le", "replace")
    if key == "UserComment" and isinstance(tag.values, list):
        charset, comment = bytes(tag.values[:8]), bytes(tag.values[8:])
        if charset.startswith(b"UNICODE"):  # in either byte order, whatever the file's own is
            big_endian = comment[::2].count(0) > comment[1::2].count(0)
            return comment.decode("utf-16-be" if big_endian else "utf-16-le", "replace")
        return _text(comment)
    return _text(tag.values) if isinstance(tag.values, bytes) else str(tag.printable)


def _text(raw: bytes) -> str:
    return decode(Source(raw.rstrip(b"\0")))[1]


def _xmp(data: bytes) -> Iterator[tuple[str, str]]:
    """An XMP packet is made to be found by scanning, in any kind of file."""
    closing = b"</x:xmpmeta>"
    start = data.find(b"<x:xmpmeta")
    end = data.find(closing, start) if start >= 0 else -1
    if end < 0:
        return
    packet = etree.fromstring(data[start : end + len(closing)], etree.XMLParser(resolve_entities=False, recover=True))
    for entry in packet.iter(_DUBLIN_CORE) if packet is not None else ():
        yield from ((local_name(entry), str(value)) for value in entry.itertext())


def _comments(data: bytes, mime_type: str) -> Iterator[tuple[str, str]]:
    if mime_type == "image/jpeg":
        yield from _jpeg_comments(data)
    elif mime_type == "image/png":
        yield from _png_texts(data)


def _jpeg_comments(data: bytes) -> Iterator[tuple[str, str]]:
    offset = 2
    while offset + 4 <= len(data) and data[offset] == 0xFF and data[offset + 1] != _JPEG_SCAN:
        marker, size = struct.unpack_from(">xBH", data, offset)
        if marker == _JPEG_COMMENT:
            yield "Comment", _text(data[offset + 4 : offset + 2 + size])
        offset += 2 + size


def _png_texts(data: bytes) -> Iterator[tuple[str, str]]:
    offset = 8
    while offset + 8 <= len(data):
        size, kind = struct.unpack_from(">I4s", data, offset)
        if kind in (b"tEXt", b"zTXt", b"iTXt"):
            key, _, body = data[offset + 8 : offset + 8 + size].partition(b"\0")
            packed = kind == b"zTXt" or (kind == b"iTXt" and body[:1] == b"\1")
            body = body[2:].split(b"\0", 2)[-1] if kind == b"iTXt" else body[1:] if packed else body
            if not key.startswith((b"XML:", b"Raw profile")):
                body = zlib.decompressobj().decompress(body, MAX_COMMENT) if packed else body
                yield key.decode("latin-1"), body.decode("utf-8" if kind == b"iTXt" else "latin-1", "replace")
        offset += 12 + size
