import os
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.store.formats.make import SITE, released_formats, unpack
from wfind_index.store.base import lock
from wfind_index.store.base.packing import pack_json, unpack_json
from wfind_index.store.content import derived
from wfind_index.store.database import DATABASE, FORMAT_VERSION, Store

KILLED_BEFORE_COMMIT = """
import os, sys
from wfind_index.store.database import Store
Store.commit = lambda store: (store.db.execute("PRAGMA shrink_memory"), os.kill(os.getpid(), 9))
Store(sys.argv[1])
"""


def schema(store):
    """Each object's statement, whatever its comments, spacing and quotes."""
    rows = store.db.execute("SELECT name, sql FROM sqlite_master WHERE sql NOT NULL")
    return {name: re.findall(r"\w+|[^\w\s\"]", re.sub("--.*", "", sql)) for name, sql in rows}


def dump(folder):
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.execute("PRAGMA wal_checkpoint")
    return (folder / DATABASE).read_bytes()[100:]  # its header counts every write


@pytest.mark.parametrize("version", released_formats())
def test_a_migrated_index_has_the_schema_of_a_new_one(tmp_path, version):
    unpack(version, tmp_path / "old")
    with Store(str(tmp_path / "old")) as migrated, Store(str(tmp_path / "new"), "write", create=True) as new:
        assert schema(migrated) == schema(new)
        assert migrated.value("PRAGMA user_version") == FORMAT_VERSION


def test_a_hit_still_links_to_the_last_of_the_ids_at_its_place(cli):
    unpack(1, cli.index)
    with closing(sqlite3.connect(cli.index / DATABASE)) as database, database:
        for content_id, packed in database.execute("SELECT content_id, details FROM texts").fetchall():
            details = unpack_json(packed)
            details["anchors"] = [one for name, at in details["anchors"] for one in (("wrapper", at), (name, at))]
            database.execute("UPDATE texts SET details = ? WHERE content_id = ?", (pack_json(details), content_id))
    assert f"{SITE}/guide.html#locks" in cli("search", "barrier").out


def test_a_kill_leaves_the_old_format_whole(cli):
    unpack(1, cli.index)
    before = dump(cli.index)
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_COMMIT, cli.index]).returncode == -signal.SIGKILL
    assert dump(cli.index) == before
    cli("verify")


def test_an_old_index_that_cannot_be_written_is_read_through_a_copy(cli, monkeypatch):
    def refuse(*_, **__):
        raise OSError(30, "Read-only file system")

    unpack(1, cli.index)
    before = (cli.index / DATABASE).read_bytes()
    monkeypatch.setattr(lock, "Lock", refuse)
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert cli.query("memory barrier") == ["guide.html"]
    assert cli("show", f"{SITE}/notes.txt", "-earlier", "1").out.strip() == "older notes"
    cli("verify")
    assert os.listdir(cli.index) == [DATABASE] and (cli.index / DATABASE).read_bytes() == before


def test_derived_tables_can_be_refilled_from_the_texts(cli):
    unpack(1, cli.index)
    with Store(str(cli.index), "write") as store:
        for table in derived.TABLES:
            table.clear(store)
        derived.refill(store, *(table.name for table in derived.TABLES))
    cli("verify")
    assert cli.query("*arrier") == ["guide.html"]
