"""The keys that a document shares with its copies. They are worked out once, so a search only compares numbers."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from wfind_index.store.base.connection import Connection
from wfind_index.store.content.profiles import title_parts
from wfind_index.urls.addresses import address_of

_NORMAL_URL = re.compile(r"(?:file://|https?://[a-z][a-z\d.-]*)(?:/(?!\.)[\w.-]*)+", re.ASCII)


class Keys(NamedTuple):
    """Pages that share one may be copies; their sketches decide. 0 is none."""

    text: int  # its title and main content
    page: int  # its address, less version, suffix and tracking
    canonical: int  # as `page`, of the address that it gives as its own, if that is another


def catch_up(store: Connection, among: Sequence[int] | None = None) -> None:
    """For the documents that are new or have changed: all, or those `among` some URL ids."""
    store.begin()
    some = "1" if among is None else "url_id IN (SELECT value FROM json_each(?))"
    rows = store.db.execute(
        "SELECT url_id, documents.content_id, url, title, profiles.canonical, title_key,"
        " iif(profiles.words, digest, NULL)"
        " FROM documents LEFT JOIN copy_keys USING (url_id) JOIN urls ON urls.id = url_id"
        " JOIN contents ON contents.id = documents.content_id JOIN profiles ON profiles.content_id = contents.id"
        f" WHERE copy_keys.content_id IS NOT documents.content_id AND {some}",
        () if among is None else (str(list(among)),),
    )
    keyed = [(url_id, content_id, *_keys(*facts)) for url_id, content_id, *facts in rows]
    store.db.executemany("INSERT OR REPLACE INTO copy_keys VALUES (?, ?, ?, ?, ?)", keyed)


def keys_of(store: Connection, url_ids: Collection[int]) -> Iterator[tuple[int, int, int, int]]:
    """Each URL id that has them, then its Keys."""
    select = "SELECT url_id, text, page, canonical FROM copy_keys WHERE url_id IN (SELECT value FROM json_each(?))"
    return store.db.execute(select, (str(sorted(url_ids)),))


def version_of(url: str, title: str) -> str:
    """A folder that might as well be an item's number or a date is a version only if the site's title names it."""
    address = address_of(url)
    if not address.doubtful:
        return address.version
    is_named = re.search(rf"(?<![\d.]){re.escape(address.version)}(?!\d)", " ".join(title_parts(title)[1:]))
    return address.version if is_named else ""


def canonical_of(url: str, href: str) -> str:
    if not href or _NORMAL_URL.fullmatch(href):  # which spares a search the import of the URL parser
        return href
    from wfind_index.urls.normalize import resolve

    return resolve(url, href) or ""


def _keys(url: str, title: str, href: str, title_key: int, digest: int | None) -> Keys:
    def page_key(url: str) -> int:
        address = address_of(url)
        return _key(address.page + ("" if version_of(url, title) else address.version))

    page, canonical = page_key(url), 0
    if target := canonical_of(url, href):
        own, other = address_of(url), address_of(target)
        # Some sites give their home page as the canonical address of every page.
        if other.name == own.name or other.page.count("/") >= own.page.count("/") > 1:
            canonical = page_key(target)
    return Keys(0 if digest is None else _key(f"{title_key} {digest}"), page, 0 if canonical == page else canonical)


def _key(text: str) -> int:
    from hashlib import blake2b

    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=6).digest())
