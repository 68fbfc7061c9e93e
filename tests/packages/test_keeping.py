import os
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest

from tests.support.projects import SITE, module, npm_project, python_project, wheel
from wfind_index import Index, StoreError
from wfind_index.config.indexes import deps_index
from wfind_index.packages import keeping
from wfind_index.store.database import Store


def kettle(version, parameter):
    return wheel("kettle", version, {"kettle/__init__.py": f"def boil({parameter}): 'Heat it.'"})


@pytest.fixture
def tea(project):
    spout = module("spout", "2", {"README.md": "Heat it gently."})
    project.index(python_project("kettle"), kettle("1", "gallons"), npm_project("spout"), spout)
    return project


def upgrade(project):
    project.uninstall(f"{SITE}/kettle-1.dist-info")
    project.write(kettle("2", "litres"))


def test_after_an_upgrade_nothing_has_the_old_answer(tea):
    index, before = Index(), datetime.now(UTC)
    assert list(index.grep("gallons"))
    upgrade(tea)
    assert {hit.version for hit in index.grep("litres")} == {"2"}
    assert not list(index.grep("gallons"))
    assert not list(index.grep("gallons", asof=before))
    assert "gallons" not in tea.cli("changes", "-diff").out
    assert "spout" not in tea.cli("changes").out
    assert not list(index.verify())


def test_a_removal_and_a_new_dependency_are_seen(tea):
    tea.uninstall("node_modules/spout")
    tea.write({"requirements-dev.txt": "lid"}, wheel("lid", "5", {}, "Keeps the steam in."))
    assert tea.versions() == ["kettle@1", "lid@5"]
    tea.uninstall(".venv")
    assert Index().count() == 0


def test_the_same_files_installed_again_are_not_read(tea):
    tea.uninstall(".venv")
    done = tea.index(python_project("kettle"), kettle("1", "gallons"), module("spout", "2", {"README.md": "Patched."}))
    assert [(one.name, one.read) for one in done.packages] == [("kettle", False), ("spout", True)]


def test_work_on_the_project_costs_a_reader_nothing(tea, monkeypatch):
    monkeypatch.delattr(keeping, "catch_up")
    tea.write({"main.py": "", "src/a.py": ""})
    assert Index().count()


def test_readers_at_once_all_wait_for_the_new_answer(tea):
    upgrade(tea)
    with ThreadPoolExecutor() as pool:
        found = list(pool.map(lambda _: {hit.version for hit in Index().grep("def boil")}, range(3)))
    assert found == [{"2"}] * 3


def test_an_index_that_cannot_catch_up_is_not_read(tea):
    with Store(deps_index(), "write"):
        os.utime(tea.folder / "package.json", (1, 1))
        assert Index().count()
        upgrade(tea)
        with pytest.raises(StoreError, match="packages have changed"):
            Index().count()


def test_it_joins_the_default_index_inside_the_project_only(tea, monkeypatch):
    tea.cli("crawl", tea.cli.folder({"a.txt": "Heat it up."}))
    tea.cli("crawl", tea.cli.folder({"b.txt": "Heat it more."}, "more"), "-index", "other")

    def indexes(name):
        return {hit.index for hit in Index(name).grep("Heat it")}

    assert [indexes(name) for name in (None, "*", "other", "@deps")] == [
        {"default", "@deps"}, {"default", "other", "@deps"}, {"other"}, {"@deps"},
    ]  # fmt: skip
    assert Index().stats().documents == 1
    assert "kettle" in tea.cli("list").out
    tea.cli("merge", "default", "-index", "other")
    assert Index("other").count() == 2
    monkeypatch.chdir(tea.cli.home)
    assert indexes("*") == {"default", "other"}
    assert "wfind-index deps" in tea.cli("search", "heat", "-index", "@deps", ok=(2,)).err


def test_refresh_reads_packages_only_into_their_own_index(tea):
    upgrade(tea)
    assert Index().refresh().added
    folder = tea.cli.folder({"a.txt": "Mine."})
    assert "only a project's packages" in tea.cli("crawl", folder, "-index", "@deps", ok=(2,)).err
    tea.cli("crawl", folder, "-index", "mine")
    tea.cli("merge", "@deps", "-index", "mine")
    tea.cli("refresh", "-index", "mine")
    assert list(Index("mine").grep("Mine"))


def test_a_file_that_is_patched_by_hand_is_stale_until_a_refresh(tea):
    tea.write({f"{SITE}/kettle/__init__.py": "def boil(firkins): 'Heat it.'"})
    assert [hit.stale for hit in Index().grep("gallons", in_=tea.folder)] == [True]
    Index().refresh()
    assert not list(Index().grep("gallons"))
