"""The table `texts`: how a content's text, details and links are packed, and read back."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.errors import StoreError
from wfind_index.store.connection import Connection
from wfind_index.store.packing import pack, pack_json, packer, unpack, unpack_json

if TYPE_CHECKING:
    from wfind_index.extract.model import Details, Extracted, Link


class PackedTexts(NamedTuple):
    """The columns of `texts`."""

    flat: bytes
    details: bytes
    text: bytes
    links: bytes


def pack_texts(extracted: "Extracted", flat: str) -> PackedTexts:
    from wfind_index.extract.model import Details

    flat_bytes = flat.encode()
    pack_against_flat = packer(flat_bytes)
    links_by_column = "\0".join(map("\0".join, zip(*extracted.links, strict=True)))
    return PackedTexts(
        flat=pack(flat_bytes),
        details=pack_json({name: getattr(extracted, name) for name in Details._fields}),
        text=pack_against_flat(extracted.text.encode()),
        links=pack_against_flat(links_by_column.encode()),
    )


class Content:
    """The stored text, links and bytes of one version of a document, unpacked when first used."""

    def __init__(self, store: Connection, content_id: int) -> None:
        self._store, self._id = store, content_id

    def _column(self, name: str) -> bytes:
        packed: bytes | None = self._store.value(f"SELECT {name} FROM texts WHERE content_id = ?", self._id)
        if packed is None:
            raise StoreError("a document's text is missing from the index; `wfind-index verify` names it")
        return packed

    @cached_property
    def _flat_bytes(self) -> bytes:
        return unpack(self._column("flat"))

    @cached_property
    def text(self) -> str:
        return unpack(self._column("text"), against=self._flat_bytes).decode()

    @cached_property
    def flat(self) -> str:
        """The text folded, with its white space collapsed."""
        return self._flat_bytes.decode()

    @cached_property
    def details(self) -> "Details":
        from wfind_index.extract.model import Details

        return Details(**unpack_json(self._column("details")))

    @cached_property
    def links(self) -> "list[Link]":
        from wfind_index.extract.model import Link

        fields = unpack(self._column("links"), against=self._flat_bytes).decode().split("\0")
        count = len(fields) // len(Link._fields)
        return [Link._make(fields[number::count]) for number in range(count)]

    def original(self) -> bytes | None:
        """The bytes as fetched; None for a huge file that was listed but not read."""
        packed = self._store.value(
            "SELECT data FROM contents JOIN originals ON originals.id = original_id WHERE contents.id = ?", self._id
        )
        return None if packed is None else unpack(packed)

    def extracted(self) -> "Extracted":
        """What its reader yielded."""
        from wfind_index.extract.model import Extracted

        names = "type", "size", "title", "charset", "readable", "problem"
        row = self._store.db.execute(f"SELECT {', '.join(names)} FROM contents WHERE id = ?", (self._id,)).fetchone()
        summary = dict(zip(names, row, strict=True))
        summary["readable"] = bool(summary["readable"])
        return Extracted(text=self.text, links=self.links, **summary, **self.details._asdict())
