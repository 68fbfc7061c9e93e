"""The sites, folders, feeds and packages of an index, and which of them a document belongs to."""

from typing import NamedTuple

from wfind_index.store.base.connection import Connection


class Root(NamedTuple):
    """Where the documents of a source lie. A source may have several roots, which share its name."""

    prefix: str  # a folder's URL with its closing slash, or one document's
    kind: str  # site, folder, feed or package
    name: str
    version: str = ""
    confirmed: bool = True  # False for a site that is only assumed to document that version

    def holds(self, url: str) -> bool:
        if self.prefix.endswith("/"):
            return url.startswith(self.prefix)
        return url == self.prefix or url.startswith(self.prefix + "!/")


class Roots(list[Root]):
    """Those of one index, the deepest first."""

    def __init__(self, store: Connection) -> None:
        rows = store.db.execute(f"SELECT {', '.join(Root._fields)} FROM sources ORDER BY length(prefix) DESC, prefix")
        super().__init__(Root(prefix, kind, name, version, bool(sure)) for prefix, kind, name, version, sure in rows)

    def of(self, url: str) -> Root | None:
        return next((root for root in self if root.holds(url)), None)


def save(store: Connection, root: Root) -> None:
    store.write(f"INSERT OR REPLACE INTO sources ({', '.join(Root._fields)}) VALUES (?, ?, ?, ?, ?)", *root)


def forget(store: Connection, root: Root) -> None:
    store.write("DELETE FROM sources WHERE prefix = ?", root.prefix)
