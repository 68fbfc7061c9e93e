"""Making a new index, or bringing an older one to the current format, inside the caller's transaction."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

from wfind_index.errors import StoreError
from wfind_index.store.base.connection import UNSCRUBBED, Connection
from wfind_index.store.content import copy_keys, derived, file_names, vocabulary
from wfind_index.store.content.texts import Content, pack_texts, repack_format_1
from wfind_index.store.formats.attempt_reasons import add_reason_codes
from wfind_index.store.formats.history_dates import date_history
from wfind_index.store.formats.named_sources import name_sources
from wfind_index.store.formats.old_defaults import hide_tokens, keep_scopes
from wfind_index.store.formats.schema import SCHEMA
from wfind_index.store.formats.views import VIEWS
from wfind_index.text.folding import FOLDING_VERSION, OPTIONAL_MARKS, flatten

# Fewer and larger segments are written, so that each posting is merged less often.
_POSTINGS_SETTINGS = {"hashsize": 16 << 20, "automerge": 8}

# Added columns come last in SCHEMA too, with the same defaults.
_TABLES_OF_FORMAT_2 = """
ALTER TABLE fetches ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE fetches ADD COLUMN details TEXT NOT NULL DEFAULT '';
ALTER TABLE texts RENAME COLUMN flat TO exchanged;
ALTER TABLE texts RENAME COLUMN text TO flat;
ALTER TABLE texts RENAME COLUMN exchanged TO text;
ALTER TABLE texts ADD COLUMN paged INTEGER NOT NULL DEFAULT 0;
DROP TABLE profiles;
CREATE TABLE profiles (
    content_id INTEGER PRIMARY KEY REFERENCES contents,
    link_share INTEGER NOT NULL,
    words INTEGER NOT NULL,
    language TEXT NOT NULL,
    title_key INTEGER NOT NULL,
    digest INTEGER NOT NULL,
    canonical TEXT NOT NULL,
    sketch BLOB NOT NULL,
    symbols BLOB NOT NULL
);
CREATE INDEX profiles_by_language ON profiles (language, words);
CREATE VIRTUAL TABLE file_names USING fts5 (words, columnsize = 0, tokenize = 'ascii');
CREATE TRIGGER forget_file_name AFTER DELETE ON urls BEGIN DELETE FROM file_names WHERE rowid = old.id; END;
CREATE TABLE embedded (content_id INTEGER PRIMARY KEY REFERENCES contents, passages BLOB NOT NULL);
CREATE TABLE members (url_id INTEGER PRIMARY KEY REFERENCES urls, container_id INTEGER NOT NULL REFERENCES urls);
CREATE INDEX members_by_container ON members (container_id);
CREATE TABLE vectors (key INTEGER PRIMARY KEY, vector BLOB NOT NULL);
ALTER TABLE documents ADD COLUMN since REAL NOT NULL DEFAULT 0;
ALTER TABLE versions ADD COLUMN since REAL NOT NULL DEFAULT 0;
ALTER TABLE changes ADD COLUMN at REAL NOT NULL DEFAULT 0;
CREATE INDEX changes_by_url ON changes (url_id);
CREATE TABLE history_gaps (url_id INTEGER PRIMARY KEY REFERENCES urls, since REAL NOT NULL, until REAL NOT NULL);
CREATE TABLE moves (
    id INTEGER PRIMARY KEY,
    url_id INTEGER NOT NULL REFERENCES urls,
    former_id INTEGER NOT NULL REFERENCES urls,
    at REAL NOT NULL
);
CREATE INDEX moves_to ON moves (url_id);
CREATE INDEX moves_from ON moves (former_id);
CREATE TABLE erasures (url_id INTEGER PRIMARY KEY REFERENCES urls, at REAL NOT NULL);
DROP TABLE terms;
DROP TABLE sounds;
CREATE TABLE vocabulary (first TEXT NOT NULL, last TEXT NOT NULL, size INTEGER NOT NULL, words TEXT NOT NULL);
CREATE INDEX vocabulary_by_range ON vocabulary (last, first, size);
CREATE TABLE outlinks (
    source_id INTEGER NOT NULL REFERENCES urls,
    kind_id INTEGER NOT NULL REFERENCES link_kinds,
    targets TEXT NOT NULL
);
CREATE INDEX outlinks_by_source ON outlinks (source_id);
INSERT INTO outlinks SELECT source_id, kind_id, json_group_array(target_id) FROM edges GROUP BY 1, 2;
DROP TABLE edges;
"""


def _to_format_2(store: Connection) -> None:
    _run(store, _TABLES_OF_FORMAT_2)
    vocabulary.drop_unused(store)
    repack_format_1(store)
    add_reason_codes(store)
    date_history(store)
    _fold_vowel_marks(store)
    derived.refill(store, "profiles")
    file_names.catch_up(store)


def _fold_vowel_marks(store: Connection) -> None:
    """Format 1 kept those of Arabic and Hebrew in its words."""
    refolded = False
    for (content_id,) in store.db.execute("SELECT id FROM contents").fetchall():
        content = Content(store, content_id)
        with suppress(StoreError):  # one damaged text must not close the index; `verify` names it
            if not content.flat.isascii() and re.search(OPTIONAL_MARKS, content.flat):
                texts = pack_texts(content.extracted(), flatten(content.text))
                store.write("DELETE FROM texts WHERE content_id = ?", content_id)
                store.insert("texts", content_id=content_id, **texts._asdict())
                refolded = True
    if refolded:
        derived.refill(store, "postings", "vocabulary")
        _renew_id(store)  # which disowns a Whoosh index of the old words
    store.set_meta("folding", FOLDING_VERSION)


_TABLES_OF_FORMAT_3 = """
CREATE TABLE pieces (id INTEGER PRIMARY KEY, hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL);
CREATE TABLE original_pieces (
    original_id INTEGER NOT NULL REFERENCES originals,
    place INTEGER NOT NULL,
    piece_id INTEGER NOT NULL REFERENCES pieces,
    PRIMARY KEY (original_id, place)
) WITHOUT ROWID;
CREATE INDEX originals_by_piece ON original_pieces (piece_id);
ALTER TABLE versions ADD COLUMN lost INTEGER;
CREATE TABLE copy_keys (
    url_id INTEGER PRIMARY KEY,
    content_id INTEGER NOT NULL,
    text INTEGER NOT NULL,
    page INTEGER NOT NULL,
    canonical INTEGER NOT NULL
);
CREATE TRIGGER forget_copy_keys AFTER DELETE ON urls BEGIN DELETE FROM copy_keys WHERE url_id = old.id; END;
CREATE TABLE sources (
    prefix TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    confirmed INTEGER NOT NULL
) WITHOUT ROWID;
DROP TABLE labels;
CREATE VIRTUAL TABLE labels USING fts5 (
    title, summary, headings, anchors, terms, parts, content = '', columnsize = 0, tokenize = 'ascii'
);
"""


def _to_format_3(store: Connection) -> None:
    _run(store, _TABLES_OF_FORMAT_3)
    derived.refill(store, "labels")
    keep_scopes(store)
    if hide_tokens(store):
        _renew_id(store)
        store.set_meta(UNSCRUBBED, True)
    copy_keys.catch_up(store)
    name_sources(store)


# MIGRATIONS[n] takes an index from format n to n + 1. The views are made afresh afterwards.
MIGRATIONS: dict[int, Callable[[Connection], None]] = {1: _to_format_2, 2: _to_format_3}


def upgrade(store: Connection, wanted: int) -> None:
    version = store.value("PRAGMA user_version")
    if version == wanted:  # another sharer was first
        return
    if version == 0:
        _run(store, SCHEMA)
        _renew_id(store)
        derived.record_word_rules(store)
    else:
        for (name,) in store.db.execute("SELECT name FROM sqlite_master WHERE type = 'view'").fetchall():
            if name in VIEWS:
                store.write(f"DROP VIEW {name}")
        for step in range(version, wanted):
            MIGRATIONS[step](store)
    for name, select in VIEWS.items():
        store.write(f"CREATE VIEW {name} AS {select.strip()}")
    for setting in _POSTINGS_SETTINGS.items():
        store.write("INSERT INTO postings (postings, rank) VALUES (?, ?)", *setting)
    store.write(f"PRAGMA user_version = {wanted}")


def _renew_id(store: Connection) -> None:
    store.set_meta("id", os.urandom(8).hex())


def _run(store: Connection, script: str) -> None:
    """A semicolon at the end of a line ends a statement. Not `executescript`, which would commit."""
    for statement in script.split(";\n"):
        store.write(statement)
