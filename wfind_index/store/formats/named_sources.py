"""Formats 1 and 2 had no sources. The saved crawls and feeds, and where their starts led, give them."""

import json
from itertools import pairwise

from wfind_index.store.base.connection import Connection
from wfind_index.urls.files import is_local
from wfind_index.urls.folders import folder_taken
from wfind_index.urls.naming import Namer, feed_naming, feed_prefix, folder_naming, free_name, site_naming
from wfind_index.urls.normalize import origin

_STARTS = (
    "SELECT urls.url, parents.url FROM visits JOIN urls ON urls.id = url_id"
    " LEFT JOIN urls AS parents ON parents.id = parent_id WHERE crawl_id = ? AND role = 'start' ORDER BY urls.url"
)


def name_sources(store: Connection) -> None:
    crawls = store.db.execute("SELECT id, command, starts, arguments FROM crawls ORDER BY id").fetchall()
    for crawl_id, command, starts, arguments in crawls:
        if command == "feed":
            _add(store, feed_prefix(json.loads(starts)[0]), "feed", feed_naming)
        elif command == "crawl":
            scope = dict(pairwise(json.loads(arguments))).get("-scope", "folder")
            for way in _ways(store, crawl_id):
                if is_local(way[-1]):
                    _add(store, way[-1], "folder", folder_naming)
                else:
                    _add(store, folder_taken(way) if scope == "folder" else origin(way[-1]) + "/", "site", site_naming)


def _add(store: Connection, prefix: str, kind: str, naming: Namer) -> None:
    named = free_name(prefix, naming, lambda name: store.value("SELECT prefix FROM sources WHERE name = ?", name))
    store.write("INSERT OR IGNORE INTO sources VALUES (?, ?, ?, ?, 1)", prefix, kind, *named)


def _ways(store: Connection, crawl_id: int) -> list[list[str]]:
    """Each start, with the URLs that it was redirected to."""
    parents = dict(store.db.execute(_STARTS, (crawl_id,)))
    passed = set(parents.values())
    ways = [[url] for url in parents if url not in passed]
    for way in ways:
        while (parent := parents.get(way[0])) and parent not in way:
            way.insert(0, parent)
    return ways
