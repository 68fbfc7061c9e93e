"""Bytes as fetched. A mail box is stored in pieces, so that its versions share all the mails that stayed."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple
from zlib import crc32

from wfind_index.store.base.connection import Connection
from wfind_index.store.base.packing import pack, unpack

PIECE_BYTES = 256 << 10  # on average
_NEXT_MAIL = b"\nFrom "
_TELLING_BYTES = 256  # at the start of a mail


class Original(NamedTuple):
    hash: bytes
    size: int
    data: bytes  # packed; empty if it is in pieces
    pieces: Sequence["Original"] = ()

    def unpacked(self) -> bytes:
        return b"".join(unpack(piece.data) for piece in self.pieces or [self])


def packed(data: bytes, is_mail_box: bool = False) -> Original:
    if is_mail_box:
        return Original(sha256(data).digest(), len(data), b"", list(map(packed, _pieces_of(data))))
    return Original(sha256(data).digest(), len(data), pack(data))


def _pieces_of(box: bytes) -> Iterator[bytes]:
    """Each mail alone decides whether a piece ends after it, so adding or deleting one leaves the other pieces."""
    piece = mail = 0
    while end := box.find(_NEXT_MAIL, mail) + 1:
        if crc32(box[mail : min(end, mail + _TELLING_BYTES)]) % PIECE_BYTES < end - mail:
            yield box[piece:end]
            piece = end
        mail = end
    yield box[piece:]


def add(store: Connection, original: Original) -> int:
    """Its id. What is there already is not stored again."""
    if known := store.value("SELECT id FROM originals WHERE hash = ?", original.hash):
        return int(known)
    original_id = store.insert("originals", hash=original.hash, size=original.size, data=original.data)
    for place, piece in enumerate(original.pieces):
        piece_id = store.value("SELECT id FROM pieces WHERE hash = ?", piece.hash)
        piece_id = piece_id or store.insert("pieces", hash=piece.hash, data=piece.data)
        store.insert("original_pieces", original_id=original_id, place=place, piece_id=piece_id)
    return original_id


def read(store: Connection, original_id: int | None) -> bytes | None:
    data = store.value("SELECT data FROM originals WHERE id = ?", original_id)
    if data is None:
        return None
    if data:
        return unpack(data)
    pieces = store.db.execute(
        "SELECT data FROM original_pieces JOIN pieces ON pieces.id = piece_id WHERE original_id = ? ORDER BY place",
        (original_id,),
    )
    return b"".join(unpack(piece) for (piece,) in pieces)


def has_hash(store: Connection, original_id: int | None, digest: bytes) -> bool:
    return bool(store.value("SELECT 1 FROM originals WHERE id = ? AND hash = ?", original_id, digest))


def has_bytes(store: Connection, original_id: int | None, data: bytes) -> bool:
    return has_hash(store, original_id, sha256(data).digest())


def release(store: Connection, original_id: int | None) -> None:
    """Drop an original, with the pieces that no other has, unless a content still has it."""
    if store.value("SELECT 1 FROM contents WHERE original_id = ?", original_id):
        return
    store.write(
        "DELETE FROM pieces WHERE id IN (SELECT piece_id FROM original_pieces WHERE original_id = ?1)"
        " AND NOT EXISTS (SELECT 1 FROM original_pieces WHERE piece_id = pieces.id AND original_id != ?1)",
        original_id,
    )
    store.write("DELETE FROM original_pieces WHERE original_id = ?", original_id)
    store.write("DELETE FROM originals WHERE id = ?", original_id)
