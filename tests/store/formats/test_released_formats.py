"""An index of every format opens whole."""

import pytest

from tests.store.formats.make import GUIDE, SITE, pages, released_formats, unpack

pytestmark = pytest.mark.usefixtures("stored")

ANSWERS = {
    ("memory barrier",): ["guide.html"],
    ("cafe", "図書"): ["guide.html"],
    ("$barier", "~memery"): ["guide.html"],
    ("/a->b/",): ["guide.html"],
    ("well known", "wellknown"): ["manual.pdf"],
    ("*otes", "-name", "txt"): ["notes.txt"],
    ("steadfast",): ["flaky.html"],
    ("retired", "-or", "older"): [],
}


@pytest.fixture(params=released_formats())
def stored(cli, request):
    unpack(request.param, cli.index)


@pytest.mark.parametrize("upkeep", ["verify", "reindex"])
def test_its_documents_are_found(cli, upkeep):
    cli(upkeep)
    assert {query: cli.query(*query) for query in ANSWERS} == ANSWERS
    assert [hit["title"] for hit in cli("query", "tidings", "-json").json] == ["Release"]
    assert cli("search", "locks", "-json").json[0]["url"].startswith(f"{SITE}/guide.html")
    assert cli("show", f"{SITE}/guide.html", "-raw").out == GUIDE
    assert "second page" in cli("show", f"{SITE}/manual.pdf", "-page", "2").out


def test_its_history_and_links_are_there(cli):
    changes = {change["url"]: change["change"] for change in cli("changes", "-json").json}
    assert changes == {f"{SITE}/notes.txt": "changed", f"{SITE}/old.html": "removed"}
    assert cli("show", f"{SITE}/notes.txt", "-earlier", "1").out.strip() == "older notes"
    assert "stale" in cli("why", f"{SITE}/flaky.html").out
    assert "404" in cli("why", f"{SITE}/missing", ok=(1,)).out
    assert cli.query("home", "|", "barrier") == ["guide.html"]


def test_its_crawls_can_be_repeated(cli, site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    site.pages = pages(second_run=True) | {f"{SITE}/notes.txt": "newest notes"}
    cli("reindex")  # a copy that an earlier release read would be fetched whole
    cli("refresh")
    assert cli.query("newest") == ["notes.txt"]
    assert f"{SITE}/news.xml" in site.gets()
    assert [seen.headers["If-None-Match"] for seen in site.log if "guide" in seen.path] == ['"guide"']
    cli("verify")


@pytest.mark.parametrize("stored", [1, 2], indirect=True)
def test_its_user_is_told_to_read_it_again(cli, stored):
    assert "reindex" in cli("grep", "barrier").err
    cli("reindex")
    assert "reindex" not in cli("grep", "barrier").err
