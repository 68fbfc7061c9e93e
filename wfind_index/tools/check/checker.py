"""A check from start to end."""

import time
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.crawl.crawler import Crawler
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.extract.model import Link
from wfind_index.fetch.model import Request
from wfind_index.store.database import Store
from wfind_index.store.records import documents, frontier
from wfind_index.store.records.documents import Document
from wfind_index.store.records.frontier import Frontier
from wfind_index.store.writing import Writer
from wfind_index.tools.check.markup import FORM
from wfind_index.tools.check.missing_pages import find_missing_pages
from wfind_index.tools.check.references import HTML, Reference, References
from wfind_index.tools.check.scope import CheckScope, may_lead
from wfind_index.tools.check.verdicts import Verdict, Verdicts, for_form
from wfind_index.tools.linked import retriever_for
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import without_password

COMMAND_NAME = "check"

_NO_LINK = Link("", "")


class Finding(NamedTuple):
    """One target on one page."""

    url: str  # with its anchor, if the result is about that
    source: str | None  # None for a start
    status: int | None
    result: str
    cause: str
    location: str | None  # where its redirects lead
    text: str
    tag: str


class _Judged(NamedTuple):
    url: str
    source: str
    link: Link
    verdict: Verdict

    def finding(self) -> Finding:
        url, source, link, (result, cause, status, location) = self
        return Finding(url, source or None, status, result, cause, location or None, link.text, link.tag)


class Checked(NamedTuple):
    crawl: CrawlSummary
    findings: Sequence[Finding]  # those with the wanted results, by target and then by source
    pages: int
    links: int
    targets: Mapping[str, int]  # how many had each result
    skipped: Mapping[str, int]  # how many targets for each cause
    unread: int  # pages in the scope that lie past -depth
    partly_read: Sequence[tuple[str, str]]  # pages that may have more links, each with the cause
    seconds: float


def check(
    writer: Writer, starts: Mapping[str, str], settings: Settings, wanted: Collection[str], watch: Watch
) -> Checked:
    """Check the links under the starts. `wanted` are the results to list."""
    began, store = time.monotonic(), writer.store
    _close_interrupted_checks(writer)
    references = References(starts, settings)
    scope = CheckScope(store, references, settings)
    _settle_scope(writer, starts, scope)
    crawler = Crawler(writer, starts, scope, COMMAND_NAME, watch)
    summary = crawler.run()
    with retriever_for(writer, scope.settings, starts.values()) as retriever:
        missing = find_missing_pages(retriever, crawler.frontier)
    store.commit()
    review = _Review(store, crawler.frontier, references, Verdicts(store, crawler.frontier, scope, missing))
    findings, links, verdicts = [], 0, {}
    for judged in review.findings(starts):
        links += judged.link is not _NO_LINK
        if judged.link.tag != FORM or judged.url not in verdicts:  # a link to it is the better witness
            verdicts[judged.url] = judged.verdict
        if judged.verdict.result in wanted:
            findings.append(judged.finding())
    deep = filter(None, map(crawler.frontier.get, scope.too_deep))
    return Checked(
        crawl=summary,
        findings=sorted(findings, key=lambda finding: (finding.url, finding.source or "")),
        pages=review.pages,
        links=links,
        targets=Counter(verdict.result for verdict in verdicts.values()),
        skipped=Counter(verdict.cause for verdict in verdicts.values() if verdict.result == "skipped"),
        unread=sum(visit.role in ("probe", "leaf") and visit.state != "failed" for visit in deep),
        partly_read=review.partly_read,
        seconds=time.monotonic() - began,
    )


def _close_interrupted_checks(writer: Writer) -> None:
    """A crawl would carry on from where it stopped, but what a check found before may be wrong by now."""
    for saved in frontier.saved_crawls(writer.store):
        if saved.command == COMMAND_NAME and saved.finished_in is None:
            frontier.finish_crawl(writer.store, saved.id, writer.run_id)


def _settle_scope(writer: Writer, starts: Mapping[str, str], scope: CheckScope) -> None:
    """Learn where several starts redirect to, lest a link from one to another be taken for an off-site one."""
    remote = [url for url in starts if not is_local(url)]
    if len(starts) < 2 or not remote:
        return
    with retriever_for(writer, scope.settings, starts.values()) as retriever:
        for _, got in retriever.retrieve([Request(url, head=True, robots=False) for url in remote], store=False):
            if got.response.outcome in ("ok", "folder"):
                scope.add_root(got.request.url)


class _Review:
    """The pass over the pages that the crawl has just read."""

    def __init__(self, store: Store, visits: Frontier, references: References, verdicts: Verdicts) -> None:
        self._store, self._visits, self._references, self._verdicts = store, visits, references, verdicts
        self.pages = 0
        self.partly_read: list[tuple[str, str]] = []

    def findings(self, starts: Collection[str]) -> Iterator[_Judged]:
        self._store.begin()
        for start in starts:
            if (verdict := self._verdicts.of(start)).result != "ok":
                yield _Judged(start, "", _NO_LINK, verdict)
        for visit in self._visits.visits(state="stored"):
            if visit.role in ("page", "start") and (document := documents.find(self._store, visit.url)):
                yield from self._of_page(document, visit.role == "start")
        # What a sitemap or a folder lists, and no link leads to.
        for visit in self._visits.visits(state="failed", role="page"):
            if visit.url not in self._verdicts.asked:
                yield _Judged(visit.url, visit.parent, _NO_LINK, self._verdicts.of(visit.url))
            elif self._verdicts.of(visit.url).result == "ok":
                self.partly_read.append((visit.url, "it could not be read"))

    def _of_page(self, document: Document, start: bool) -> Iterator[_Judged]:
        source, record = document.url, document.record
        if record.type == HTML or start:
            self.pages += 1
            if record.truncated or record.problem:
                self.partly_read.append((source, record.problem or "only its beginning was fetched (-maxsize)"))
        seen = set()
        for reference in sorted(self._references.of(document, start), key=lambda found: found.link.tag == FORM):
            target, verdict = self._judge(source, reference)
            if verdict and target not in seen:
                seen.add(target)
                yield _Judged(target, source, reference.link, verdict)

    def _judge(self, source: str, reference: Reference) -> tuple[str, Verdict | None]:
        """The target and its verdict, which is None for mailto:, javascript: and whatever else names no document."""
        url, anchor, link = reference
        if url is None:
            return without_password(link.href), Verdict("broken", "not a well-formed URL")
        if not may_lead(source, url):
            return url, Verdict("broken", "a web page cannot lead to a local file") if is_local(url) else None
        if link.tag == FORM:
            return url, for_form(self._verdicts.of(url))
        if anchor and (objection := self._verdicts.against_anchor(url, anchor)):
            return f"{url}#{anchor}", objection
        return url, self._verdicts.of(url)
