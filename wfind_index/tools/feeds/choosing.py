"""Which entries are written, and in what order."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.query.evaluate import Evaluator
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.text.folding import flatten
from wfind_index.tools.feeds.cleaning import headline
from wfind_index.tools.feeds.command import EXPIRED, REVERSE, SORT
from wfind_index.tools.feeds.dates import DAY
from wfind_index.tools.feeds.entry_pages import StoredEntry
from wfind_index.tools.feeds.model import Entry

_UNRANKED = 999
_DAYS_PER_RANK = 40


class Choice(NamedTuple):
    entries: list[StoredEntry]
    expired: int
    undecided: int


def choose(
    store: Store, sources: Sequence[Sequence[StoredEntry]], categories: Sequence[str], section: Section, now: float
) -> Choice:
    settings = section.settings
    merged = _merged(sources)
    current = [one for one in merged if settings[EXPIRED] or not _has_expired(one.entry, now)]
    evaluator = Evaluator(section.expression, settings)
    # -url and -name test the entry's link, which says more than its address in the index.
    subjects = (Subject(one.entry.url, None, documents.find(store, one.address), True) for one in current)
    verdicts = list(map(evaluator.verdict, subjects))
    chosen = [one for one, verdict in zip(current, verdicts, strict=True) if evaluator.accepts(verdict)]
    key = _sort_key(settings[SORT] or ("date" if len(sources) > 1 else "source"), categories, now)
    chosen.sort(key=lambda one: key(one.entry))
    if settings[REVERSE]:
        chosen.reverse()
    return Choice(chosen[: settings[options.MAX]], len(merged) - len(current), verdicts.count("undecided"))


def _merged(sources: Sequence[Sequence[StoredEntry]]) -> list[StoredEntry]:
    """An entry that an earlier source has too, by link and title, is taken once."""
    merged: list[StoredEntry] = []
    for entries in sources:
        earlier = {(one.entry.url, one.entry.title) for one in merged if one.entry.url}
        merged += [one for one in entries if (one.entry.url, one.entry.title) not in earlier]
    return merged


def _has_expired(entry: Entry, now: float) -> bool:
    """A date without a time of day lasts to the end of that day."""
    return entry.expires is not None and now >= entry.expires + DAY * (entry.expires % DAY == 0)


def _sort_key(name: str, categories: Sequence[str], now: float) -> Callable[[Entry], Any]:
    ranks = {category.casefold(): rank for rank, category in reversed(list(enumerate(categories)))}

    def priority(entry: Entry) -> float:
        if entry.date is None:
            return math.inf
        days = max((now - entry.date) // DAY, 0)
        return ranks.get(entry.category.casefold(), _UNRANKED) + days / _DAYS_PER_RANK - max(2 - days, 0)

    keys: dict[str, Callable[[Entry], Any]] = {
        "source": lambda entry: 0,
        "date": lambda entry: math.inf if entry.date is None else -entry.date,
        "priority": priority,
        "title": lambda entry: _alphabetical(headline(entry)),
        "author": lambda entry: _alphabetical(entry.author),
        "category": lambda entry: _alphabetical(entry.category),
    }
    return keys[name]


def _alphabetical(text: str) -> tuple[bool, str]:
    return not text, flatten(text).casefold()
