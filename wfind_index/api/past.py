"""Reading an index as it was, and saying where its history falls short."""

import warnings
from collections.abc import Sequence
from datetime import date, datetime

from wfind_index.errors import HistoryWarning
from wfind_index.language.times import parse_moment
from wfind_index.store import past
from wfind_index.store.database import Store
from wfind_index.urls.files import display

Moment = str | date | datetime  # text as on the command line: a date, a date and time, or an age such as "5d"


def timestamp(moment: Moment, whole_days: bool = False) -> float:
    return moment.timestamp() if isinstance(moment, datetime) else parse_moment(str(moment), whole_days)


def local_time(when: float) -> str:
    return datetime.fromtimestamp(when).strftime("%Y-%m-%d %H:%M:%S")


def warn(message: str) -> None:
    warnings.warn(message, HistoryWarning, stacklevel=2)


class Past:
    def __init__(self, asof: Moment, prefixes: Sequence[str]) -> None:
        self.when, self._prefixes = timestamp(asof, whole_days=True), prefixes

    def enter(self, stores: Sequence[Store]) -> None:
        pruned = [url for store in stores for url in past.pruned_at(store, self.when, self._prefixes)]
        beginning = min((first for store in stores if (first := past.beginning(store)) is not None), default=self.when)
        if pruned:
            others = f" and {len(pruned) - 1:,} more" if len(pruned) > 1 else ""
            warn(f"the history does not reach that far for {display(pruned[0])}{others}: -keep sets how much is kept")
        elif self.when < beginning:
            warn(f"the history does not reach that far: this index begins at {local_time(beginning)}")
        for store in stores:
            past.look_back(store, self.when)
