"""The work of a parsing process: bytes in, documents ready to store out."""

from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.extract.document import EXTRACTOR_VERSION, extract, sniff_type
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source
from wfind_index.store.prepared import Prepared, prepare

_READ_AS_PDF = ("application/pdf", "application/postscript")


class Body(NamedTuple):
    url: str
    source: Source


def reader_name(mime_type: str, pdfreader: str) -> str:
    """What a stored text was made by. A copy made by anything else is read again."""
    return f"{EXTRACTOR_VERSION} {pdfreader}" if mime_type in _READ_AS_PDF else str(EXTRACTOR_VERSION)


def read_batch(bodies: Sequence[Body]) -> list[Prepared]:
    return [_read(body) for body in bodies]


def _read(body: Body) -> Prepared:
    extracted = extract(body.source)
    return prepare(body.url, body.source.data, extracted, reader_name(extracted.type, body.source.pdfreader))


def given_up(body: Body, problem: str) -> Prepared:
    """The bytes are kept. Having no reader, the document is tried again by the next crawl."""
    data = body.source.data
    return prepare(body.url, data, Extracted(sniff_type(data[:8192]), len(data), readable=False, problem=problem), "")


def listed_only(url: str, sample: bytes, size: int) -> Prepared:
    mime_type = sniff_type(sample)
    return prepare(url, None, Extracted(mime_type, size, readable=False), reader_name(mime_type, ""))
