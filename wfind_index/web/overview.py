"""What the overview tells of one index."""

from typing import NamedTuple

from wfind_index.store import activity
from wfind_index.store.database import Store
from wfind_index.store.statistics import Statistics, statistics, troubles
from wfind_index.web.holdings import Place, holdings

MOST_FAILURES = 100
MOST_CHANGES = 100
MOST_RUNS = 5


class Overview(NamedTuple):
    path: str
    figures: Statistics
    sites: list[Place]
    failure_count: int
    failures: list[tuple[str, str]]
    runs: list[activity.RunTotals]
    changes: list[activity.RecentChange]


def overview(store: Store) -> Overview:
    failures = troubles(store)
    return Overview(
        store.folder, statistics(store), holdings([store]).sites, len(failures), failures[:MOST_FAILURES],
        activity.recent_runs(store, MOST_RUNS), activity.recent_changes(store, MOST_CHANGES),
    )  # fmt: skip
