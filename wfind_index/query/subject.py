"""What is known so far of the document under test."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from wfind_index.store.documents import Document
from wfind_index.text.reading import Reading


class Head(NamedTuple):
    """What a server or a file system says of a document without handing it over."""

    headers: Sequence[tuple[str, str]]
    size: int | None
    modified: float | None
    fetched: float

    @classmethod
    def of(cls, document: Document) -> "Head":
        record = document.record
        return cls(document.http_headers, record.declared_size, record.modified, record.fetched)

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name), "")

    @property
    def type(self) -> str:
        return self.header("content-type").partition(";")[0].strip().lower()


class Subject:
    """A URL; perhaps with its headers; perhaps with the whole document. `unavailable`: no more is to be had."""

    def __init__(
        self, url: str, head: Head | None = None, document: Document | None = None, unavailable: bool = False
    ) -> None:
        self.url, self.document, self.unavailable = url, document, unavailable
        self._head = head

    @property
    def head(self) -> Head | None:
        return self._head or (Head.of(self.document) if self.document else None)

    def readings(self, asplain: bool) -> list[Reading]:
        """A test holds if it holds in any reading. There are none if the text is unreadable or not here."""
        return self._source_readings if asplain else self._text_readings

    @cached_property
    def _text_readings(self) -> list[Reading]:
        document = self.document
        if document is None or not document.readable:
            return []
        reading = Reading(lambda: document.text, lambda: document.flat)
        return [reading, reading.with_hyphens()] if document.hyphenated else [reading]

    @cached_property
    def _source_readings(self) -> list[Reading]:
        from wfind_index.extract.document import as_plain
        from wfind_index.extract.source import Source

        if self.document is None or (data := self.document.original()) is None:
            return []
        source = as_plain(Source(data, self.document.record.charset, truncated=self.document.record.truncated))
        return self._text_readings if source is None else [Reading.of(source)]
