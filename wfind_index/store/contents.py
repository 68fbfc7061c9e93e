"""Adding and dropping contents, with their originals, postings, labels and terms."""

from wfind_index.extract.model import Extracted
from wfind_index.store import vocabulary
from wfind_index.store.database import Store
from wfind_index.store.documents import Content
from wfind_index.store.prepared import Original, Prepared, Summary
from wfind_index.store.profiles import labels_of
from wfind_index.store.tokens import tokenize

_INSERT = (
    f"INSERT INTO contents (key, original_id, {', '.join(Summary._fields)}) VALUES (?, ?{', ?' * len(Summary._fields)})"
)


def add(store: Store, prepared: Prepared) -> int:
    """The id of this content, which is stored unless it is there already."""
    store.begin()
    content_id: int | None = store.value("SELECT id FROM contents WHERE key = ?", prepared.key)
    if content_id is not None:
        return content_id
    original_id = _add_original(store, prepared.original) if prepared.original else None
    content_id = store.write(_INSERT, prepared.key, original_id, *prepared.summary).lastrowid
    assert content_id is not None
    store.write("INSERT INTO texts VALUES (?, ?, ?, ?, ?)", content_id, *prepared.texts)
    store.write("INSERT INTO postings (rowid, words, hyphenated) VALUES (?, ?, ?)", content_id, *prepared.postings)
    labels, *facts = prepared.profile
    store.write("INSERT INTO labels (rowid, title, headings, anchors) VALUES (?, ?, ?, ?)", content_id, *labels)
    store.write("INSERT INTO profiles VALUES (?, ?, ?, ?)", content_id, *facts)
    vocabulary.add(store, prepared.terms.split())
    return content_id


def _add_original(store: Store, original: Original) -> int | None:
    known: int | None = store.value("SELECT id FROM originals WHERE hash = ?", original.hash)
    return known or store.write("INSERT INTO originals (hash, size, data) VALUES (?, ?, ?)", *original).lastrowid


def in_use(store: Store, content_id: int) -> bool:
    return bool(
        store.value("SELECT 1 FROM documents WHERE content_id = ?", content_id)
        or store.value("SELECT 1 FROM versions WHERE content_id = ?", content_id)
    )


def release(store: Store, content_id: int) -> None:
    """Drop a content, unless a document or an earlier version still has it."""
    store.begin()
    if in_use(store, content_id) or not store.value("SELECT 1 FROM contents WHERE id = ?", content_id):
        return
    content = Content(store, content_id)
    tokens = tokenize(content.text, content.flat)  # a contentless table must be told what it is to forget
    store.write(
        "INSERT INTO postings (postings, rowid, words, hyphenated) VALUES ('delete', ?, ?, ?)",
        content_id, tokens.words, tokens.hyphenated,
    )  # fmt: skip
    store.write(
        "INSERT INTO labels (labels, rowid, title, headings, anchors) VALUES ('delete', ?, ?, ?, ?)",
        content_id, *labels_of(outline(store, content_id, content)),
    )  # fmt: skip
    drop_rows(store, content_id)


def outline(store: Store, content_id: int, content: Content) -> Extracted:
    """As much of what was extracted as its labels are made from."""
    title = store.value("SELECT title FROM contents WHERE id = ?", content_id)
    return Extracted("", 0, content.text, title, **content.details._asdict())


def drop_rows(store: Store, content_id: int) -> None:
    original_id = store.value("SELECT original_id FROM contents WHERE id = ?", content_id)
    store.write("DELETE FROM profiles WHERE content_id = ?", content_id)
    store.write("DELETE FROM texts WHERE content_id = ?", content_id)
    store.write("DELETE FROM contents WHERE id = ?", content_id)
    if not store.value("SELECT 1 FROM contents WHERE original_id = ?", original_id):
        store.write("DELETE FROM originals WHERE id = ?", original_id)
