"""Making a new index, or bringing an older one to the current format, inside the caller's transaction."""

import os
from collections.abc import Callable

from wfind_index.store import derived
from wfind_index.store.attempt_reasons import add_reason_codes
from wfind_index.store.connection import Connection
from wfind_index.store.schema import SCHEMA
from wfind_index.store.views import VIEWS

# Added columns come last in SCHEMA too, with the same defaults.
_TABLES_OF_FORMAT_2 = """
ALTER TABLE fetches ADD COLUMN reason TEXT NOT NULL DEFAULT '';
ALTER TABLE fetches ADD COLUMN details TEXT NOT NULL DEFAULT '';
"""


def _to_format_2(store: Connection) -> None:
    _run(store, _TABLES_OF_FORMAT_2)
    add_reason_codes(store)


# MIGRATIONS[n] takes an index from format n to n + 1. The views are made afresh afterwards.
MIGRATIONS: dict[int, Callable[[Connection], None]] = {1: _to_format_2}


def upgrade(store: Connection, wanted: int) -> None:
    version = store.value("PRAGMA user_version")
    if version == wanted:  # another sharer was first
        return
    if version == 0:
        _run(store, SCHEMA)
        store.set_meta("id", os.urandom(8).hex())
        derived.record_word_rules(store)
    else:
        for name in VIEWS:
            store.write(f"DROP VIEW IF EXISTS {name}")
        for step in range(version, wanted):
            MIGRATIONS[step](store)
    for name, select in VIEWS.items():
        store.write(f"CREATE VIEW {name} AS {select.strip()}")
    store.write(f"PRAGMA user_version = {wanted}")


def _run(store: Connection, script: str) -> None:
    """A semicolon at the end of a line ends a statement. Not `executescript`, which would commit."""
    for statement in script.split(";\n"):
        store.write(statement)
