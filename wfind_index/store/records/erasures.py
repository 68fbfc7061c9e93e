"""What the user removed. A merge does not bring it back, nor, while it is kept out, does a crawl."""

import re
from collections.abc import Sequence
from hashlib import sha256

from wfind_index.store.database import Store
from wfind_index.store.records.links import url_ids
from wfind_index.store.records.prefixes import any_under
from wfind_index.urls.prefixes import holds, stem

# Keys of `meta`. A prefix has the value 0 if it has been let in again, within one that is kept out.
_KEPT_OUT = "kept out "  # and one document's URL
_ALL_OF = f"{_KEPT_OUT}all of "  # and a prefix
_MAIL = re.compile(r"(?:(?<=!/)|(?<=%21/))[^/]+\.eml(?=\Z|!/|%21/)")


def recorded_as(url: str) -> str:
    """A mail in a box is named for its subject, which must go with it."""
    return _MAIL.sub(lambda name: sha256(name[0].encode()).hexdigest()[:16], url) if ".eml" in url else url


def note(store: Store, url: str, until: float) -> int:
    """No merge takes a copy from before that time. Gives the id of the URL under which it is on record."""
    url_id = url_ids(store)[recorded_as(url)]
    store.write("INSERT OR REPLACE INTO erasures VALUES (?, ?)", url_id, max(until, time_of(store, url) or until))
    return url_id


def time_of(store: Store, url: str) -> float | None:
    at: float | None = store.value("SELECT at FROM urls JOIN erasures ON url_id = id WHERE url = ?", recorded_as(url))
    return at


def keep_out(store: Store, url: str) -> None:
    store.set_meta(_KEPT_OUT + recorded_as(url), True)


def keep_out_all(store: Store, prefixes: Sequence[str], spared: Sequence[str] = ()) -> None:
    """Also the documents that are yet to appear there. The `spared` prefixes stay as they were."""
    recorded = list(map(recorded_as, prefixes))
    staying_open = [prefix for prefix in spared if not _is_closed(store, prefix)]
    for inner, is_out in _prefixes(store).items():
        if not is_out and any(holds([prefix], inner) for prefix in recorded):
            _set(store, inner, None)
    for prefix in recorded:
        _set(store, prefix, True)
    for prefix in staying_open:
        _open(store, prefix)


def is_kept_out(store: Store, url: str) -> bool:
    recorded = recorded_as(url)
    is_out = _is_closed(store, recorded) or store.meta(_KEPT_OUT + recorded)
    is_back = "SELECT 1 FROM urls JOIN documents ON url_id = id WHERE url = ?"  # as after an import
    return bool(is_out) and not store.value(is_back, url)


def let_in(store: Store, start: str, folder: str) -> None:
    """For a start that the user has just named: itself, and what went with it from the folder that it stands for."""
    store.write("DELETE FROM meta WHERE key = ?", _KEPT_OUT + recorded_as(start))
    start, folder = recorded_as(start), recorded_as(folder)
    for prefix, _ in _around(store, start) + _around(store, start + "/"):
        if holds([folder], prefix) or prefix + "/" == folder:
            _set(store, prefix, None)
    _open(store, folder)


def _open(store: Store, prefix: str) -> None:
    if _is_closed(store, prefix):
        _set(store, prefix, False)


def _is_closed(store: Store, url: str) -> bool:
    """The narrowest prefix decides."""
    around = _around(store, url)
    return bool(around) and around[-1][1]


def _around(store: Store, url: str) -> list[tuple[str, bool]]:
    """The prefixes that hold it, the widest first, each with whether it is kept out."""
    if "kept out" not in store.caches:  # a shell's wildcard can make thousands of prefixes, but they have few lengths
        prefixes = _prefixes(store)
        store.caches["kept out"] = prefixes, sorted({len(stem(prefix)) for prefix in prefixes})
    prefixes, lengths = store.caches["kept out"]
    near = (url[:length] + star for length in lengths if length <= len(url) for star in ("*", ""))
    return [(prefix, prefixes[prefix]) for prefix in near if prefix in prefixes and holds([prefix], url)]


def _prefixes(store: Store) -> dict[str, bool]:
    rows = store.db.execute("SELECT key, value FROM meta WHERE key >= ?1 AND key < ?1 || char(0x10ffff)", (_ALL_OF,))
    return {key.removeprefix(_ALL_OF): bool(is_out) for key, is_out in rows}


def _set(store: Store, prefix: str, is_out: bool | None) -> None:
    if is_out is None:
        store.write("DELETE FROM meta WHERE key = ?", _ALL_OF + prefix)
    else:
        store.set_meta(_ALL_OF + prefix, is_out)
    store.caches.pop("kept out", None)


def copy_kept_out(source: Store, target: Store) -> None:
    """Before a merge, which brings the source's crawls. A folder that the target has of its own stays open."""
    for key, value in source.db.execute("SELECT key, value FROM meta WHERE key GLOB ?", (_KEPT_OUT + "*",)):
        if not (key.startswith(_ALL_OF) and any_under([target], key.removeprefix(_ALL_OF))):
            target.write("INSERT OR IGNORE INTO meta VALUES (?, ?)", key, value)
    target.caches.pop("kept out", None)


def move_kept_out(store: Store, old: str, new: str) -> None:
    """From one folder's URL to another's."""
    for kind in (_KEPT_OUT, _ALL_OF):
        moved = "UPDATE OR IGNORE meta SET key = ?2 || substr(key, length(?1) + 1) WHERE instr(key, ?1) = 1"
        store.write(moved, kind + old, kind + new)
