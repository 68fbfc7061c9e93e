"""Reading stored documents."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from wfind_index.store.content.texts import Content as Content
from wfind_index.store.database import Store
from wfind_index.store.records.prefixes import condition

if TYPE_CHECKING:
    from wfind_index.extract.model import Link


class Record(NamedTuple):
    """What is known of a document without unpacking anything."""

    url: str
    url_id: int
    content_id: int
    title: str
    type: str
    size: int  # after unpacking
    charset: str
    readable: bool
    problem: str
    hyphenated: bool
    words: int
    reader: str
    original_id: int | None
    declared_size: int | None
    modified: float | None
    fetched: float
    checked: float
    etag: str
    last_modified: str
    truncated: bool
    stale: str  # why the last attempt to fetch it failed
    headers: str  # JSON


class Listed(NamedTuple):
    """The least that a query needs of each candidate."""

    url: str
    content_id: int
    readable: bool
    hyphenated: bool


_MOST_PARAMETERS = 500
_SELECT = f"SELECT {', '.join(Record._fields)} FROM "
_CURRENT = "documents JOIN urls ON urls.id = url_id JOIN contents ON contents.id = content_id"


class Document(Content):
    def __init__(self, store: Store, record: "Record | Listed") -> None:
        self._store, self._id, self._known = store, record.content_id, record
        self.url = record.url

    @property
    def store(self) -> Store:
        assert isinstance(self._store, Store)
        return self._store

    @property
    def record(self) -> Record:
        """Read when first needed, since most results are only named."""
        if not isinstance(self._known, Record):
            row = self._store.db.execute(f"{_SELECT}{_CURRENT} WHERE url = ?", (self.url,)).fetchone()
            self._known = Record._make(row)
        return self._known

    @property
    def readable(self) -> bool:
        return self._known.readable

    @property
    def hyphenated(self) -> bool:
        return self._known.hyphenated

    @cached_property
    def http_headers(self) -> list[tuple[str, str]]:
        import json

        return [(name, value) for name, value in json.loads(self.record.headers)]

    @cached_property
    def resolved_links(self) -> "list[tuple[str, Link]]":
        """Each well-formed link with the URL that it leads to."""
        from wfind_index.urls.normalize import resolve_all

        targets = resolve_all(self.url, self.details.base, [link.href for link in self.links], self.record.charset)
        return [(target, link) for target, link in zip(targets, self.links, strict=True) if target]


def find(store: Store, url: str) -> Document | None:
    row = store.db.execute(f"{_SELECT}{_CURRENT} WHERE url = ?", (url,)).fetchone()
    return Document(store, Record._make(row)) if row else None


def records(store: Store, content_ids: Collection[int] | None = None, prefixes: Sequence[str] = ()) -> Iterator[Record]:
    """Current documents in order of URL: all, or those with the given contents; under any of the prefixes, if given."""
    return map(Record._make, _current(store, Record._fields, content_ids, prefixes))


def listed(store: Store, content_ids: Collection[int] | None, prefixes: Sequence[str]) -> Iterator[Listed]:
    """The same documents as `records` gives."""
    return map(Listed._make, _current(store, Listed._fields, content_ids, prefixes))


def titles(store: Store, prefixes: Sequence[str]) -> list[tuple[str, str, str]]:
    """The URL, title and type of each document under the prefixes that has text of its own."""
    from wfind_index.extract.model import SCRIPT_SHELL

    rows = _current(store, ("url", "title", "type", "words", "problem"), None, prefixes)
    return [(url, title, mime) for url, title, mime, words, problem in rows if words and problem != SCRIPT_SHELL]


def urls_if_readable(store: Store, content_ids: Collection[int], prefixes: Sequence[str]) -> list[str] | None:
    """The URLs that `records` gives; None if one of those documents has no readable text."""
    rows = list(_current(store, ("url", "readable"), content_ids, prefixes))
    return [url for url, _ in rows] if all(readable for _, readable in rows) else None


def _current(
    store: Store, columns: Sequence[str], content_ids: Collection[int] | None, prefixes: Sequence[str]
) -> Iterator[tuple[Any, ...]]:
    where, parameters = condition("url", prefixes)
    if content_ids is not None:
        where += " AND content_id IN (SELECT value FROM json_each(?))"
        parameters.append(str(list(content_ids)))
    # The plus keeps SQLite from walking every known URL in order just to spare itself a small sort.
    return store.db.execute(f"SELECT {', '.join(columns)} FROM {_CURRENT} WHERE {where} ORDER BY +url", parameters)


def etags(store: Store, urls: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Those of these URLs that are stored, each with its ETag."""
    select = "SELECT url, etag FROM urls JOIN documents ON url_id = urls.id WHERE url IN"
    for start in range(0, len(urls), _MOST_PARAMETERS):
        some = urls[start : start + _MOST_PARAMETERS]
        yield from store.db.execute(f"{select} (?{', ?' * (len(some) - 1)})", some).fetchall()


def documents(store: Store, prefixes: Sequence[str] = ()) -> Iterator[Document]:
    return (Document(store, record) for record in records(store, prefixes=prefixes))


def earlier_versions(store: Store, url: str) -> list[Document]:
    """Newest first. `checked` is when each was replaced or removed."""
    versions = "(SELECT *, replaced AS checked, '' AS etag, '' AS last_modified, '' AS stale FROM versions) AS old"
    rows = store.db.execute(
        f"{_SELECT}{_CURRENT.replace('documents', versions)} WHERE url = ? ORDER BY old.id DESC", (url,)
    )
    return [Document(store, Record._make(row)) for row in rows]


def original_size(store: Store, record: Record) -> int:
    return int(store.value("SELECT size FROM originals WHERE id = ?", record.original_id) or 0)


def count(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM documents"))


def count_truncated(store: Store) -> int:
    return int(store.value("SELECT count(*) FROM documents WHERE truncated"))
