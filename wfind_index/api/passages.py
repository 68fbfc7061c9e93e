"""The best passages of a search, for a reader with room for only so much."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfind_index.api.hits import ocr_pages, source_of
from wfind_index.api.searching import Search, name_of, start
from wfind_index.api.staleness import stale_cause
from wfind_index.errors import UsageError
from wfind_index.search.excerpts import excerpts, pages_for
from wfind_index.search.present.naming import title_of
from wfind_index.store.database import Store
from wfind_index.structure.markdown_inline import destination, escaped


class Passage(NamedTuple):
    url: str
    link: str  # the URL, with the #anchor or #page=N of the passage
    title: str
    heading: str  # those above it, outermost first, with " > " between them
    text: str  # Markdown
    missing: Sequence[str] = ()  # the words of a question that its page lacks
    stale: bool = False
    index: str = ""  # type: ignore[assignment]
    ocr: bool = False  # some of the text of its document is from OCR
    source: str = ""
    version: str = ""

    def markdown(self) -> str:
        """With a first line that names its source."""
        label = name_of(self.url, self.title, self.heading)
        remarks = {f"{self.source} {self.version}": self.version, "stale": self.stale, "text from OCR": self.ocr}
        remark = "".join(f" ({escaped(text)})" for text, holds in remarks.items() if holds)
        return f"Source: [{escaped(label)}]({destination(self.link)}){remark}\n\n{self.text}"


class Passages(list[Passage]):
    """A list, best first."""

    def __init__(self, found: Iterator[Passage], suggestion: str, notes: list[str]) -> None:
        super().__init__(found)
        self.suggestion, self.notes = suggestion, notes  # as for a search


def passages(stores: Sequence[Store], search: Search, budget: int) -> Passages:
    if budget < 1:
        raise UsageError("the budget must be at least 1 character")
    started = start(stores, search, pages_for(budget))
    finding = started.finding

    def described() -> Iterator[Passage]:
        for entry, link, heading, text, *_ in found:
            document = finding.catalog.document(entry)
            yield Passage(
                entry.url,
                link,
                title_of(finding.catalog, entry),
                heading,
                text,
                finding.missing(entry),
                bool(stale_cause(document)),
                document.store.name,
                bool(ocr_pages(document)),
                *source_of(document),
            )

    found = excerpts(finding, started.hits, budget)
    if started.hits and not found:
        started.notes.append("pages match, but none has text that fits the budget")
    return Passages(described(), started.suggestion, started.notes)
