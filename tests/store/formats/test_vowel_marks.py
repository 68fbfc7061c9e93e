"""Format 1 kept the vowel marks of Arabic and Hebrew in its words. Its release made `1-vowels.txz`."""

import signal
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.store.formats.make import SITE
from tests.store.formats.test_migration import KILLED_BEFORE_COMMIT, dump
from wfind_index import Index
from wfind_index.store.base import lock
from wfind_index.store.database import DATABASE


@pytest.fixture
def old_whoosh(cli):
    """Unpacks the index, and gives a folder that stands for its Whoosh index."""
    cli.index.mkdir(parents=True)
    with tarfile.open(Path(__file__).with_name("1-vowels.txz")) as archive:
        (cli.index / DATABASE).write_bytes(archive.extractfile(DATABASE).read())
    with closing(sqlite3.connect(cli.index / DATABASE)) as database:
        [(index_id,)] = database.execute("SELECT value FROM meta WHERE key = 'id'")
    (folder := cli.index / f"whoosh-{index_id}").mkdir()
    (folder / "_MAIN_1.toc").write_text("the old words")
    return folder


@pytest.mark.parametrize("writable", [True, False])
@pytest.mark.parametrize("engine", ["fts5", "whoosh"])
def test_words_are_found_with_or_without_their_marks(cli, old_whoosh, monkeypatch, engine, writable):
    def refuse(*_, **__):
        raise OSError(30, "Read-only file system")

    if not writable:
        monkeypatch.setattr(lock, "Lock", refuse)
    for word, name in {
        "كتب": "ar.txt",
        "كَتَبَ": "ar.txt",
        "ברא": "he.html",
        "בָּרָא": "he.html",
        "*ראשית": "he.html",
    }.items():
        assert cli.query(word, "-engine", engine) == [name]
    assert cli("search", "שלום", "-json").json[0]["title"] == "שָׁלוֹם"
    then = datetime.fromtimestamp(Index().versions(f"{SITE}/ar.txt")[-1].id / 1e6 + 0.001, UTC).isoformat()
    assert cli("query", "قرأ", "-lines", "-asof", then).lines == [f"{SITE}/ar.txt:1:قَرَأَ الطَّالِبُ"]
    assert old_whoosh.exists() != writable
    cli("verify")


def test_a_kill_leaves_the_database_and_its_whoosh_index(cli, old_whoosh):
    before = dump(cli.index)
    assert subprocess.run([sys.executable, "-c", KILLED_BEFORE_COMMIT, cli.index]).returncode == -signal.SIGKILL
    assert dump(cli.index) == before and old_whoosh.exists()
    assert cli.query("كتب") == ["ar.txt"]


def test_only_whoosh_folders_are_deleted_whatever_the_database_says(cli, old_whoosh):
    letters = cli.folder({"letter": "precious"}, "letters")
    (cli.index / "whoosh-notes").mkdir()
    (cli.index / f"whoosh-{'0' * 16}").symlink_to(letters)
    with closing(sqlite3.connect(cli.index / DATABASE)) as database, database:
        database.execute("UPDATE meta SET value = ? WHERE key = 'id'", (f"notes/{'../' * 5}letters",))
    for command in (["verify"], ["reindex"], ["remove", "-all"]):
        cli(*command)
        assert (letters / "letter").exists() and (cli.index / "whoosh-notes").exists()
