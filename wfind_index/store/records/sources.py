"""The sites, folders, feeds and packages of an index, and which of them a document belongs to."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.store.base.connection import Connection
from wfind_index.urls.prefixes import holds

if TYPE_CHECKING:
    from wfind_index.urls.naming import Namer


class Root(NamedTuple):
    """Where the documents of a source lie. A source may have several roots, which share its name."""

    prefix: str  # a folder's URL with its closing slash, or one document's
    kind: str  # site, folder, feed or package
    name: str
    version: str = ""
    confirmed: bool = True  # False for a site that is only assumed to document that version

    def holds(self, url: str) -> bool:
        return holds([self.prefix], url)


class Roots(list[Root]):
    """Those of one index, the deepest first."""

    def __init__(self, store: Connection) -> None:
        rows = store.db.execute(f"SELECT {', '.join(Root._fields)} FROM sources ORDER BY length(prefix) DESC, prefix")
        super().__init__(Root(prefix, kind, name, version, bool(sure)) for prefix, kind, name, version, sure in rows)

    @cached_property
    def _by_length(self) -> dict[int, dict[str, Root]]:
        """A shell's wildcard can make thousands of roots, but they have few lengths."""
        found: dict[int, dict[str, Root]] = {}
        for root in self:
            found.setdefault(len(root.prefix), {})[root.prefix] = root
        return found

    def of(self, url: str) -> Root | None:
        near = (roots.get(url[:length]) for length, roots in self._by_length.items())
        return next((root for root in near if root and root.holds(url)), None)


def roots_of(store: Connection) -> Roots:
    if "roots" not in store.caches:
        store.caches["roots"] = Roots(store)
    roots: Roots = store.caches["roots"]
    return roots


def root_of(store: Connection, url: str) -> Root | None:
    return roots_of(store).of(url)


def add(store: Connection, prefix: str, kind: str, naming: "Namer", chosen: str = "") -> None:
    """Under the `chosen` NAME or NAME@VERSION. Without one, a root that is known keeps its name."""
    from wfind_index.urls.naming import chosen_name, free_name

    if chosen:
        save(store, Root(prefix, kind, *chosen_name(chosen, naming(prefix).version)))
    elif not store.value("SELECT 1 FROM sources WHERE prefix = ?", prefix):
        holder = "SELECT prefix FROM sources WHERE name = ? COLLATE NOCASE"
        save(store, Root(prefix, kind, *free_name(prefix, naming, lambda name: store.value(holder, name))))


def save(store: Connection, root: Root) -> None:
    store.write(f"INSERT OR REPLACE INTO sources ({', '.join(Root._fields)}) VALUES (?, ?, ?, ?, ?)", *root)
    store.caches.pop("roots", None)


def forget(store: Connection, root: Root) -> None:
    store.write("DELETE FROM sources WHERE prefix = ?", root.prefix)
    store.caches.pop("roots", None)
