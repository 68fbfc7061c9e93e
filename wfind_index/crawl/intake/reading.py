"""What a worker does with a body: bytes in, a document ready to store out."""

from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple

from wfind_index.crawl.rendering.links import script_edges
from wfind_index.errors import StoreError
from wfind_index.extract.compression import unpacks_past
from wfind_index.extract.document import extract, sniff_type
from wfind_index.extract.members.kinds import archive_type, has_members, may_have_members
from wfind_index.extract.members.model import Member
from wfind_index.extract.model import EXTRACTOR_VERSION, Extracted
from wfind_index.extract.sniff import NOTEBOOK, OPENAPI
from wfind_index.extract.source import MAX_UNPACKED, SNIFF_SIZE, Source
from wfind_index.store.content.prepared import Prepared, prepare
from wfind_index.store.records.documents import Document

_READ_AS_PDF = ("application/pdf", "application/postscript")
_PICTURED = (*_READ_AS_PDF, "image/")
LARGE = 32 << 20  # bytes; of the bodies that unpack to more, only one is read at a time


class Choices(NamedTuple):
    """The options that change what is read from the same bytes, each under its option's name."""

    pdfreader: str = "pdfium"
    archives: bool = True
    ocr: bool = False
    ocrlang: str = "eng"
    charset: str = "auto"

    def reader_name(self, mime_type: str) -> str:
        """What a stored text was made by, with the choices that bear on its type. Any other copy is read again."""
        words = [str(EXTRACTOR_VERSION)]
        container = may_have_members(mime_type)  # every choice bears on it, since it may hold any type
        if container and not self.archives:
            words.append("archives=no")
        if container or mime_type in _READ_AS_PDF:
            words.append(self.pdfreader)
        if self.ocr and (container or mime_type.startswith(_PICTURED)) and not mime_type.endswith("xml"):
            words += ["ocr=yes", f"ocrlang={self.ocrlang}"]
        if self.charset != "auto" and (container or is_text(mime_type)):
            words.append(f"charset={self.charset}")
        return " ".join(words)


def is_text(mime_type: str) -> bool:
    return mime_type.startswith("text/") or mime_type.endswith("xml") or mime_type in (NOTEBOOK, OPENAPI)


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
    recognised: Mapping[int, str] = {}  # as in Source

    def source(self) -> Source:
        choices = self.choices
        return Source(
            self.data,
            self.charset,
            self.path,
            choices.pdfreader,
            self.truncated,
            default_charset="" if choices.charset == "auto" else choices.charset,
            ocr=choices.ocrlang if choices.ocr else "",
            recognised=self.recognised,
            url=self.url,
        )

    def replacing(self, stored: Document | None) -> "Body":
        """With what OCR found in the stored copy, if that has the same bytes and was read in the same languages."""
        if not (
            stored and self.choices.ocr and choices_in(stored.record.reader).get("ocrlang") == self.choices.ocrlang
        ):
            return self
        try:
            if not stored.details.ocr_pages or stored.original() != self.data:
                return self
            pages = stored.text.split("\f")
        except StoreError:  # a damaged copy is what reading it again mends
            return self
        return self._replace(recognised={number: pages[number] for number in stored.details.ocr_pages})


class Read(NamedTuple):
    prepared: Prepared
    has_members: bool = False


def read_batch(bodies: Sequence[Body], large: bool) -> list[Read | None]:
    """Unless they may be `large`, None stands for each body that is."""
    return [_read(body, large) for body in bodies]


def _read(body: Body, large: bool) -> Read | None:
    if archive := body.choices.archives and archive_type(body.data, body.url):
        extracted = Extracted(archive, len(body.data), readable=False)
    elif not large and unpacks_past(body.data, LARGE):
        return None
    else:
        extracted = extract(body.source())
    prepared = prepare(body.url, body.data, extracted, body.choices.reader_name(extracted.type))
    if edges := script_edges(body.url, body.data, extracted):
        prepared = prepared._replace(edges=prepared.edges | edges)
    opens = body.choices.archives and not (extracted.problem and not extracted.readable)
    return Read(prepared, bool(archive) or (opens and has_members(body.data, extracted.type)))


def members_of(body: Body) -> Generator[Member, None, None]:
    from wfind_index.extract.members.walk import walk

    return walk(body.data, body.truncated, body.url)


def given_up(body: Body, problem: str) -> Prepared:
    """The bytes are kept. Having no reader, the document is tried again by the next crawl."""
    extracted = Extracted(sniff_type(body.data[:SNIFF_SIZE], body.url), len(body.data), readable=False, problem=problem)
    return prepare(body.url, body.data, extracted, "")


def listed_only(url: str, sample: bytes, size: int, choices: Choices) -> Prepared:
    mime_type = sniff_type(sample, url)
    too_large = choices.archives and size > MAX_UNPACKED and may_have_members(mime_type)
    problem = f"not opened: it is larger than the limit of {MAX_UNPACKED >> 20} MiB" if too_large else ""
    return prepare(
        url, None, Extracted(mime_type, size, readable=False, problem=problem), choices.reader_name(mime_type)
    )
