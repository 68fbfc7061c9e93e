"""The last good copy of each feed, for conditional requests. It is no document: its entries are."""

import json
from collections.abc import Collection
from typing import NamedTuple

from wfind_index.store.base.packing import pack, unpack
from wfind_index.store.database import Store

_KEY = "feed "


class FeedCopy(NamedTuple):
    url: str  # after redirects
    charset: str
    etag: str
    last_modified: str
    data: bytes


def find_copy(store: Store, source: str) -> FeedCopy | None:
    packed = store.meta(_KEY + source)
    if packed is None:
        return None
    fields, _, data = unpack(packed).partition(b"\n")
    return FeedCopy._make((*json.loads(fields), data))


def keep_copy(store: Store, source: str, copy: FeedCopy) -> None:
    store.set_meta(_KEY + source, pack(json.dumps(copy[:-1]).encode() + b"\n" + copy.data))


def drop_other_copies(store: Store, sources: Collection[str]) -> None:
    wanted = json.dumps([_KEY + source for source in sources])
    store.write("DELETE FROM meta WHERE key GLOB ? AND key NOT IN (SELECT value FROM json_each(?))", _KEY + "*", wanted)
