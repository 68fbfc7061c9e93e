"""Ranked search, for the command, the Index and the search page."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from wfind_index.api.arguments import split_arguments
from wfind_index.api.hits import describe, ocr_pages
from wfind_index.errors import UsageError
from wfind_index.language.parser import parse_expression
from wfind_index.query.subject import Subject
from wfind_index.search.finding import Finding
from wfind_index.search.parse.syntax import checked, literal_request, readings_of
from wfind_index.search.present import naming
from wfind_index.search.present.copies import Group
from wfind_index.search.rank.passage_ranking import Meaning
from wfind_index.search.request import Request, request_for
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document
from wfind_index.store.records.prefixes import any_under, settled
from wfind_index.urls.files import url_name
from wfind_index.urls.prefixes import shown

Syntax = Literal["search", "literal", "wfind"]


class _SearchHitFields(NamedTuple):
    url: str
    title: str
    type: str | None
    size: int | None
    modified: str | None
    fetched: str | None
    undecided: bool
    stale: bool
    truncated: bool
    link: str  # the URL, with the #anchor or #page=N of the passage
    snippet: str  # plain text, on one line
    marks: list[tuple[int, int]]  # the matches in the snippet
    line: int  # as `show` counts
    page: int | None
    score: float  # comparable only within one search
    missing: Sequence[str] = ()  # a list of the words of a question that the page lacks
    copies: Sequence[str] = ()  # a list of the other URLs that have this page
    index: str = ""  # type: ignore[assignment]
    ocr: bool = False  # the passage is from OCR
    source: str = ""
    version: str = ""
    explanation: Mapping[str, float] | None = None  # if asked for, the named parts that add up to the score
    heading: str = ""  # of the passage's section and those above it, outermost first, with " > " between them
    copy_links: Mapping[str, str] = {}  # for each of `copies`, its link to the same section
    versions: Mapping[str, str] = {}  # the link for each other version among those, by its name, the preferred first


class SearchHit(_SearchHitFields):
    """The fields of a Hit, then the best passage."""

    __slots__ = ()

    def _asdict(self) -> dict[str, Any]:
        """What -json prints, which has an explanation only if one was asked for."""
        return {name: value for name, value in super()._asdict().items() if value or name != "explanation"}


def name_of(url: str, title: str, heading: str) -> str:
    """Of a page and, unless that says it already, the innermost section."""
    name, last = title or url_name(url) or url, heading.rpartition(" > ")[2]
    return f"{name} > {last}" if last.lower() not in name.lower() else name


class SearchResults(Iterator[SearchHit]):
    """An iterator over `hits`."""

    def __init__(self, text: str, syntax: Syntax, hits: list[SearchHit], started: "Started") -> None:
        self.text, self.syntax, self.hits = text, syntax, hits
        self.total = started.total  # whatever `max`; of hundreds an estimate, unless that is 0 or None
        self.suggestion = started.suggestion
        self.notes = started.notes
        self.question = bool(started.finding.request.question)  # pages may lack some of its words
        self._unread = iter(hits)

    def __next__(self) -> SearchHit:
        return next(self._unread)


class Search(NamedTuple):
    text: str
    syntax: Syntax = "search"
    prefixes: Sequence[str] = ()
    types: Sequence[str] = ()
    every: bool = False
    copies: bool = False
    meaning: bool = True
    explain: bool = False


class Started(NamedTuple):
    finding: Finding
    hits: list[Group]
    total: int
    suggestion: str  # when nothing matches, the search with its spelling corrected; else empty
    notes: list[str]  # what the user should know, such as that a prefix matches no URL


def start(stores: Sequence[Store], search: Search, depth: int = 0) -> Started:
    """`depth` is how many hits will be looked at. Each thread needs Stores of its own."""
    prefixes = settled(stores, search.prefixes)
    catalog = Catalog(stores, prefixes, search.types)
    notes = [f"no stored URL or path begins with {shown(one)} (-in)" for one in prefixes if not any_under(stores, one)]
    readings = _readings(catalog, search.text, search.syntax)
    meaning = partial(_meaning, catalog, notes) if search.meaning else None
    finding = Finding(catalog, readings, search.every, search.copies, meaning, depth)
    notes += [f"no page has {typed}, so {likely} was searched" for typed, likely in finding.request.corrections.items()]
    if finding.request.ignores_operators:
        notes.append("no page matches with the quotes and dashes as operators, so they were taken as text")
    hits, total = finding.hits()
    if hits:
        return Started(finding, hits, total, "", notes)
    from wfind_index.search.parse.spelling import suggestion

    return Started(finding, [], 0, suggestion(catalog, finding.request, search.text), notes)


def search(stores: Sequence[Store], asked: Search, most: int, offset: int) -> SearchResults:
    if most < 0 or offset < 0:
        raise UsageError("the number of results and their offset cannot be negative")
    started = start(stores, asked, offset + most)
    hits = [_hit(started.finding, group, asked.explain) for group in started.hits[offset : offset + most]]
    return SearchResults(asked.text, asked.syntax, hits, started)


def _hit(finding: Finding, group: Group, explain: bool) -> SearchHit:
    catalog, entry = finding.catalog, group.entry
    hit = describe(Subject(entry.url, document=catalog.document(entry)))
    place = finding.landing(entry)
    hit = hit._replace(ocr=(place.page or 1) - 1 in ocr_pages(catalog.document(entry)))
    hit = hit._replace(title=naming.title_of(catalog, entry))
    heading = naming.heading_at(catalog.document(entry), place.offset)
    copy_links = naming.copy_links(catalog, group, place)
    versions = {name: copy_links[copy.url] for name, copy in naming.other_versions(catalog, group).items()}
    catalog.forget(entry)
    return SearchHit(
        **hit._replace(undecided=entry.url_id in catalog.lookup_of(entry).undecided)._asdict(),
        link=place.link,
        snippet=place.snippet,
        marks=place.marks,
        line=place.line,
        page=place.page,
        score=round(group.score, 4),
        missing=finding.missing(entry),
        copies=[copy.url for copy in group.copies],
        explanation={name: round(part, 4) for name, part in finding.ranking.explanation(group).items()}
        if explain
        else None,
        heading=heading,
        copy_links=copy_links,
        versions=versions,
    )


def text_matches(store: Store, document: Document, text: str, syntax: Syntax) -> list[tuple[int, int]]:
    """Where a search matches in `document.text`: in order, and not overlapping."""
    from wfind_index.query.lines import merged

    catalog = Catalog([store])
    return merged((mark.start, mark.end) for mark in Finding(catalog, _readings(catalog, text, syntax)).marks(document))


def _readings(catalog: Catalog, text: str, syntax: Syntax) -> Iterable[Request]:
    if syntax == "wfind":
        checked(text)
        return [request_for(parse_expression(split_arguments(text)))]
    return [literal_request(text)] if syntax == "literal" else readings_of(text, catalog)


def _meaning(catalog: Catalog, notes: list[str], question: str) -> Meaning | None:
    from wfind_index.api.meaning import similarities

    return similarities(catalog, notes, question)
