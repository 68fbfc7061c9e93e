import base64
import hashlib
import io
import json
import tarfile

import pytest

from tests.support.projects import SITE, module, npm_project, python_project, wheel
from tests.support.server import Reply
from wfind_index import Index
from wfind_index.errors import WfindWarning
from wfind_index.packages.online import site as sites


def tarball(top, files):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz") as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def publish(site, name, version, files, digest=""):
    data, file = tarball(f"{name}-{version}", files), f"{name}-{version}.tar.gz"
    link = f'<a href="../../files/{file}#sha256={digest or hashlib.sha256(data).hexdigest()}">{file}</a>'
    site.pages[f"/files/{file}"] = data
    site.pages[f"/simple/{name}/"] = site.pages.get(f"/simple/{name}/", "") + link


def found(word):
    return [(hit.url.rpartition("/")[2], hit.source, hit.version) for hit in Index().grep(word)]


@pytest.fixture
def registry(project, site, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", f"{site.url}/simple")
    monkeypatch.setenv("npm_config_registry", site.url)
    return site


def test_docs_come_from_that_very_version(project, registry):
    docs = ["docs/en/use.md", "docs/de/nutzen.md", "tests/notes.md", "docs/conf.py"]
    publish(registry, "kettle", "1.0", dict.fromkeys(docs, "# Use\n\nUse vinegar."))
    publish(registry, "kettle", "1.0.1", {"docs/use.md": "Use vinegar and salt."})
    project.index(python_project("Kettle"), wheel("Kettle", "1.0", {}))
    assert not registry.log
    Index.deps(online=True)
    assert found("vinegar") == [("use.md", "Kettle", "1.0")]
    registry.log.clear()
    Index.deps(online=True)
    project.uninstall(f"{SITE}/Kettle-1.0.dist-info")
    project.write(wheel("Kettle", "1.0.1", {}))
    with pytest.warns(WfindWarning, match="deps -online"):
        assert not found("vinegar")
    assert not registry.log


def test_a_failure_costs_only_its_package_and_is_tried_again(project, registry):
    publish(registry, "forged", "1", {"docs/a.md": "vinegar"}, digest="00")
    publish(registry, "good", "1", {"docs/a.md": "vinegar"})
    registry.pages["/simple/down/"] = Reply(500)
    registry.pages["/simple/local/"] = '<a href="file:///local-1.tar.gz">it</a>'
    names = ["down", "forged", "good", "local"]
    done = project.index(python_project(*names), *(wheel(name, "1", {}) for name in names), online=True, tries=1)
    for package, said in zip(done.packages, ["500", "its sha256", "1 document", "no http"], strict=True):
        assert said in package.online
    registry.pages["/simple/down/"] = ""
    publish(registry, "down", "1", {"docs/a.md": "vinegar"})
    Index.deps(online=True, tries=1)
    assert [source for _, source, _ in found("vinegar")] == ["down", "good"]


def test_logins_go_to_their_registries_and_are_not_stored(project, site, other_site):
    data = tarball("package", {"docs/use.md": "vinegar", "README.md": "vinegar"})
    integrity = "sha512-" + base64.b64encode(hashlib.sha512(data).digest()).decode()
    record = {"dist": {"tarball": f"{other_site.url}/s.tgz", "integrity": integrity}}
    site.pages["/npm/@tea%2Fspout"], other_site.pages["/s.tgz"] = json.dumps({"versions": {"2": record}}), data
    publish(site, "kettle", "1", {"docs/use.md": "vinegar"})
    settings = {
        ".npmrc": f"@tea:registry={site.url}/npm/\n{site.url[5:]}/:_authToken=hunter2\n",
        ".venv/pip.conf": f"[global]\nindex-url = {site.url.replace('//', '//ann:hunter3@')}/simple\n",
    }
    packages = (
        npm_project("@tea/spout"),
        module("@tea/spout", "2", {}),
        python_project("kettle"),
        wheel("kettle", "1", {}),
    )
    project.index(settings, *packages, online=True)
    assert sorted(source for _, source, _ in found("vinegar")) == ["@tea/spout", "kettle"]
    assert {seen.headers["Authorization"] for seen in site.log} >= {"Bearer hunter2", "Basic YW5uOmh1bnRlcjM="}
    assert not any(seen.headers["Authorization"] for seen in other_site.log)
    assert b"hunter" not in project.cli.stored_bytes()


def test_the_default_registry_is_asked_of_a_pip_outside_the_project(project, site, monkeypatch):
    publish(site, "kettle", "1", {"docs/use.md": "vinegar"})
    script = f"#!/bin/sh\necho '-i, --index-url <url> Base URL (default {site.url}/simple).'\n"
    project.write({"../home/bin/pip3": script, ".venv/bin/pip3": f"{script}: > {project.folder}/ran"})
    for path in ("../home/bin/pip3", ".venv/bin/pip3"):
        (project.folder / path).chmod(0o755)
    monkeypatch.setenv("PATH", f"{project.folder}/.venv/bin:{project.cli.home}/bin")
    project.index(python_project("kettle"), wheel("kettle", "1", {}), online=True)
    assert found("vinegar")
    assert not (project.folder / "ran").exists()


def edition(name, inventory=""):
    pages = {f"/en/{name}/": '<a href="use.html">Use</a>', f"/en/{name}/use.html": f"<p>vinegar in {name}"}
    header = f"# Sphinx inventory version 2\n# Project: kettle\n# Version: {inventory}\n"
    return pages | ({f"/en/{name}/objects.inv": header} if inventory else {})


@pytest.mark.parametrize(
    ("pages", "taken", "version"),
    [
        (edition("v1.2.3"), "v1.2.3", "1.2.3"),
        (edition("stable", "1.2"), "stable", "1.2.3"),
        (edition("stable", "2.0"), "latest", "1.2.3 (unconfirmed)"),
        ({"/en/1.2.3/": Reply(302, {"Location": "/en/latest/"})}, "latest", "1.2.3 (unconfirmed)"),
    ],
)
def test_else_the_site_at_the_right_version(project, registry, other_site, pages, taken, version):
    other_site.pages = {"/": Reply(302, {"Location": "/en/latest/"}), **edition("latest", "3.0"), **pages}
    fields = f"Project-URL: Docs, {other_site.url}/\n"
    project.index(python_project("kettle"), wheel("kettle", "1.2.3", {}, fields=fields), online=True)
    assert found(f"vinegar in {taken}") == found("vinegar") == [("use.html", "kettle", version)]
    other_site.log.clear()
    Index().refresh()
    project.uninstall(f"{SITE}/kettle-1.2.3.dist-info")
    assert not found("vinegar")
    assert not other_site.log


def test_a_site_is_bounded_and_can_be_refused(project, registry, other_site):
    other_site.pages = {"/docs/": "".join(f'<a href="{number}.html">page</a>' for number in range(9))}
    other_site.pages |= {f"/docs/{number}.html": f"<p>vinegar {number}" for number in range(9)}
    repository = {"homepage": f"{other_site.url}/tea/lid#readme", "repository": "tea/lid"}
    installed = module("spout", "2", {}, homepage=f"{other_site.url}/docs/"), module("lid", "1", {}, **repository)
    project.index(npm_project("spout", "lid"), *installed, online=True, sites=False)
    assert not other_site.log
    assert "stopped by -maxpages" in project.cli("deps", "-online", "-maxpages", 4).err
    assert len(found("vinegar")) == 3
    assert "/tea/lid" not in other_site.gets()


def test_a_slow_site_is_given_up(project, registry, other_site, monkeypatch):
    monkeypatch.setattr(sites, "MAX_MINUTES", 0)
    other_site.pages = {"/docs/": '<a href="start/">Start</a>', "/docs/start/": "<p>vinegar"}
    installed = module("spout", "2", {}, homepage=f"{other_site.url}/docs/start/")
    [package] = project.index(npm_project("spout"), installed, online=True).packages
    assert f"{other_site.url}/docs/: stopped after" in package.online
    monkeypatch.setattr(sites, "MAX_MINUTES", 5)
    Index.deps(online=True)
    assert found("vinegar")
