import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.containers import zipped
from wfind_index.store.database import DATABASE


@pytest.fixture(params=["noted", "as an older release left it"])
def project(cli, monkeypatch, request):
    files = {"docs/a.txt": "first", "docs/pay.txt": "salary", "docs/old.zip": zipped({"b.txt": "inner"})}
    monkeypatch.chdir(folder := cli.folder(files, "tea"))
    cli("init")
    cli("crawl", "docs", cli.folder({"c.txt": "outside"}, "other"), "-exclude", f"{folder}/docs/pay")
    if request.param != "noted":
        with closing(sqlite3.connect(folder / "indexes/default" / DATABASE)) as db, db:
            assert db.execute("DELETE FROM meta WHERE key = 'project'").rowcount
    return folder


@pytest.mark.parametrize("carry", [shutil.move, shutil.copytree])
@pytest.mark.parametrize("command", [("refresh",), ("crawl", ".", "-exclude", "pay")])
def test_a_project_refreshes_in_its_new_place(cli, project, monkeypatch, carry, command):
    carry(project, new := cli.root / "new tea")
    monkeypatch.chdir(new / "docs")
    (new / "docs/a.txt").write_text("second")
    cli(*command)
    paths = ["new tea/docs/a.txt", "new tea/docs/old.zip", "new tea/docs/old.zip!/b.txt", "other/c.txt"]
    assert cli("query").lines == [f"{cli.root}/{path}" for path in paths]
    assert cli("show", "a.txt", "-earlier", "1").out.strip() == "first"
    assert cli.query("-source", "docs", "second") == ["a.txt"]
    cli("verify")


def test_an_index_that_is_brought_into_another_project_keeps_its_folders(cli, project, monkeypatch):
    shutil.copytree(project / "indexes", cli.root / "coffee/indexes")
    monkeypatch.chdir(cli.root / "coffee")
    cli("refresh")
    assert cli("query", "first").lines == [f"{project}/docs/a.txt"]


def test_an_index_of_the_users_own_is_read_and_refreshed_but_not_written_by_name(cli, project, monkeypatch):
    monkeypatch.chdir(cli.cwd)
    cli("crawl", cli.folder({"d.txt": "mine"}), "-index", "own")
    monkeypatch.chdir(project)
    cli.folder({"d.txt": "still mine"})
    cli("refresh", "-index", "own")
    cli("remove", "-all", "-index", "own", ok=(2,))
    assert cli.query("still", "-index", "own") == ["d.txt"]
