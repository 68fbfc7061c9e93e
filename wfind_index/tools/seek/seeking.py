"""A search: ask the engines, merge their results, and fetch and index the pages."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfind_index.crawl.scope.rules import Scope
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.language.tree import Constant
from wfind_index.query.evaluate import Evaluator
from wfind_index.query.results import Account, Result
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.writing import Writer
from wfind_index.tools.linked import Ledger, retriever_for
from wfind_index.tools.seek.engines import Engine, ask_all
from wfind_index.tools.seek.inquiry import Inquiry

_FUSION_CONSTANT = 60  # the usual one of reciprocal rank fusion


class Sought(NamedTuple):
    inquiries: list[Inquiry]
    pages: list[str]  # the stored URLs, best first
    limit: int | None  # if it may have kept results out
    summary: CrawlSummary


def seek(writer: Writer, words: str, engines: Sequence[Engine], section: Section, watch: Watch) -> Sought:
    settings, ledger, most = section.settings, Ledger(writer, watch), _most_pages(section)
    scope = Scope(settings)
    inquiries = [Inquiry(engine.name, words, most, scope.unwanted) for engine in engines]
    with retriever_for(writer, settings, [engine.typed for engine in engines]) as retriever:
        stopped = ask_all(retriever, engines, inquiries)
        merged = merge(inquiries)
        taken = dict(list(merged.items())[:most])
        stored = {url: got.document.url for url, got in ledger.fetch(retriever, taken) if got.document}
    pages = list(dict.fromkeys(stored[url] for url in taken if url in stored))
    kept_out = Counter({url: rule for inquiry in inquiries for url, rule in inquiry.kept_out.items()}.values())
    summary = ledger.summary(sum(inquiry.answered for inquiry in inquiries))
    repeats = max(summary.documents - len(pages), 0)  # results that redirect to one page
    summary = summary._replace(
        documents=summary.documents - repeats, unchanged=max(summary.unchanged - repeats, 0), kept_out=kept_out
    )
    return Sought(inquiries, pages, most if stopped or len(taken) < len(merged) else None, summary)


def merge(inquiries: Sequence[Inquiry]) -> dict[str, str]:
    """Each URL once, with a reply that named it. The higher and the more often it is ranked, the sooner it comes."""
    scores: defaultdict[str, float] = defaultdict(float)
    referrers: dict[str, str] = {}
    for inquiry in inquiries:
        for rank, (url, referrer) in enumerate(inquiry.hits.items(), 1):
            scores[url] += 1 / (_FUSION_CONSTANT + rank)
            referrers.setdefault(url, referrer)
    return {url: referrers[url] for url in sorted(scores, key=lambda url: -scores[url])}


def passing(store: Store, pages: Sequence[str], section: Section, account: Account) -> Iterator[Result]:
    evaluator, count = Evaluator(section.expression, section.settings), 0
    for url in pages:
        if count == section.settings[options.MAX]:
            return
        if document := documents.find(store, url):
            subject = Subject(url, document=document)
            verdict = evaluator.verdict(subject)
            account.undecided += verdict == "undecided"
            account.truncated += document.record.truncated
            if evaluator.accepts(verdict):
                count += 1
                yield Result(url, subject, verdict == "undecided")


def _most_pages(section: Section) -> int | None:
    """Unless -maxpages is given, -max moves it: up always, and down if there is no test for a page to fail."""
    settings = section.settings
    most, results = settings[options.MAXPAGES], settings[options.MAX]
    if settings.given(options.MAXPAGES) or not settings.given(options.MAX):
        return most
    if most is None or results is None or section.expression == Constant(True):
        return results
    return max(most, results)
