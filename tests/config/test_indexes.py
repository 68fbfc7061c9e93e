import os
from pathlib import Path

import pytest

from wfind_index.config.indexes import Selection, init_folder, list_indexes, locate
from wfind_index.errors import UsageError


def test_names_live_at_home_until_the_working_folder_is_marked(tmp_path):
    (tmp_path / "indexes").mkdir()
    assert locate("default") == str(tmp_path / "home/.wfind/indexes/default")
    assert init_folder(".") == init_folder(".") == str(tmp_path / "indexes")
    assert locate("docs") == str(tmp_path / "indexes/docs")
    assert locate("./docs/") == str(tmp_path / "docs")


def test_a_project_is_found_from_below_and_readers_go_on_to_the_users_own(tmp_path, write, monkeypatch):
    for name in ("both", "mine"):
        write(f"indexes/{name}/wfind-index.db", "")
    mine, project = locate("mine"), Path(init_folder("."))
    (project / "both").mkdir()
    (project / "both/wfind-index.db").touch()
    (tmp_path / "src").mkdir()
    monkeypatch.chdir("src")
    assert Selection("both,mine").folders() == Selection("*").folders() == [str(project / "both"), mine]
    assert Selection("mine").target == str(project / "mine")
    monkeypatch.setattr(os, "geteuid", lambda: 12345)
    assert locate("mine") == mine  # another account's marker, above the working folder


def test_only_a_new_folder_is_hidden_from_git(tmp_path):
    (tmp_path / "old/indexes").mkdir(parents=True)
    init_folder("old")
    init_folder("new")
    assert [(tmp_path / name / "indexes/.gitignore").exists() for name in ("old", "new")] == [False, True]


@pytest.mark.parametrize(
    "name", ["", ".", "..", "-lines", "a b", "a,b", "x" * 300, "caf\udce9", "http://a.example/"], ids=ascii
)
def test_bad_names(name):
    with pytest.raises(UsageError):
        locate(name)


def test_listing(write):
    assert list_indexes() == []
    for path in ("b/wfind-index.db", "a/wfind-index.db", "c/notes.txt"):
        write(f"indexes/{path}", "")
    assert list_indexes() == [("a", locate("a")), ("b", locate("b"))]
