"""How an index divides into manuals and versions, as far as its addresses and links tell."""

from wfind_index.store.base.connection import Connection

_LAST = "\U0010ffff"
_UNDER = "FROM urls JOIN documents ON urls.id = url_id WHERE url >= ? AND url < ?"
_MOST_FOLDERS = 100
_DEEPEST = 6
_SAMPLE = 12  # pages


def contents_under(store: Connection, prefix: str) -> set[int]:
    ids = store.value(f"SELECT group_concat(content_id) {_UNDER}", prefix, prefix + _LAST)
    return set(map(int, ids.split(","))) if ids else set()


def folders(store: Connection, prefix: str) -> list[str]:
    """Those directly in a folder, after any that only lead to the next. Each costs one seek."""
    found: list[str] = []
    for _ in range(_DEEPEST):
        found, after = [], prefix
        select = f"SELECT url {_UNDER} AND instr(substr(url, ?), '/') ORDER BY url LIMIT 1"
        while len(found) < _MOST_FOLDERS and (url := store.value(select, after, prefix + _LAST, len(prefix) + 1)):
            found.append(url[: url.index("/", len(prefix)) + 1])
            after = found[-1] + _LAST
        if len(found) != 1:
            break
        [prefix] = found
    return found


def stands_alone(store: Connection, folder: str, root: str) -> bool:
    """Whether it is a manual of its own: the pages of a chapter link to other chapters."""
    sample = f"SELECT url_id {_UNDER} AND url_id IN (SELECT source_id FROM outlinks) LIMIT {_SAMPLE}"
    leaving = store.value(
        "SELECT count(DISTINCT source_id) FROM edges JOIN urls ON urls.id = target_id"
        f" JOIN documents ON url_id = target_id WHERE source_id IN ({sample})"
        " AND +url >= ? AND +url < ? AND NOT (+url >= ? AND +url < ?)",
        *(folder, folder + _LAST, root, root + _LAST, folder, folder + _LAST),
    )
    return not leaving


def in_folders_like(store: Connection, number: str) -> list[tuple[str, int]]:
    """The URL and content of each document that may lie in the folder of a version, such as 4 or 3.11."""
    select = "SELECT url, content_id FROM documents JOIN urls ON urls.id = url_id WHERE url GLOB ?"
    return store.db.execute(select, (f"*[/vn-]{number}[/.]*",)).fetchall()
