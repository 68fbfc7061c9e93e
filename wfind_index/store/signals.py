"""What ranking reads from the index."""

from collections.abc import Collection, Sequence
from itertools import repeat
from math import log
from typing import NamedTuple

from wfind_index.store.content.profiles import as_labelled
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import Words, fts5_phrase
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.records.prefixes import condition

IDS_PER_INDEX = 1 << 40  # a search of several indexes gives each a range of content ids

_K1 = 1.2  # fixed in FTS5
_MOST_DENSITY = 1000.0
_MOST_SYMBOLS = 8
_FEW = 8  # contents, to each of which FTS5 can skip sooner than it reads all that match
_AMONG = "IN (SELECT value FROM json_each(?))"


class Entry(NamedTuple):
    """A current document, at a fraction of the cost of its Record."""

    url: str
    url_id: int
    content_id: int  # plus the `base` of its index
    link_share: int
    words: int
    title_key: int


class Identity(NamedTuple):
    """What tells whether two contents are copies."""

    type: str
    title: str
    canonical: str
    sketch: bytes


def entries(
    store: Store, content_ids: Collection[int] | None, prefixes: Sequence[str], types: Sequence[str], base: int
) -> list[Entry]:
    """Those with the given contents, or all."""
    where, parameters = _conditions(content_ids, prefixes, types)
    select = (
        f"SELECT url, url_id, content_id + {base}, link_share, words, title_key"
        f" FROM documents JOIN profiles USING (content_id) JOIN urls ON urls.id = url_id WHERE {where}"
    )
    return list(map(tuple.__new__, repeat(Entry), store.db.execute(select, parameters)))  # spares a call for each


def current(
    store: Store, content_ids: Collection[int] | None, prefixes: Sequence[str], types: Sequence[str]
) -> set[int]:
    """The contents that `entries` would give, at a tenth of the cost."""
    where, parameters = _conditions(content_ids, prefixes, types)
    tables = "documents JOIN urls ON urls.id = url_id" if prefixes else "documents"
    ids = store.value(f"SELECT group_concat(content_id) FROM {tables} WHERE {where}", *parameters)
    return set(map(int, ids.split(","))) if ids else set()


def former(store: Store) -> set[int]:
    """The contents that only earlier versions have."""
    select = "SELECT content_id FROM versions WHERE content_id NOT IN (SELECT content_id FROM documents)"
    return {content_id for (content_id,) in store.db.execute(select)}


def _conditions(
    content_ids: Collection[int] | None, prefixes: Sequence[str], types: Sequence[str]
) -> tuple[str, list[str]]:
    under, parameters = condition("url" if content_ids is None else "+url", prefixes)
    conditions = [under]
    if content_ids is not None:
        conditions.append(f"content_id {_AMONG}")
        parameters.append(str(sorted(content_ids)))
    if types:
        conditions.append(f"(SELECT type FROM contents WHERE id = content_id) IN ({', '.join('?' * len(types))})")
        parameters += types
    return " AND ".join(conditions), parameters


def document(store: Store, url_id: int) -> Document:
    row = store.db.execute(
        f"SELECT {', '.join(Record._fields)} FROM documents JOIN urls ON urls.id = url_id"
        " JOIN contents ON contents.id = content_id WHERE url_id = ?",
        (url_id,),
    ).fetchone()
    return Document(store, Record._make(row))


def sizes_by_language(store: Store) -> dict[str, tuple[int, float]]:
    """The number of contents that declare each, and of their words."""
    rows = store.db.execute("SELECT language, count(*), total(words) FROM profiles GROUP BY language")
    return {language: (count, words) for language, count, words in rows}


def in_language(store: Store, language: str) -> set[int]:
    return {one for (one,) in store.db.execute("SELECT content_id FROM profiles WHERE language = ?", (language,))}


def having(store: Store, phrase: Words, among: Collection[int]) -> list[int]:
    """Those of a few contents that hold a phrase."""
    select = f"SELECT rowid FROM postings WHERE postings MATCH ? AND {'+' if len(among) > _FEW else ''}rowid {_AMONG}"
    return [one for (one,) in store.db.execute(select, (fts5_phrase(phrase), str(sorted(among))))]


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
    """Contents that have any of the phrases in a column of `labels`, or in one of `{several columns}`."""
    query = " OR ".join(map(fts5_phrase, filter(None, map(as_labelled, alternatives))))
    ids = query and store.value("SELECT group_concat(rowid) FROM labels WHERE labels MATCH ?", f"{column}: ({query})")
    return set(map(int, ids.split(","))) if ids else set()


def with_symbols(store: Store, runs: Sequence[bytes], among: Collection[int] | None) -> set[int]:
    """Contents that may hold all these runs of punctuation, by themselves or within longer ones."""
    longest = sorted(runs, key=len)[-_MOST_SYMBOLS:]
    select = "SELECT content_id FROM profiles WHERE " + " AND ".join(["instr(symbols, ?)"] * len(longest))
    if among is None:
        rows = store.db.execute(select, longest)
    else:
        rows = store.db.execute(f"{select} AND content_id {_AMONG}", (*longest, str(sorted(among))))
    return {content_id for (content_id,) in rows}


def identities(store: Store, content_ids: Collection[int]) -> dict[int, Identity]:
    rows = store.db.execute(
        "SELECT content_id, type, title, canonical, sketch"
        f" FROM profiles JOIN contents ON id = content_id WHERE content_id {_AMONG}",
        (str(sorted(content_ids)),),
    )
    return {content_id: Identity(*fields) for content_id, *fields in rows}


def links_among(store: Store, url_ids: Collection[int]) -> list[tuple[int, int]]:
    return store.db.execute(
        f"SELECT DISTINCT source_id, target_id FROM edges WHERE source_id {_AMONG} AND target_id {_AMONG}"
        " AND source_id != target_id",
        (str(list(url_ids)),) * 2,
    ).fetchall()
