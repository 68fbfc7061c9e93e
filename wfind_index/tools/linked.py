"""Fetching the pages that a feed or a search engine points to, and keeping account of it."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from wfind_index.arguments.option import Settings
from wfind_index.crawl.retriever import Retrieved, Retriever
from wfind_index.crawl.scope.rules import RULES
from wfind_index.crawl.summary import CrawlSummary, Notice, Progress, Watch
from wfind_index.fetch.model import Request, Response
from wfind_index.store.writing import Writer
from wfind_index.urls.files import is_local

_EXAMPLES = 5  # of each kind of notice


def retriever_for(writer: Writer, settings: Settings, named: Iterable[str], keep_unreadable: bool = False) -> Retriever:
    """`named` are the URLs that the user typed, whose hosts get the logins and added headers."""
    retriever = Retriever(writer, settings, keep_unreadable)
    for typed in named:
        retriever.trust(typed)
    return retriever


def body_trouble(response: Response) -> str:
    """Why a response is not a whole body; "" if it is one."""
    if response.outcome == "folder":
        return "it is a folder"
    if response.outcome != "ok":
        return response.cause or response.outcome
    if response.truncated:
        return "it is larger than -maxsize"
    return "it is huge and holds no text" if response.body is None else ""


class Ledger:
    """Tells the watcher of each step, and sums up as a crawl does."""

    def __init__(self, writer: Writer, watch: Watch) -> None:
        self._writer, self._watch = writer, watch
        self._began, self._before = time.monotonic(), writer.tally.copy()
        self._done = self._known = 0
        self._notices: Counter[str] = Counter()
        self._examples: list[Notice] = []

    def note(self, url: str, kind: str, cause: str) -> None:
        notice = Notice(url, kind, cause)
        self._notices[kind] += 1
        if self._notices[kind] <= _EXAMPLES:
            self._examples.append(notice)
        self._tell(url, notice)

    def fetch(
        self, retriever: Retriever, referrers: Mapping[str, str], store: bool = True
    ) -> Iterator[tuple[str, Retrieved]]:
        """Each URL with what it led to, in order of arrival. Failures are noted."""
        self._known += len(referrers)
        local = {url for url in referrers if is_local(url)}  # not even from a feed that is a file
        for url in local:
            self._done += 1
            self.note(url, "refused", "a link never leads to a local file")
        requests = [Request(url, referrer=referrer) for url, referrer in referrers.items() if url not in local]
        for request, got in retriever.retrieve(requests, store):
            self._done += 1
            outcome = got.response.outcome
            if outcome not in ("ok", "unchanged"):
                self.note(request.url, "failed" if outcome == "folder" else outcome, body_trouble(got.response))
            elif got.withheld:
                self.note(request.url, "refused", RULES[got.left_out[got.request.url]])
            elif got.document and (record := got.document.record).problem:
                self.note(record.url, "warning" if record.readable else "unreadable", record.problem)
            else:
                self._tell(request.url, None)
            yield request.url, got

    def summary(self, starts_read: int) -> CrawlSummary:
        tally = self._writer.tally - self._before
        added, changed, unchanged = tally["added"], tally["changed"], tally["unchanged"]
        return CrawlSummary(
            starts_read, added + changed + unchanged, added, changed, unchanged, tally["removed"], tally["stale"],
            self._notices, self._examples, {}, False, time.monotonic() - self._began,
        )  # fmt: skip

    def _tell(self, url: str, notice: Notice | None) -> None:
        if self._watch:
            self._watch(Progress(self._done, self._known, url, notice))
