"""The vectors of passages. Passages with the same text share one, under a hash of that text."""

import os
from collections.abc import Iterable, Iterator
from struct import Struct
from typing import NamedTuple

from wfind_index.store.base.connection import Connection

PASSAGE = Struct("<qq")  # its start, and the key of its vector


class ModelUsed(NamedTuple):
    name: str  # on Hugging Face, or the path of a folder
    fingerprint: str


def model_used(store: Connection) -> ModelUsed | None:
    name = store.meta("model")
    return ModelUsed(name, store.meta("model fingerprint")) if name else None


def use_model(store: Connection, model: ModelUsed | None) -> None:
    """Vectors of two models cannot be compared, so those of any other go."""
    before = model_used(store)
    if not (before and model and before.fingerprint == model.fingerprint):
        store.write("DELETE FROM embedded")
        store.write("DELETE FROM vectors")
        _note_change(store)
    store.set_meta("model", model.name if model else "")
    store.set_meta("model fingerprint", model.fingerprint if model else "")


def copy(source: Connection, target: Connection) -> bool:
    """False if the source has vectors and the target is left without a model.

    Only an empty target takes the source's model: its own documents could mean hours of work.
    """
    theirs, ours = model_used(source), model_used(target)
    if theirs and not ours and not target.value("SELECT 1 FROM documents"):
        use_model(target, ours := theirs)
        note_tokens_read(target, tokens_read(source) or 0)
    if theirs and ours and theirs.fingerprint == ours.fingerprint:
        for key, vector in every_vector(source):
            add(target, key, vector)
    return bool(ours or not theirs)


def waiting(store: Connection, renewing: bool = False) -> list[int]:
    """The contents of current documents whose passages have no vectors yet; if `renewing`, the others too.

    They are today's even in a look at the past, since those are all that `embed` reads.
    """
    rows = store.db.execute(
        "SELECT id FROM contents WHERE readable AND id IN (SELECT content_id FROM main.documents)"
        " AND (? OR id NOT IN (SELECT content_id FROM embedded)) ORDER BY id",
        (renewing,),
    )
    return [content_id for (content_id,) in rows]


def tokens_read(store: Connection) -> int | None:
    """Of each passage, in the last whole run of `embed`."""
    return store.meta("model tokens") or None


def note_tokens_read(store: Connection, tokens: int) -> None:
    store.set_meta("model tokens", tokens)


def has(store: Connection, key: int) -> bool:
    return bool(store.value("SELECT 1 FROM vectors WHERE key = ?", key))


def add(store: Connection, key: int, vector: bytes) -> None:
    store.write("INSERT OR IGNORE INTO vectors VALUES (?, ?)", key, vector)


def complete(store: Connection, content_id: int, passages: Iterable[tuple[int, int]]) -> None:
    packed = b"".join(PASSAGE.pack(*passage) for passage in passages)
    store.write("INSERT OR REPLACE INTO embedded VALUES (?, ?)", content_id, packed)
    _note_change(store)


def drop_unused(store: Connection) -> None:
    used = {key for _, passages in embedded(store) for _, key in PASSAGE.iter_unpack(passages)}
    unused = [row for row in store.db.execute("SELECT key FROM vectors") if row[0] not in used]
    store.begin()
    store.db.executemany("DELETE FROM vectors WHERE key = ?", unused)


def embedded(store: Connection) -> Iterator[tuple[int, bytes]]:
    return store.db.execute("SELECT content_id, passages FROM embedded ORDER BY content_id")


def every_vector(store: Connection) -> Iterator[tuple[int, bytes]]:
    return store.db.execute("SELECT key, vector FROM vectors ORDER BY key")


def edition(store: Connection) -> str:
    """Changes whenever a reader's copy of the vectors would lack something."""
    return str(store.meta("vectors"))


def _note_change(store: Connection) -> None:
    store.set_meta("vectors", os.urandom(8).hex())
