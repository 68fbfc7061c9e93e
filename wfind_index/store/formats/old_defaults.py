"""Formats 1 and 2 were filled under other defaults: folders were taken whole, and a token in a start was stored."""

import json
from contextlib import suppress

from wfind_index.errors import StoreError
from wfind_index.store.base.connection import Connection
from wfind_index.store.content import derived, originals
from wfind_index.store.content.texts import Content
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import host
from wfind_index.urls.tokens import hide_in_body, spellings, token_needed, tokens_in, without_tokens

_MAY_HOLD_A_URL = {
    "fetches": ("cause", "location", "headers", "details"),
    "documents": ("headers", "etag", "stale"),
    "versions": ("headers",),
    "crawls": ("arguments",),
}


def keep_scopes(store: Connection) -> None:
    """Each saved crawl gets the options that spell what it took."""
    has_members = store.value("SELECT 1 FROM members")
    rows = store.db.execute("SELECT id, starts, arguments FROM crawls WHERE command = 'crawl'").fetchall()
    for crawl_id, starts, saved in rows:
        arguments, local = json.loads(saved), any(map(is_local, json.loads(starts)))
        if "-gitignore" in arguments:
            arguments.append("-installed")
        elif "-nogitignore" not in arguments and (local or has_members):
            arguments.append("-nogitignore")
        if local and not {"-symlinks", "-nosymlinks"} & set(arguments):
            arguments.append("-filelinks")
        store.write("UPDATE crawls SET arguments = ? WHERE id = ?", json.dumps(arguments), crawl_id)


def hide_tokens(store: Connection) -> bool:
    """Says whether there were any."""
    found = False
    for crawl_id, saved, secrets in store.db.execute("SELECT id, starts, secrets FROM crawls ORDER BY -id").fetchall():
        starts = json.loads(saved)
        if not (needs := {token_needed(start, name) for start in starts for name in tokens_in(start)}):
            continue
        found = True
        for start in filter(tokens_in, starts):
            _hide_in_contents(store, host(start), spellings(tokens_in(start)))
            for secret, shown in spellings(tokens_in(start)).items():
                _hide_in_tables(store, secret, shown)
        hidden = (
            json.dumps(sorted(set(map(without_tokens, starts)))),
            json.dumps(sorted({*json.loads(secrets), *needs})),
        )
        if not store.write(
            "UPDATE OR IGNORE crawls SET starts = ?, secrets = ? WHERE id = ?", *hidden, crawl_id
        ).rowcount:
            store.write("DELETE FROM visits WHERE crawl_id = ?", crawl_id)  # a later one had a newer token
            store.write("DELETE FROM crawls WHERE id = ?", crawl_id)
    if found:
        store.write("DELETE FROM meta WHERE key GLOB 'feed *'")
        derived.compact(store)
    return found


def _hide_in_tables(store: Connection, secret: str, shown: str) -> None:
    for table, columns in _MAY_HOLD_A_URL.items():
        for column in columns:
            replaced = f"{column} = replace({column}, ?1, ?2)"
            store.write(f"UPDATE {table} SET {replaced} WHERE instr({column}, ?1)", secret, shown)
    for url_id, url in store.db.execute("SELECT id, url FROM urls WHERE instr(url, ?)", (secret,)).fetchall():
        hidden = url.replace(secret, shown)
        if store.value("SELECT 1 FROM urls WHERE url = ?", hidden):  # it was stored under two tokens
            hidden = url.replace(secret, f"{shown}-{url_id}")
        store.write("UPDATE urls SET url = ? WHERE id = ?", hidden, url_id)


def _hide_in_contents(store: Connection, site: str, secrets: dict[str, str]) -> None:
    rows = store.db.execute(
        "SELECT content_id, url FROM (SELECT url_id, content_id FROM documents UNION SELECT url_id, content_id"
        " FROM versions) JOIN urls ON urls.id = url_id WHERE instr(url, ?) GROUP BY content_id",
        (site,),
    )
    for content_id, url in rows.fetchall():
        with suppress(StoreError):  # one damaged copy must not close the index; `verify` names it
            data = Content(store, content_id).original()
            if data and (hidden := hide_in_body(data, secrets)) != data:
                _replace(store, content_id, url, hidden)


def _replace(store: Connection, content_id: int, url: str, data: bytes) -> None:
    """Having no reader, the copy is read afresh by the next crawl."""
    from wfind_index.extract.document import extract
    from wfind_index.extract.source import Source
    from wfind_index.store.content.prepared import prepare

    charset, former = store.db.execute(
        "SELECT charset, original_id FROM contents WHERE id = ?", (content_id,)
    ).fetchone()
    prepared = prepare(url, data, extract(Source(data, charset, url=url)), "")
    assert prepared.original
    derived.remove(store, content_id)
    columns = {"original_id": originals.add(store, prepared.original), **prepared.summary._asdict()}
    store.write(f"UPDATE contents SET {' = ?, '.join(columns)} = ? WHERE id = ?", *columns.values(), content_id)
    store.write("DELETE FROM texts WHERE content_id = ?", content_id)
    store.insert("texts", content_id=content_id, **prepared.texts._asdict())
    for table in derived.TABLES:
        if table.name in prepared.rows:
            table.add(store, content_id, prepared.rows[table.name])
    originals.release(store, former)
