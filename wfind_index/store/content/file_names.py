"""The words of each document's file name, which count in a search though no test of the text sees them."""

from collections.abc import Sequence

from wfind_index.store.base.connection import Connection
from wfind_index.store.content.tokens import Words
from wfind_index.text.camelcase import split_parts
from wfind_index.text.words import words


def name_words(name: str) -> list[str]:
    whole, parts = words(name), words(split_parts(name))
    return whole if whole == parts else parts + [word for word in whole if word not in parts]


def catch_up(store: Connection, among: Sequence[int] | None = None) -> None:
    """Add the documents that are new: all, or those `among` some URL ids. A name goes with its URL, by a trigger."""
    from wfind_index.urls.addresses import address_of

    store.begin()
    everything = "SELECT url_id FROM documents UNION SELECT url_id FROM versions EXCEPT SELECT rowid FROM file_names"
    some = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM file_names WHERE rowid = value)"
    wanted, parameters = (everything, ()) if among is None else (some, (str(list(among)),))
    new = store.db.execute(f"SELECT id, url FROM urls WHERE id IN ({wanted})", parameters)
    rows = [(url_id, " ".join(name_words(address_of(url).name))) for url_id, url in new]
    store.db.executemany("INSERT INTO file_names (rowid, words) VALUES (?, ?)", rows)


def contents_named(store: Connection, alternatives: Sequence[Words]) -> set[int]:
    """The contents of the current documents whose name has one of the phrases."""
    query = " OR ".join(f'"{" ".join(phrase)}"' for phrase in alternatives)
    rows = store.db.execute(
        "SELECT content_id FROM documents WHERE url_id IN (SELECT rowid FROM file_names WHERE file_names MATCH ?)",
        (query,),
    )
    return {content_id for (content_id,) in rows}
