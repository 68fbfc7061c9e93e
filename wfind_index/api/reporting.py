"""Reports on the sites in an index."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from wfind_index.api.session import Sessions
from wfind_index.arguments import values
from wfind_index.errors import UsageError
from wfind_index.store.database import Store
from wfind_index.store.figures.site_reports import Row, SiteFacts
from wfind_index.store.records.prefixes import settled
from wfind_index.tools.report.kinds import KINDS, Kind, with_relation
from wfind_index.tools.report.pages import kind_page, overview_page


class Report(NamedTuple):
    kind: str
    columns: tuple[str, ...]
    rows: Iterator[Row]


def report(
    sessions: Sessions, name: str, prefixes: Sequence[str], relations: Sequence[str], most: int | None
) -> Report:
    name = _checked(name, relations)
    kind = KINDS[name]

    def listed(stores: Sequence[Store]) -> Iterable[Row]:
        rows: Iterable[Row] = chain.from_iterable(
            _rows(SiteFacts(store, settled(stores, prefixes)), kind, relations) for store in stores
        )
        return islice(_summed(rows) if len(stores) > 1 and kind.columns[0] == "count" else rows, most)

    return Report(name, kind.columns, sessions.stream(listed))


def _summed(rows: Iterable[Row]) -> list[Row]:
    totals: Counter[str] = Counter()
    for count, name in rows:
        totals[name] += count
    return [(count, name) for name, count in totals.most_common()]


def page(
    sessions: Sessions, name: str | None, prefixes: Sequence[str], relations: Sequence[str], most: int | None
) -> str:
    kind = KINDS.get(_checked(name, relations))
    with sessions.reading_one() as store:
        facts = SiteFacts(store, settled([store], prefixes))
        if kind is None:
            return overview_page(facts, most)
        return kind_page(facts, kind, list(_rows(facts, kind, relations)), most)


def _checked(name: str | None, relations: Sequence[str]) -> str:
    known = "" if name is None else values.choice(*KINDS)(name)
    if relations and known != "rel":
        raise UsageError("-relation is for the report rel")
    return known


def _rows(facts: SiteFacts, kind: Kind, relations: Sequence[str]) -> Iterable[Row]:
    return with_relation(kind.rows(facts), relations) if relations else kind.rows(facts)
