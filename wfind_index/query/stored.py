"""Queries over an index, with no network."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, TypeVar

from wfind_index.arguments.option import Settings
from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.language.tree import Expression
from wfind_index.query.bounds import ALL, NONE, Ids
from wfind_index.query.plan import Plan, Planner, by_node
from wfind_index.query.results import Account, Result, wants_lines
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import open_engine
from wfind_index.store.formats.outdated import warn_if_outdated
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document, Listed
from wfind_index.store.records.prefixes import settled
from wfind_index.urls.prefixes import as_prefix

if TYPE_CHECKING:
    from wfind_index.query.evaluate import Evaluator
    from wfind_index.query.text_task import Reported

T = TypeVar("T")


def make_plan(store: Store, expression: Expression, settings: Settings) -> Plan:
    if settings[options.MAIN]:
        warn_if_outdated(store)
    if settings[options.SCAN] or settings[options.ASPLAIN]:
        return Plan(expression, "scan", NONE, ALL)
    return Planner(store, open_engine(store, settings[options.ENGINE]), settings[options.MAIN]).plan(expression)


def run_query(stores: Sequence[Store], sections: Sequence[Section], account: Account) -> Iterator[Result]:
    """Results in order of URL."""
    first = sections[0]
    prefixes = settled(stores, url_prefixes(first.settings))
    results = across(stores, lambda store, earlier: _tested(store, first, prefixes, account, earlier))
    if transform := first.settings[options.TRANSFORM]:
        results = (_renamed(result, url) for result in results if (url := transform(result.url)))
    results = islice(results, first.settings[options.MAX])
    if len(sections) == 1:
        return results
    from wfind_index.query.library import StoredLibrary
    from wfind_index.query.sections import Walk

    library = StoredLibrary(stores)
    walked = Walk(sections, library, account).from_results([result.url for result in results])
    return iter(sorted(map(library.complete, walked), key=lambda result: result.url))


def url_batches(stores: Sequence[Store], sections: Sequence[Section], account: Account) -> Iterator[list[str]]:
    """The URLs of `run_query`: all at once if the positional index settles the query, and else as they are found."""
    expression, settings = sections[0]
    if len(stores) > 1 or len(sections) > 1 or settings[options.TRANSFORM]:
        return ([result.url] for result in run_query(stores, sections, account))
    store, most = stores[0], settings[options.MAX]
    plan, prefixes = make_plan(store, expression, settings), settled(stores, url_prefixes(settings))
    if _is_settled(plan) and not plan.certain.inverted:
        urls = documents.urls_if_readable(store, plan.certain.members, prefixes)
        if urls is not None:
            account.truncated += documents.count_truncated(store)
            return iter([urls[:most]])
    return ([result.url] for result in islice(_tested(store, sections[0], prefixes, account, (), plan), most))


def across(stores: Sequence[Store], search: Callable[[Store, Sequence[Store]], Iterator[T]]) -> Iterator[T]:
    """What `search` finds in each index, given the earlier ones, all in order of `url`."""
    if len(stores) == 1:
        return search(stores[0], ())
    from heapq import merge

    return iter(merge(*(search(store, stores[:number]) for number, store in enumerate(stores)), key=attrgetter("url")))


def candidates(store: Store, possible: Ids, prefixes: Sequence[str], earlier: Sequence[Store]) -> Iterator[Listed]:
    """Several indexes are searched as one, so a URL is taken from the first that has it."""
    rows = documents.listed(store, None if possible.inverted else possible.members, prefixes)
    if possible.inverted and possible.members:
        rows = (row for row in rows if row.content_id in possible)
    return (row for row in rows if not any(documents.find(other, row.url) for other in earlier)) if earlier else rows


def _renamed(result: Result, url: str) -> Result:
    return result if url == result.url else Result(url, Subject(url), result.undecided)


def url_prefixes(settings: Settings) -> list[str]:
    """-in as prefixes of stored URLs."""
    return [as_prefix(prefix) for prefix in settings[options.IN]]


def _tested(
    store: Store,
    section: Section,
    prefixes: Sequence[str],
    account: Account,
    earlier: Sequence[Store],
    plan: Plan | None = None,
) -> Iterator[Result]:
    store.begin()
    account.truncated += documents.count_truncated(store)
    plan = plan or make_plan(store, section.expression, section.settings)
    certain, possible, plans = plan.certain, plan.possible, by_node(plan)
    # Importing the evaluator is a good part of a quick query's time, so it waits until the index leaves doubt.
    evaluator = None if _is_exact(plan) else _evaluator(section)
    rows = candidates(store, possible, prefixes, earlier)
    reported: Reported = zip(rows, repeat(None))
    if not _is_settled(plan) or wants_lines(section.settings):
        from wfind_index.query.text_task import with_help

        reported = with_help(store, rows, section, certain)
    for row, report in reported:
        url, content_id, readable, _ = row
        subject = Subject(url, None, Document(store, row))
        if report is not None:
            if pieces := list(report):
                yield Result(url, subject, lines=[lines for piece in pieces for lines in piece])
            continue
        if readable and content_id in certain:
            yield Result(url, subject)
            continue
        evaluator = evaluator or _evaluator(section)
        verdict = evaluator.verdict(subject, partial(_known, plans if readable else {}, content_id))
        account.undecided += verdict == "undecided"
        if evaluator.accepts(verdict):
            yield Result(url, subject, verdict == "undecided")


def _is_settled(plan: Plan) -> bool:
    """Whether the index leaves no doubt about any readable content."""
    return plan.certain.inverted == plan.possible.inverted and plan.certain.members == plan.possible.members


def _is_exact(plan: Plan) -> bool:
    return all(map(_is_exact, plan.parts)) if plan.parts else plan.certain is not NONE


def _evaluator(section: Section) -> "Evaluator":
    from wfind_index.query.evaluate import Evaluator

    return Evaluator(section.expression, section.settings)


def _known(plans: dict[int, Plan], content_id: int, node: Expression) -> bool | None:
    if (plan := plans.get(id(node))) is None:
        return None
    return True if content_id in plan.certain else None if content_id in plan.possible else False
