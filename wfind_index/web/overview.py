"""What the overview tells of each index."""

from typing import NamedTuple

from wfind_index import Failure, Index, Run, Stats
from wfind_index.api.catalog import Catalog
from wfind_index.web.choices import Choice, site_choices, source_choices
from wfind_index.web.searching import served_index

MOST_FAILURES = 100
MOST_CHANGES = 100
MOST_RUNS = 5


class Overview(NamedTuple):
    stats: Stats
    catalog: Catalog
    failure_count: int
    failures: list[Failure]
    runs: list[Run]

    @property
    def unnamed(self) -> list[Choice]:
        return site_choices(self.catalog.unnamed)


def overviews() -> list[Overview]:
    return list(map(_overview, served_index().each()))


def source_values() -> dict[str, str]:
    """What the search page's filter takes for each source, by its label. Another index may hold a namesake."""
    return {choice.label: choice.value for choice in source_choices(served_index().catalog())}


def _overview(index: Index) -> Overview:
    failures = index.failures()
    runs = index.runs(max=MOST_RUNS, max_changes=MOST_CHANGES)
    return Overview(index.stats(), index.catalog(), len(failures), failures[:MOST_FAILURES], runs)
