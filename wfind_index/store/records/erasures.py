"""What the user removed. A merge does not bring it back, nor, while it is kept out, does a crawl."""

import re
import time
from hashlib import sha256

from wfind_index.store.database import Store
from wfind_index.store.records.links import url_ids
from wfind_index.urls.prefixes import holds

_KEPT_OUT = "kept out "  # and a URL: a key of `meta`, whose value is the prefix by which the user named it
_MAIL = re.compile(r"(?:(?<=!/)|(?<=%21/))[^/]+\.eml(?=\Z|!/|%21/)")


def recorded_as(url: str) -> str:
    """A mail in a box is named for its subject, which must go with it."""
    return _MAIL.sub(lambda name: sha256(name[0].encode()).hexdigest()[:16], url)


def note(store: Store, url: str, kept_out_as: str) -> int:
    """With no `kept_out_as`, a crawl may bring it back. Gives the id of the URL under which it is on record."""
    url_id = url_ids(store)[recorded_as(url)]
    store.write("INSERT OR REPLACE INTO erasures VALUES (?, ?)", url_id, time.time())
    if kept_out_as:
        store.set_meta(_KEPT_OUT + recorded_as(url), recorded_as(kept_out_as))
    return url_id


def time_of(store: Store, url: str) -> float | None:
    at: float | None = store.value("SELECT at FROM urls JOIN erasures ON url_id = id WHERE url = ?", recorded_as(url))
    return at


def is_kept_out(store: Store, url: str) -> bool:
    is_back = "SELECT 1 FROM urls JOIN documents ON url_id = id WHERE url = ?"  # as after an import
    return bool(store.meta(_KEPT_OUT + recorded_as(url))) and not store.value(is_back, url)


def let_in(store: Store, start: str, folder: str) -> list[str]:
    """For a start that the user has just named: itself, and what went with it from the folder that it stands for."""
    start, folder = recorded_as(start), recorded_as(folder)
    rows = store.db.execute(
        "SELECT substr(key, ?2), value FROM meta WHERE key >= ?1 AND key < ?1 || char(0x10ffff)",
        (_KEPT_OUT + folder, len(_KEPT_OUT) + 1),
    )
    freed = [
        url
        for url, prefix in rows
        if url == start or (holds([folder], url) and (holds([prefix], start) or prefix == start + "/"))
    ]
    for url in freed:
        store.write("DELETE FROM meta WHERE key = ?", _KEPT_OUT + url)
    return freed


def copy_kept_out(source: Store, target: Store) -> None:
    """Its crawls come along in a merge, and would bring those documents back."""
    for row in source.db.execute("SELECT key, value FROM meta WHERE key GLOB ?", (_KEPT_OUT + "*",)):
        target.write("INSERT OR IGNORE INTO meta VALUES (?, ?)", *row)


def move_kept_out(store: Store, old: str, new: str) -> None:
    """From one folder's URL to another's."""
    store.write(
        "UPDATE OR IGNORE meta SET key = replace(key, ?1, ?2), value = replace(value, ?1, ?2) WHERE instr(key, ?3) = 1",
        old,
        new,
        _KEPT_OUT + old,
    )
