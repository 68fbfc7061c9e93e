"""The table `texts`: how a content's text, details and links are packed, and read back."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from wfind_index.errors import StoreError
from wfind_index.store.base.connection import Connection
from wfind_index.store.base.packing import pack, pack_json, packer, unpack, unpack_json

if TYPE_CHECKING:
    from wfind_index.extract.model import Details, Extracted, Link

_MISSING = "a document's text is missing from the index; `wfind-index verify` names it"


class PackedTexts(NamedTuple):
    """The columns of `texts`."""

    text: bytes
    details: bytes
    flat: bytes
    links: bytes
    paged: bool  # as in the details, which take far longer to read than a page's lines do to print


def pack_texts(extracted: "Extracted", flat: str) -> PackedTexts:
    from wfind_index.extract.model import Details

    text = extracted.text.encode()
    pack_against_text = packer(text)
    links_by_column = "\0".join(map("\0".join, zip(*extracted.links, strict=True)))
    return PackedTexts(
        text=pack(text),
        details=pack_json({name: getattr(extracted, name) for name in Details._fields}),
        flat=pack_against_text(flat.encode()),
        links=pack_against_text(links_by_column.encode()),
        paged=extracted.paged,
    )


def flat_texts(store: Connection, content_ids: Collection[int]) -> Iterator[tuple[int, bytes]]:
    """Each content with its flat text in UTF-8."""
    rows = store.db.execute(
        "SELECT content_id, text, flat FROM texts WHERE content_id IN (SELECT value FROM json_each(?))",
        (str(sorted(content_ids)),),
    )
    for content_id, text, flat in rows:
        store.stop_if_cancelled()
        yield content_id, unpack(flat, against=unpack(text))


def repack_format_1(store: Connection) -> None:
    """Format 1 packed the text against the flat text. By now the two columns have exchanged their names."""
    for (content_id,) in store.db.execute("SELECT content_id FROM texts").fetchall():
        row = store.db.execute("SELECT text, flat, links, details FROM texts WHERE content_id = ?", (content_id,))
        old_flat, old_text, old_links, details = row.fetchone()
        try:
            flat = unpack(old_flat)
            text, links = unpack(old_text, against=flat), unpack(old_links, against=flat)
            details = unpack_json(details)
        except StoreError:
            # It stays damaged, for `verify` to name and `reindex` to make again from the original.
            store.write("UPDATE texts SET text = x'' WHERE content_id = ?", content_id)
            continue
        # Of several anchors at one place, the one to link to was the last, and is now the first.
        details["anchors"].reverse()
        details["anchors"].sort(key=lambda anchor: anchor[1])
        pack_against_text = packer(text)
        store.write(
            "UPDATE texts SET text = ?, flat = ?, links = ?, details = ?, paged = ? WHERE content_id = ?",
            *(pack(text), pack_against_text(flat), pack_against_text(links), pack_json(details), details["paged"]),
            content_id,
        )


class Content:
    """The stored text, links and bytes of one version of a document, unpacked when first used."""

    def __init__(self, store: Connection, content_id: int) -> None:
        self._store, self._id = store, content_id

    @property
    def poll(self) -> Callable[[], None] | None:
        """If reading can be cancelled, what long work on this text should call now and then."""
        return self._store.stop_if_cancelled if self._store.cancelled else None

    def _column(self, name: str) -> bytes:
        packed: bytes = self._row(name)[0]
        return packed

    def _row(self, columns: str) -> Any:
        self._store.stop_if_cancelled()
        row = self._store.db.execute(f"SELECT {columns} FROM texts WHERE content_id = ?", (self._id,)).fetchone()
        if row is None:
            raise StoreError(_MISSING)
        return row

    @cached_property
    def _text_and_paged(self) -> tuple[bytes, bool]:
        """Lines need both, and a second statement would take as long as searching a page."""
        text, paged = self._row("text, paged")
        return unpack(text), bool(paged)

    @property
    def encoded(self) -> bytes:
        """The text in UTF-8."""
        return self._text_and_paged[0]

    @property
    def paged(self) -> bool:
        return self._text_and_paged[1]

    @cached_property
    def text(self) -> str:
        return self.encoded.decode()

    @cached_property
    def flat(self) -> str:
        """The text folded, with its white space collapsed."""
        if "_text_and_paged" in vars(self):
            return unpack(self._column("flat"), against=self.encoded).decode()
        text, flat = self._row("text, flat")  # a scan needs no more, and each statement takes time
        return unpack(flat, against=unpack(text)).decode()

    @cached_property
    def details(self) -> "Details":
        from wfind_index.extract.model import Details

        return Details(**unpack_json(self._column("details")))

    @cached_property
    def links(self) -> "list[Link]":
        from wfind_index.extract.model import Link

        fields = unpack(self._column("links"), against=self.encoded).decode().split("\0")
        count = len(fields) // len(Link._fields)
        return [Link._make(fields[number::count]) for number in range(count)]

    def original(self) -> bytes | None:
        """The bytes as fetched; None for a huge file that was listed but not read."""
        from wfind_index.store.content import originals

        return originals.read(self._store, self._store.value("SELECT original_id FROM contents WHERE id = ?", self._id))

    def as_read(self, found: "Extracted") -> Self:
        """A copy that has another reading of the same original in place of the stored one."""
        from copy import copy

        from wfind_index.extract.model import Details
        from wfind_index.text.folding import flatten

        other = copy(self)
        other._text_and_paged = found.text.encode(), found.paged
        other.text, other.flat, other.links = found.text, flatten(found.text), list(found.links)
        other.details = Details._make(getattr(found, name) for name in Details._fields)
        return other

    def extracted(self) -> "Extracted":
        """What its reader yielded."""
        from wfind_index.extract.model import Extracted

        names = "type", "size", "title", "charset", "readable", "problem"
        row = self._store.db.execute(f"SELECT {', '.join(names)} FROM contents WHERE id = ?", (self._id,)).fetchone()
        summary = dict(zip(names, row, strict=True))
        summary["readable"] = bool(summary["readable"])
        return Extracted(text=self.text, links=self.links, **summary, **self.details._asdict())


def key_of(store: Connection, content_id: int) -> bytes:
    """The same for the same content in any index. Empty if there is no such content."""
    return bytes(store.value("SELECT key FROM contents WHERE id = ?", content_id) or b"")
