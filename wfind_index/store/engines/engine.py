"""The narrow interface to a positional index, and its default implementation on SQLite's FTS5."""

import warnings
from collections.abc import Sequence
from typing import Protocol

from wfind_index.errors import WfindWarning
from wfind_index.store.content.tokens import Words as Words
from wfind_index.store.database import Store


class Engine(Protocol):
    """Answers are content ids, and may include some that no current document has."""

    def phrases(self, alternatives: Sequence[Words]) -> set[int]:
        """Contents that hold any of the phrases."""

    def near(self, alternatives: Sequence[Sequence[Words]], gap: int) -> set[int]:
        """Contents that hold all the phrases of one alternative, in any order, with at most `gap` words between
        the end of each and the start of the last."""


class Fts5Engine:
    def __init__(self, store: Store) -> None:
        self._store = store

    def phrases(self, alternatives: Sequence[Words]) -> set[int]:
        return self._matching([fts5_phrase(words) for words in alternatives])

    def near(self, alternatives: Sequence[Sequence[Words]], gap: int) -> set[int]:
        gap = min(gap, 1 << 30)
        return self._matching([f"NEAR({' '.join(map(fts5_phrase, phrases))}, {gap})" for phrases in alternatives])

    def _matching(self, alternatives: list[str]) -> set[int]:
        found: set[int] = set()
        # An OR costs its number of operands for every row that it yields, so long ones go in parts.
        for first in range(0, len(alternatives), 16):
            query = " OR ".join(alternatives[first : first + 16])
            if ids := self._store.value("SELECT group_concat(rowid) FROM postings WHERE postings MATCH ?", query):
                found.update(map(int, ids.split(",")))
        return found


def fts5_phrase(words: Words) -> str:
    """Words hold only letters, digits and marks, so quotes around them are all it takes."""
    return " + ".join(f'"{word[:-1]}" *' if word.endswith("*") else f'"{word}"' for word in words)


def open_engine(store: Store, name: str) -> Engine:
    if name == "whoosh":
        from wfind_index.store.engines.whoosh_engine import WhooshEngine

        try:
            return WhooshEngine(store)
        except OSError as error:
            if store.mode != "read":
                raise
            message = f"the Whoosh index of {store.name} cannot be brought up to date ({error}); FTS5 answers instead"
            warnings.warn(message, WfindWarning, stacklevel=1)
    return Fts5Engine(store)
