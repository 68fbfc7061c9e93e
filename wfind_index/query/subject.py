"""What is known so far of the document under test."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.store.records.documents import Content, Document

if TYPE_CHECKING:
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

    def readings(self, asplain: bool, main: bool = False) -> list["Reading"]:
        """A test holds if it holds in any reading. There are none if the text is unreadable or not here."""
        if asplain:
            return self._source_readings
        return self._main_readings if main else self._text_readings

    @cached_property
    def _text_readings(self) -> list["Reading"]:
        from wfind_index.text.reading import Reading

        document = self.document
        if document is None or not document.readable:
            return []
        reading = Reading(document, poll=document.poll)
        return [reading, reading.with_hyphens()] if document.hyphenated else [reading]

    @cached_property
    def _main_readings(self) -> list["Reading"]:
        """One for each stretch of main content, so that no match reaches across a menu."""
        from wfind_index.text.reading import Reading

        document = self.document
        if document is None or not document.readable or not document.details.navigation:
            return self._text_readings
        readings = [
            Reading.of(document.encoded[start:end].decode(), start, document.poll)
            for start, end in main_lines(document)
        ]
        if document.hyphenated:
            readings += [reading.with_hyphens() for reading in readings]
        return readings or [Reading.of("")]

    @cached_property
    def _source_readings(self) -> list["Reading"]:
        from wfind_index.extract.document import as_plain
        from wfind_index.extract.source import Source
        from wfind_index.text.reading import Reading

        if self.document is None or (data := self.document.original()) is None:
            return []
        record = self.document.record
        source = as_plain(Source(data, record.charset, truncated=record.truncated, url=record.url))
        return self._text_readings if source is None else [Reading.of(source, poll=self.document.poll)]


def main_lines(content: Content) -> list[tuple[int, int]]:
    """The lines that hold main content, as spans of the text's bytes. A span leaves out its last line feed."""
    from wfind_index.structure.sections import main_spans
    from wfind_index.text.reading import encoded_spans

    if not content.details.navigation:
        return [(0, len(content.encoded))]
    text = content.text
    spans: list[tuple[int, int]] = []
    for start, end in main_spans(content.details, len(text)):
        stretch = text[start:end]
        if not stretch.strip():
            continue
        start, end = end - len(stretch.lstrip("\n")), start + len(stretch.rstrip("\n"))
        start, end = text.rfind("\n", 0, start) + 1, text.find("\n", end)
        end = len(text) if end < 0 else end
        spans.append((spans.pop()[0], end) if spans and start <= spans[-1][1] else (start, end))
    return list(encoded_spans(text, spans))
