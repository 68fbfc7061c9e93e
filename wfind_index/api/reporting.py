"""Reports on the sites in an index."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wfind_index.api.session import Sessions
from wfind_index.arguments import values
from wfind_index.errors import UsageError
from wfind_index.store.surveys import Row, Survey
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
    rows = Sessions(sessions.folder).stream(
        lambda stores: islice(_rows(Survey(stores[0], prefixes), kind, relations), most)
    )
    return Report(name, kind.columns, rows)


def page(
    sessions: Sessions, name: str | None, prefixes: Sequence[str], relations: Sequence[str], most: int | None
) -> str:
    kind = KINDS.get(_checked(name, relations))
    with sessions.reading_one() as store:
        survey = Survey(store, prefixes)
        if kind is None:
            return overview_page(survey, most)
        return kind_page(survey, kind, list(_rows(survey, kind, relations)), most)


def _checked(name: str | None, relations: Sequence[str]) -> str:
    known = "" if name is None else values.choice(*KINDS)(name)
    if relations and known != "rel":
        raise UsageError("-relation is for the report rel")
    return known


def _rows(survey: Survey, kind: Kind, relations: Sequence[str]) -> Iterable[Row]:
    return with_relation(kind.rows(survey), relations) if relations else kind.rows(survey)
