"""Reading an index as it was, and saying where its history falls short."""

import warnings
from collections.abc import Callable, Sequence
from datetime import date, datetime

from wfind_index.errors import HistoryWarning
from wfind_index.language.times import parse_moment
from wfind_index.store.database import Store
from wfind_index.store.history import past
from wfind_index.store.records.prefixes import settled
from wfind_index.urls.files import display
from wfind_index.urls.prefixes import holds

Moment = str | date | datetime  # text as on the command line: a date, a date and time, or an age such as "5d"


def timestamp(moment: Moment, whole_days: bool = False) -> float:
    return moment.timestamp() if isinstance(moment, datetime) else parse_moment(str(moment), whole_days)


def local_time(when: float) -> str:
    return datetime.fromtimestamp(when).strftime("%Y-%m-%d %H:%M:%S")


def warn(message: str) -> None:
    warnings.warn(message, HistoryWarning, stacklevel=2)


def shortfall(stores: Sequence[Store], when: float, wanted: Callable[[str], bool]) -> str:
    """Why the documents with the wanted URLs cannot be seen as they were then; empty if they can."""
    if pruned := [url for store in stores for url in past.pruned_at(store, when) if wanted(url)]:
        others = f" and {len(pruned) - 1:,} more" if len(pruned) > 1 else ""
        return f"the history does not reach that far for {display(pruned[0])}{others}; -keep sets how much is kept"
    beginning = min((first for store in stores if (first := past.beginning(store)) is not None), default=when)
    return f"the history does not reach that far: it begins at {local_time(beginning)}" if when < beginning else ""


class Past:
    def __init__(self, asof: Moment, prefixes: Sequence[str] | None) -> None:
        self._when, self._prefixes = timestamp(asof, whole_days=True), prefixes

    def enter(self, stores: Sequence[Store]) -> None:
        for store in stores:
            past.look_back(store, self._when)
        if self._prefixes is not None:
            prefixes = settled(stores, self._prefixes)
            if message := shortfall(stores, self._when, lambda url: holds(prefixes, url)):
                warn(message)
