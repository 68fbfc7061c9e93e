"""Checks the database, each stored document, and the index against the documents. Changes nothing."""

from collections.abc import Iterator
from hashlib import sha256

from wfind_index.errors import StoreError
from wfind_index.store.contents import outline
from wfind_index.store.database import Store
from wfind_index.store.documents import Content
from wfind_index.store.profiles import profile_of
from wfind_index.store.tokens import CUT_MARK, tokenize
from wfind_index.text.folding import UNICODE_VERSION, flatten
from wfind_index.urls.files import display

_REMEDY = "`wfind-index reindex` rebuilds it"


def problems(store: Store) -> Iterator[str]:
    store.begin()
    damage = [message for (message,) in store.db.execute("PRAGMA integrity_check(10)") if message != "ok"]
    yield from (f"the database is damaged: {message}" for message in damage)
    if damage:
        return
    for table, count in store.db.execute('SELECT "table", count(*) FROM pragma_foreign_key_check GROUP BY 1'):
        yield f"{count} rows of the table {table} refer to something that is missing"
    store.db.execute(
        "CREATE VIRTUAL TABLE temp.expected USING fts5 (words, hyphenated, content = '', tokenize = 'ascii')"
    )
    store.db.execute(
        "CREATE VIRTUAL TABLE temp.expected_labels"
        " USING fts5 (title, headings, anchors, content = '', tokenize = 'ascii')"
    )
    for content_id, digest in store.db.execute(
        "SELECT contents.id, hash FROM contents LEFT JOIN originals ON originals.id = original_id ORDER BY 1"
    ).fetchall():
        if problem := _content_problem(store, content_id, digest):
            yield f"{_name(store, content_id)}: {problem}"
    yield from _index_problems(store)


def _content_problem(store: Store, content_id: int, digest: bytes | None) -> str:
    content = Content(store, content_id)
    try:
        tokens = tokenize(content.text, content.flat)
        store.db.execute("INSERT INTO expected (rowid, words, hyphenated) VALUES (?, ?, ?)", (content_id, *tokens[:2]))
        extracted = outline(store, content_id, content)._replace(links=content.links)
    except StoreError:
        return f"its text is damaged or missing; {_REMEDY}"
    profile = profile_of(extracted, content.flat, " ".join(tokens.terms))
    store.db.execute(
        "INSERT INTO expected_labels (rowid, title, headings, anchors) VALUES (?, ?, ?, ?)",
        (content_id, *profile.labels),
    )
    try:
        original = content.original()
    except StoreError:
        original = b""
    if original is not None and sha256(original).digest() != digest:
        return "its original bytes are damaged; remove it and crawl again"
    if flatten(content.text) != content.flat:
        return f"its text was folded by other rules; {_REMEDY}"
    select = "SELECT link_share, sketch, symbols FROM profiles WHERE content_id = ?"
    stored = store.db.execute(select, (content_id,)).fetchone()
    return "" if stored == profile[1:] else f"what ranking knows of it is wrong or missing; {_REMEDY}"


def _name(store: Store, content_id: int) -> str:
    url = store.value(
        "SELECT url FROM urls WHERE id IN (SELECT url_id FROM documents WHERE content_id = ?1"
        " UNION SELECT url_id FROM versions WHERE content_id = ?1)",
        content_id,
    )
    return display(url) if url else f"content {content_id}"


def _disagreements(store: Store, stored_table: str, fresh_table: str) -> int:
    """Each word's count, and a sum over its documents and positions, in an index and in one made afresh."""
    for name, table in (("stored", f"main, {stored_table}"), ("fresh", f"temp, {fresh_table}")):
        store.db.execute(f"DROP TABLE IF EXISTS temp.{name}_words")
        store.db.execute(f"DROP TABLE IF EXISTS temp.{name}")
        store.db.execute(f"CREATE VIRTUAL TABLE temp.{name}_words USING fts5vocab ({table}, instance)")
        store.db.execute(
            f"CREATE TEMP TABLE {name} AS SELECT term, count(*), total(doc * (offset + 1))"
            f" FROM {name}_words GROUP BY term"
        )
    wrong: int = store.value(
        "SELECT count(DISTINCT term) FROM (SELECT * FROM (SELECT * FROM stored EXCEPT SELECT * FROM fresh)"
        " UNION ALL SELECT * FROM (SELECT * FROM fresh EXCEPT SELECT * FROM stored))"
    )
    return wrong


def _index_problems(store: Store) -> Iterator[str]:
    if wrong := _disagreements(store, "labels", "expected_labels"):
        yield f"the index of titles, headings and ids disagrees with the documents on {wrong} words; {_REMEDY}"
    if wrong := _disagreements(store, "postings", "expected"):
        made_with = store.meta("unicode")
        why = f" (it was made with Unicode {made_with}, this Python has {UNICODE_VERSION})" * (
            made_with != UNICODE_VERSION
        )
        yield f"the index disagrees with the documents on {wrong} words{why}; {_REMEDY}"
    unlisted = "SELECT count(*) FROM fresh WHERE term NOT IN (SELECT term FROM terms) AND NOT instr(term, ?)"
    if missing := store.value(unlisted, CUT_MARK):
        yield f"the vocabulary lacks {missing} words; {_REMEDY}"
