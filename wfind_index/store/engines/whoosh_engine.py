"""The same postings as a standard Whoosh index, in a folder beside the database.

The store is the truth and Whoosh follows it. Whoosh's files hold pickles, so nothing opens them unless asked to.
"""

import os
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from whoosh import analysis, fields, index

from wfind_index.config.folder import make_private
from wfind_index.errors import StoreError
from wfind_index.store.base.lock import setting_up
from wfind_index.store.content.texts import Content
from wfind_index.store.content.tokens import Words, tokenize
from wfind_index.store.database import Store

_FIELDS = ("words", "hyphenated")
_BATCH_WORDS = 3_000_000  # between commits, which is what a kill can cost

Positions = dict[int, list[int]]  # by Whoosh's document number, ascending


def whoosh_folder(store: Store) -> str:
    """Named for the store, so that one left by another database is never taken for ours."""
    return os.path.join(store.folder, f"whoosh-{store.meta('id')}")


def catch_up(store: Store) -> Any:
    """The Whoosh index, after adding what it lacks. A writer also takes out what the store has dropped."""
    folder = whoosh_folder(store)
    make_private(folder)
    with setting_up(folder):
        whoosh = index.open_dir(folder) if index.exists_in(folder) else index.create_in(folder, _schema())
        with whoosh.reader() as reader:
            present = set(_content_ids(reader).values())
        wanted = dict(store.db.execute("SELECT id, words FROM contents WHERE words"))
        missing = sorted(wanted.keys() - present, reverse=True)
        dropped = present - wanted.keys() if store.mode == "write" else set()
        while missing or dropped:
            with whoosh.writer(limitmb=128) as writer:
                while dropped:
                    writer.delete_by_term("id", str(dropped.pop()))
                words = 0
                while missing and words < _BATCH_WORDS:
                    content_id = missing.pop()
                    content = Content(store, content_id)
                    tokens = tokenize(content.text, content.flat)
                    writer.add_document(id=str(content_id), words=tokens.words, hyphenated=tokens.hyphenated)
                    words += wanted[content_id]
    return whoosh


def _schema() -> Any:
    columns = {name: fields.TEXT(analyzer=analysis.RegexTokenizer("[^ ]+")) for name in _FIELDS}
    return fields.Schema(id=fields.ID(stored=True, unique=True), **columns)


def _content_ids(reader: Any) -> dict[int, int]:
    return {number: int(stored["id"]) for number, stored in reader.iter_docs()}


class WhooshEngine:
    def __init__(self, store: Store) -> None:
        try:
            self._reader = catch_up(store).reader()
            self._content_ids = _content_ids(self._reader)
        except (StoreError, OSError):
            raise
        except Exception as error:  # Whoosh has no error of its own for damaged files
            raise StoreError(
                f"the Whoosh index {whoosh_folder(store)} is damaged ({error!r}); delete that folder and it is rebuilt"
            ) from error
        self._positions: dict[tuple[str, str], Positions] = {}

    def phrases(self, alternatives: Sequence[Words]) -> set[int]:
        numbers: set[int] = set()
        for field in _FIELDS:
            for words in alternatives:
                if len(words) > 1:
                    numbers.update(self._phrase_starts(field, words))
                    continue
                for term in self._terms(field, words[0]):
                    numbers.update(self._reader.postings(field, term).all_ids())
        return {self._content_ids[number] for number in numbers}

    def near(self, alternatives: Sequence[Sequence[Words]], gap: int) -> set[int]:
        numbers = set()
        for field in _FIELDS:
            for phrases in alternatives:
                starts = [self._phrase_starts(field, words) for words in phrases]
                reaches = [len(words) + gap for words in phrases]
                for number in set(starts[0]).intersection(*starts[1:]):
                    if _close_together([some[number] for some in starts], reaches):
                        numbers.add(number)
        return {self._content_ids[number] for number in numbers}

    def _terms(self, field: str, word: str) -> list[Any]:
        if word.endswith("*"):
            return list(self._reader.expand_prefix(field, word[:-1]))
        return [word] if (field, word) in self._reader else []

    def _word_positions(self, field: str, word: str) -> Positions:
        if (field, word) not in self._positions:
            found: Positions = {}
            for term in self._terms(field, word):
                for number, positions in self._reader.postings(field, term).items_as("positions"):
                    found.setdefault(number, []).extend(positions)
            self._positions[field, word] = found
        return self._positions[field, word]

    def _phrase_starts(self, field: str, words: Words) -> Positions:
        first, *rest = (self._word_positions(field, word) for word in words)
        found = {}
        for number in set(first).intersection(*rest):
            starts = set(first[number])
            for offset, later in enumerate(rest, 1):
                starts.intersection_update(position - offset for position in later[number])
            if starts:
                found[number] = sorted(starts)
        return found


def _close_together(starts: list[list[int]], reaches: list[int]) -> bool:
    def reaches_back(some: list[int], last: int, reach: int) -> bool:
        place = bisect_left(some, last - reach)
        return place < len(some) and some[place] <= last

    return any(
        all(reaches_back(some, last, reach) for some, reach in zip(starts, reaches, strict=True))
        for candidates in starts
        for last in candidates
    )
