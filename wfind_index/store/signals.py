"""What ranking reads from the index."""

from collections.abc import Collection, Iterator, Sequence
from itertools import repeat
from math import log
from typing import NamedTuple

from wfind_index.store.database import Store
from wfind_index.store.documents import Document, Record
from wfind_index.store.engine import Words, fts5_phrase

_K1 = 1.2  # fixed in FTS5
_MOST_DENSITY = 1000.0
_MOST_SYMBOLS = 8
_AMONG = "IN (SELECT value FROM json_each(?))"


class Entry(NamedTuple):
    """A current document, at a fraction of the cost of its Record."""

    url_id: int
    content_id: int
    link_share: int


def entries(
    store: Store, content_ids: Collection[int] | None, prefixes: Sequence[str] = (), types: Sequence[str] = ()
) -> list[Entry]:
    """Those with the given contents, or all."""
    conditions, parameters = ["1"], []
    if content_ids is not None:
        conditions.append(f"content_id {_AMONG}")
        parameters.append(str(sorted(content_ids)))
    if prefixes:
        under = " OR ".join(["url >= ? AND url < ?"] * len(prefixes))
        conditions.append(f"+url_id IN (SELECT id FROM urls WHERE {under})")
        parameters += [bound for prefix in prefixes for bound in (prefix, prefix + "\U0010ffff")]
    if types:
        conditions.append(f"(SELECT type FROM contents WHERE id = content_id) IN ({', '.join('?' * len(types))})")
        parameters += types
    select = "SELECT url_id, content_id, link_share FROM documents JOIN profiles USING (content_id) WHERE "
    rows = store.db.execute(select + " AND ".join(conditions), parameters)
    return list(map(tuple.__new__, repeat(Entry), rows))  # spares a Python call for each


def document(store: Store, url_id: int) -> Document:
    row = store.db.execute(
        f"SELECT {', '.join(Record._fields)} FROM documents JOIN urls ON urls.id = url_id"
        " JOIN contents ON contents.id = content_id WHERE url_id = ?",
        (url_id,),
    ).fetchone()
    return Document(store, Record._make(row))


def content_count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM profiles"))


def densities(store: Store, words: Words, among: Collection[int], holders: int, total: int) -> dict[int, float]:
    """For each content, how often it has the phrase, against BM25's measure of its length.

    Unlike scores, these can be added up over the forms of a word. FTS5 gives only the score, so its formula is undone
    here, which takes the number of contents that hold the phrase and the number of all.
    """
    weight = log((total - holders + 0.5) / (holders + 0.5))
    ceiling = (weight if weight > 0 else 1e-6) * (_K1 + 1)
    select = "SELECT rowid, -bm25(postings) FROM postings WHERE postings MATCH ?"
    if len(among) == holders:
        rows = store.db.execute(select, (fts5_phrase(words),))
    else:
        rows = store.db.execute(f"{select} AND +rowid {_AMONG}", (fts5_phrase(words), str(list(among))))
    most = ceiling * (1 - 1 / _MOST_DENSITY)
    return {content_id: score / (ceiling - score) if score < most else _MOST_DENSITY for content_id, score in rows}


def labelled(store: Store, column: str, alternatives: Sequence[Words]) -> set[int]:
    """Contents that have any of the phrases in a column of `labels`."""
    return _labelled(store, column, " OR ".join(map(fts5_phrase, alternatives)))


def labelled_near(store: Store, column: str, alternatives: Sequence[Sequence[Words]], gap: int) -> set[int]:
    groups = (f"NEAR({' '.join(map(fts5_phrase, phrases))}, {gap})" for phrases in alternatives)
    return _labelled(store, column, " OR ".join(groups))


def _labelled(store: Store, column: str, query: str) -> set[int]:
    ids = query and store.value("SELECT group_concat(rowid) FROM labels WHERE labels MATCH ?", f"{column}: ({query})")
    return set(map(int, ids.split(","))) if ids else set()


def packed_texts(store: Store, content_ids: Collection[int]) -> Iterator[tuple[int, bytes]]:
    """The flat text of each."""
    return store.db.execute(
        f"SELECT content_id, flat FROM texts WHERE content_id {_AMONG}", (str(sorted(content_ids)),)
    )


def with_symbols(store: Store, runs: Sequence[bytes], among: Collection[int] | None) -> set[int]:
    """Contents that may hold all these runs of punctuation, by themselves or within longer ones."""
    longest = sorted(runs, key=len)[-_MOST_SYMBOLS:]
    select = "SELECT content_id FROM profiles WHERE " + " AND ".join(["instr(symbols, ?)"] * len(longest))
    if among is None:
        rows = store.db.execute(select, longest)
    else:
        rows = store.db.execute(f"{select} AND content_id {_AMONG}", (*longest, str(sorted(among))))
    return {content_id for (content_id,) in rows}


def sketch(store: Store, content_id: int) -> bytes:
    return bytes(store.value("SELECT sketch FROM profiles WHERE content_id = ?", content_id))


def links_between(store: Store, source_ids: Sequence[int], target_ids: Sequence[int]) -> list[tuple[int, int]]:
    return store.db.execute(
        f"SELECT DISTINCT source_id, target_id FROM edges WHERE source_id {_AMONG} AND target_id {_AMONG}"
        " AND source_id != target_id",
        (str(list(source_ids)), str(list(target_ids))),
    ).fetchall()


def known_words(store: Store, words: Collection[str]) -> list[str]:
    rows = store.db.execute(f"SELECT term FROM terms WHERE term IN ({', '.join('?' * len(words))})", list(words))
    return [term for (term,) in rows]
