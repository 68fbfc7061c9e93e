"""wfind's tests over stored documents, and the results of everything that takes such tests."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import TYPE_CHECKING

from wfind_index.api.session import Sessions
from wfind_index.api.staleness import noting_changes
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.query.results import Account, Result, wants_lines
from wfind_index.query.stored import make_plan, run_query, url_batches
from wfind_index.store.database import Store

if TYPE_CHECKING:
    from wfind_index.api.hits import Hit
    from wfind_index.query.cutting import Lines


class Hits(Iterator["Hit"]):
    """Results as they are found. `count` and `account` are complete once the last has been read."""

    def __init__(
        self,
        results: Iterable[Result],
        invocation: Invocation,
        account: Account,
        batches: Iterator[list[str]] | None = None,
    ) -> None:
        """`batches` is a quicker way to the URLs of the same results."""
        self._batches = batches
        self.invocation, self.account = invocation, account
        self.count = 0
        self.results = self._counted(results)  # their documents can be read until the iterator ends
        expression, self._settings = invocation.sections[-1]
        self._evaluator = None
        if wants_lines(self._settings):
            from wfind_index.query.evaluate import Evaluator

            self._evaluator = Evaluator(expression, self._settings)

    def _counted(self, results: Iterable[Result]) -> Iterator[Result]:
        for result in results:
            self.count += 1
            yield result

    def __next__(self) -> "Hit":
        return self.hit_of(next(self.results))

    def lines_of(self, result: Result) -> "Iterator[Lines]":
        """With -lines, a result's lines in batches, which is quicker and smaller than the list in its Hit."""
        from wfind_index.query.lines import matching_lines

        if result.lines is not None:
            return iter(result.lines)
        assert self._evaluator
        return matching_lines(self._evaluator, result.subject, self._settings[options.CONTEXT])

    def hit_of(self, result: Result) -> "Hit":
        from wfind_index.api.hits import describe

        hit = describe(result.subject)._replace(url=result.url, undecided=result.undecided)
        if self._evaluator:
            hit = hit._replace(lines=[line for lines in self.lines_of(result) for line in lines])
        if "trace" in self._settings[options.PRINT]:
            hit = hit._replace(trace=list(result.trace))
        return hit

    def urls(self) -> Iterator[str]:
        """The URLs alone, which is several times quicker."""
        return chain.from_iterable(self.url_batches())

    def url_batches(self) -> Iterator[list[str]]:
        """The same, as many at a time as are known at once."""
        if self.count or self._batches is None:
            yield from ([result.url] for result in self.results)
            return
        self.results = iter(())
        for urls in self._batches:
            self.count += len(urls)
            yield urls

    def as_feed(self, format: str) -> bytes:
        """The results as "rss" or "atom", newest first."""
        from wfind_index.tools.feeds.saved_search import as_feed, publish

        return publish(as_feed(self.results, self.invocation.argv), format)


def query(sessions: Sessions, invocation: Invocation) -> Hits:
    sections, account, reading = invocation.sections, Account(), sessions.reading()
    run = run_query
    if ranked := invocation.settings[options.RANK]:
        from wfind_index.search.rank.ordering import run_ranked as run

    def results(stores: list[Store]) -> Iterator[Result]:
        return noting_changes(stores, run(stores, sections, account), lambda result: [result.url], account)

    def batches(stores: list[Store]) -> Iterator[list[str]]:
        return noting_changes(stores, url_batches(stores, sections, account), list, account, at_once=500)

    return Hits(reading.stream(results), invocation, account, None if ranked else reading.stream(batches))


def explain(sessions: Sessions, invocation: Invocation) -> dict[str, str]:
    from wfind_index.query import plan

    expression, settings = invocation.sections[0]
    with sessions.reading() as stores:
        return {store.folder: plan.explain(make_plan(store, expression, settings)) for store in stores}
