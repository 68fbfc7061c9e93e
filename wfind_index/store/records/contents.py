"""Adding and dropping contents, with their originals, texts and derived rows."""

from wfind_index.store.content import derived, originals
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.database import Store


def add(store: Store, prepared: Prepared) -> int:
    """The id of this content, which is stored unless it is there already."""
    store.begin()
    content_id: int | None = store.value("SELECT id FROM contents WHERE key = ?", prepared.key)
    if content_id is not None:
        if prepared.original and store.value("SELECT original_id IS NULL FROM contents WHERE id = ?", content_id):
            restored = originals.add(store, prepared.original)  # it was dropped for the sake of a member
            store.write("UPDATE contents SET original_id = ? WHERE id = ?", restored, content_id)
        return content_id
    original_id = originals.add(store, prepared.original) if prepared.original else None
    content_id = store.insert("contents", key=prepared.key, original_id=original_id, **prepared.summary._asdict())
    store.insert("texts", content_id=content_id, **prepared.texts._asdict())
    for table in derived.TABLES:
        if table.name in prepared.rows:
            table.add(store, content_id, prepared.rows[table.name])
    return content_id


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
    derived.remove(store, content_id)
    drop_rows(store, content_id)


def drop_rows(store: Store, content_id: int) -> None:
    """For a content that has no derived rows left."""
    original_id = store.value("SELECT original_id FROM contents WHERE id = ?", content_id)
    store.write("DELETE FROM texts WHERE content_id = ?", content_id)
    store.write("DELETE FROM contents WHERE id = ?", content_id)
    originals.release(store, original_id)


def title(store: Store, content_id: int) -> str:
    return str(store.value("SELECT title FROM contents WHERE id = ?", content_id))
