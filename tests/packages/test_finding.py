import json
import os

import pytest

from tests.support.projects import SITE, module, npm_project, python_project, wheel
from wfind_index import Index

README = {"README.md": "# Read me"}


def wheels(*names, **where):
    return {path: text for name in names for path, text in wheel(name, "1", {}, "About.", **where).items()}


def names(done):
    return [package.name for package in done.packages]


def test_every_list_of_python_dependencies(project):
    pyproject = """
        [project]
        name = "tea"
        dependencies = ["A_a[fast]>=1", "absent", "windows; sys_platform == 'none'", "tea[all]"]
        optional-dependencies.all = ["b"]
        [dependency-groups]
        dev = ["c", {include-group = "x"}]
        [tool.poetry.group.docs.dependencies]
        d = "*"
        """
    lists = {
        "pyproject.toml": pyproject,
        "requirements.txt": "e==1 \\\r\n --hash=md5:0 # why\r\n-r more/base.txt\r\n--pre\r\n".encode("utf-16"),
        "more/base.txt": "-e git+https://example.org/f.git#egg=f\n-r ../requirements.txt",
        "requirements/lock.txt": "# made by pip-compile\nindirect==1",
        "setup.cfg": "[options]\ninstall_requires =\n  g>1\n",
    }  # fmt: skip
    installed = wheels("a-a", *"bcdefg", "indirect", "pip")
    done = project.index(python_project(), lists, installed)
    assert (names(done), done.missing, done.problems) == (["a-a", *"bcdefg"], ["absent"], [])
    assert names(Index.deps(all=True))[7:] == ["indirect"]


@pytest.mark.parametrize("folder", ["src/deep", "docs", "node_modules/spout"])
def test_the_project_is_found_from_inside(project, monkeypatch, folder):
    inner = {"docs/requirements.txt": "sphinx", "src/deep/a.py": ""}
    project.write(python_project("a"), wheels("a"), inner, module("spout", "1", {}))
    monkeypatch.chdir(folder)
    assert Index.deps().project == str(project.folder)


@pytest.mark.parametrize("variable", ["VIRTUAL_ENV", "CONDA_PREFIX"])
def test_an_active_environment_is_remembered(project, monkeypatch, variable):
    site = "../elsewhere/lib/python3.10/site-packages"
    monkeypatch.setenv(variable, str(project.cli.root / "elsewhere"))
    project.index({"requirements.txt": "a\nb"}, wheels("a", site=site))
    monkeypatch.delenv(variable)
    project.write(wheels("b", site=site))
    assert project.versions() == ["a@1", "b@1"]


def test_a_working_copy_is_followed(project):
    origin = {"url": (project.cli.root / "lib").as_uri(), "dir_info": {"editable": True}}
    installed = {
        "kettle.pth": f"{project.cli.root}/lib/src\n",
        "kettle-1.dist-info/direct_url.json": json.dumps(origin),
    }
    project.index(
        python_project("kettle"), wheel("kettle", "1", installed), {"../lib/src/kettle/__init__.py": "old = 1"}
    )
    project.write({"../lib/src/kettle/__init__.py": "fresh = 1"})
    assert project.sections().keys() == {"kettle", "kettle.fresh"}


def test_pnpm_links_and_indirect_packages(project):
    store = "node_modules/.pnpm/{}/node_modules/{}".format
    project.write(
        npm_project("spout"),
        module("spout", "2", README, store("spout@2", "spout"), dependencies={"washer": "1"}),
        module("washer", "1", README, store("washer@1", "washer")),
    )
    os.symlink(project.folder / store("spout@2", "spout"), "node_modules/spout")
    os.symlink(project.folder / store("washer@1", "washer"), store("spout@2", "washer"))
    assert names(Index.deps()) == ["spout"]
    assert names(Index.deps(all=True)) == ["spout", "washer"]


@pytest.mark.parametrize(
    "root", [npm_project(workspaces=["apps/*"]), {**npm_project(), "pnpm-workspace.yaml": "packages: ['apps/**']"}]
)
def test_each_member_of_a_workspace_has_its_own_versions(project, monkeypatch, root):
    project.index(
        root,
        module("a", "0", {}, "apps/a", dependencies={"spout": "1"}),
        module("b", "0", {}, "apps/b", devDependencies={"spout": "2"}),
        module("spout", "1", README),
        module("spout", "2", README, "apps/b/node_modules/spout"),
    )
    assert project.versions() == ["spout@1", "spout@2"]
    monkeypatch.chdir("apps/a")
    Index.deps()
    assert project.versions() == ["spout@1"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({}, "no project: looked for pyproject.toml"),
        ({"requirements.txt": "a"}, "no Python environment: looked for .venv"),
        (npm_project("a"), "looked for node_modules in"),
        ({"package.json": "{"}, "package.json cannot be read"),
        ({**python_project(), "pyproject.toml": "[project]\ndependencies = 'a'"}, "pyproject.toml cannot be read"),
    ],
)
def test_with_nothing_to_index_it_says_what_it_looked_for(project, files, said):
    project.write(files)
    error = project.cli("deps", ok=(2,)).err
    assert said in error
    assert str(project.folder) in error
    assert not list(project.cli.home.rglob("*.db"))


def test_one_fault_costs_only_itself(project):
    broken = {"node_modules/bad/package.json": "[", f"{SITE}/hollow-1.dist-info/RECORD": ""}
    project.write(python_project("a", "hollow"), wheels("a"), npm_project("bad", "gone"), broken)
    error = project.cli("deps").err
    assert "bad/package.json cannot be read" in error
    assert "hollow cannot be read" in error
    assert "declared, but not installed: gone" in error
    assert project.versions() == ["a@1"]
