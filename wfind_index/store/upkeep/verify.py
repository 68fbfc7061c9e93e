"""Checks the database, each stored document, and the index against the documents. Changes nothing."""

from collections.abc import Callable, Iterator
from hashlib import sha256

from wfind_index.errors import StoreError
from wfind_index.store.content import derived
from wfind_index.store.content.texts import Content
from wfind_index.store.database import Store
from wfind_index.text.folding import flatten
from wfind_index.urls.files import display

_REMEDY = "`wfind-index reindex` rebuilds it"


def problems(store: Store, watch: Callable[[int, int, str], None] | None = None) -> Iterator[str]:
    """`watch` is told how many contents are done, of how many, and the latest."""
    store.begin()
    damage = [message for (message,) in store.db.execute("PRAGMA integrity_check(10)") if _is_damage(message)]
    yield from (f"the database is damaged: {message}" for message in damage)
    if damage:
        return
    for name, count in store.db.execute('SELECT "table", count(*) FROM pragma_foreign_key_check GROUP BY 1'):
        yield f"{count} rows of the table {name} refer to something that is missing"
    for table in derived.TABLES:
        table.start_check(store)
    stored = store.db.execute(
        "SELECT contents.id, hash FROM contents LEFT JOIN originals ON originals.id = original_id ORDER BY 1"
    ).fetchall()
    for done, (content_id, digest) in enumerate(stored, 1):
        if watch:
            watch(done, len(stored), _name(store, content_id))
        if problem := _content_problem(store, content_id, digest):
            yield f"{_name(store, content_id)}: {problem}"
    for table in derived.TABLES:
        if problem := table.finish_check(store):
            yield f"{problem}; {_REMEDY}"


def _is_damage(message: str) -> bool:
    """SQLite 3.44 cannot check an FTS5 table over a read-only connection, and says so. They are checked below."""
    return message != "ok" and not message.startswith("unable to validate the inverted index")


def _content_problem(store: Store, content_id: int, digest: bytes | None) -> str:
    content = Content(store, content_id)
    try:
        analysis = derived.Analysis.of_stored(content)
    except StoreError:
        return f"its text is damaged or missing; {_REMEDY}"
    wrong = [
        table
        for table in derived.TABLES
        if table.row_of and not table.check_row(store, content_id, table.row_of(analysis))
    ]
    try:
        original = content.original()
    except StoreError:
        original = b""
    if original is not None and sha256(original).digest() != digest:
        return "its original bytes are damaged; remove it and crawl again"
    if flatten(content.text) != content.flat:
        return f"its text was folded by other rules; {_REMEDY}"
    return f"{wrong[0].title} is wrong or missing; {_REMEDY}" if wrong else ""


def _name(store: Store, content_id: int) -> str:
    url = store.value(
        "SELECT url FROM urls WHERE id IN (SELECT url_id FROM documents WHERE content_id = ?1"
        " UNION SELECT url_id FROM versions WHERE content_id = ?1)",
        content_id,
    )
    return display(url) if url else f"content {content_id}"
