"""What a worker does with a body: bytes in, a document ready to store out."""

from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.extract.document import EXTRACTOR_VERSION, extract, sniff_type
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import SNIFF_SIZE, Source
from wfind_index.store.prepared import Prepared, prepare

_READ_AS_PDF = ("application/pdf", "application/postscript")


class Choices(NamedTuple):
    """The options that change what is read from the same bytes, each under its option's name."""

    pdfreader: str = "pdfium"

    def reader_name(self, mime_type: str) -> str:
        """What a stored text was made by, with the choices that bear on its type. Any other copy is read again."""
        words = [str(EXTRACTOR_VERSION)]
        if mime_type in _READ_AS_PDF:
            words.append(self.pdfreader)
        return " ".join(words)


def choices_in(reader_name: str) -> dict[str, str]:
    """The choices that a reader's name records, as NAME=VALUE or, for the PDF reader, as a bare word."""
    words = [word.rpartition("=") for word in reader_name.split()[1:]]
    return {name or "pdfreader": value for name, _, value in words}


class Body(NamedTuple):
    url: str
    data: bytes
    choices: Choices
    charset: str = ""  # as its source declares it
    path: str = ""  # of a local file, which may include others
    truncated: bool = False

    def source(self) -> Source:
        return Source(self.data, self.charset, self.path, self.choices.pdfreader, self.truncated)


def read_batch(bodies: Sequence[Body]) -> list[Prepared]:
    return [_read(body) for body in bodies]


def _read(body: Body) -> Prepared:
    extracted = extract(body.source())
    return prepare(body.url, body.data, extracted, body.choices.reader_name(extracted.type))


def given_up(body: Body, problem: str) -> Prepared:
    """The bytes are kept. Having no reader, the document is tried again by the next crawl."""
    extracted = Extracted(sniff_type(body.data[:SNIFF_SIZE]), len(body.data), readable=False, problem=problem)
    return prepare(body.url, body.data, extracted, "")


def listed_only(url: str, sample: bytes, size: int, choices: Choices) -> Prepared:
    mime_type = sniff_type(sample)
    return prepare(url, None, Extracted(mime_type, size, readable=False), choices.reader_name(mime_type))
