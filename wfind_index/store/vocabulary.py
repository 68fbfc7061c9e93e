"""Every word that has been indexed, for globs, soundex and edit distance to expand over.

A word stays after its last document has gone, until `reindex`: expanding to it costs a little and finds nothing.
"""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from wfind_index.store.connection import Connection

_MOST_REMEMBERED = 400_000


def add(store: Connection, terms: Iterable[str]) -> None:
    from wfind_index.text.words import soundex

    store.begin()
    known: set[str] = store.caches.setdefault("terms", set())
    new = list(filterfalse(known.__contains__, terms))
    if not new:
        return
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    known.update(new[:_MOST_REMEMBERED])
    store.db.executemany("INSERT OR IGNORE INTO terms VALUES (?)", zip(new))
    sounds = [(code, term) for term in new if (code := soundex(term))]
    store.db.executemany("INSERT OR IGNORE INTO sounds VALUES (?, ?)", sounds)


def globbed(store: Connection, pattern: str, most: int) -> list[str]:
    """Words that match a pattern of letters, `*` and `?`; the shortest first."""
    prefix = pattern.replace("?", "*").partition("*")[0]
    rows = store.db.execute(
        "SELECT term FROM terms WHERE term >= ? AND term < ? AND term GLOB ? ORDER BY length(term) LIMIT ?",
        (prefix, prefix + "\U0010ffff", pattern, most),
    )
    return [term for (term,) in rows]


def sounding(store: Connection, code: str) -> list[str]:
    return [term for (term,) in store.db.execute("SELECT term FROM sounds WHERE code = ?", (code,))]


def of_length(store: Connection, shortest: int, longest: int, holding: Sequence[str] = ()) -> list[str]:
    """Words within the lengths that hold at least one of the given pieces, if any are given."""
    pieces = " OR ".join(["instr(term, ?)"] * len(holding)) or "1"
    joined = store.value(
        f"SELECT group_concat(term, ' ') FROM terms WHERE length(term) BETWEEN ? AND ? AND ({pieces})",
        shortest, longest, *holding,
    )  # fmt: skip
    return joined.split(" ") if joined else []


def with_long_words(store: Connection) -> set[int]:
    """Contents that hold a word too long for the vocabulary."""
    return {content_id for (content_id,) in store.db.execute("SELECT id FROM contents WHERE long_words")}


def clear(store: Connection) -> None:
    store.write("DELETE FROM terms")
    store.write("DELETE FROM sounds")
    store.caches.pop("terms", None)


def drop_unused(store: Connection) -> None:
    store.write("CREATE VIRTUAL TABLE IF NOT EXISTS temp.indexed USING fts5vocab (main, postings, row)")
    store.write("DELETE FROM terms WHERE term NOT IN (SELECT term FROM temp.indexed)")
    store.write("DELETE FROM sounds WHERE term NOT IN (SELECT term FROM terms)")
    store.caches.pop("terms", None)
