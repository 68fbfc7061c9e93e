"""-allowcrawl. Look-ups are stubbed, and every connection ends at the test's own site."""

import socket
import time
from unittest import mock

import pytest

from tests.support.server import Reply, page
from wfind_index import Index
from wfind_index.fetch import addresses

PUBLIC = "http://public.test"


@pytest.fixture(autouse=True)
def web(site, monkeypatch):
    connect = addresses.open_socket

    def look_up(host, port, **_):
        address = "100.128.0.1" if host == "public.test" else "127.0.0.1"
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port))]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(addresses, "open_socket", lambda *_: connect(socket.AF_INET, ("127.0.0.1", site.port), 30))
    site.pages = {"/": page("walrus", "a", "b"), "/a": page("otter"), "/b": page("seal")}
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.01"


def test_a_crawl_has_a_limit_and_progress_and_can_be_searched(cli, connect):
    ask, steps = connect("*", most_pages=2), []

    async def progress(done, total, message):
        steps.append(done)

    assert ask("crawl", url=f"{PUBLIC}/", pages=3).failed
    assert "limit of 2 pages" in ask("crawl", url=f"{PUBLIC}/", progress=progress).text
    assert steps and Index("assistant").count() == 2
    assert "walrus" in ask("search", query="walrus").quoted


def test_only_the_public_web_is_crawled(cli, site, connect):
    ask, folder = connect(most_pages=10), cli.folder({"key.txt": "secret"})
    for url in (folder, folder.as_uri(), "ftp://public.test/", "{file,http}://public.test/"):
        assert "only public http" in ask("crawl", url=str(url)).text
    for url in (site.url, f"http://localhost:{site.port}/", "http://inner.test/"):
        assert "not on the public web" in ask("crawl", url=url).text
    assert site.log == []
    site.pages["/"] = Reply(302, {"Location": f"{site.url}/a"})
    assert ask("crawl", url=f"{PUBLIC}/").failed
    assert site.gets() == ["/"] and not cli.index.exists()


def test_a_crawl_spends_no_login_and_expands_no_range(cli, site, connect):
    (cli.home / ".netrc").write_text("machine public.test login ann password secret\n")
    site.fallback = Reply(401, {"WWW-Authenticate": 'Basic realm="x"'})
    assert connect(most_pages=10)("crawl", url=f"{PUBLIC}/[1-3]").failed
    assert len(site.gets()) == 1
    assert not any("Authorization" in request.headers for request in site.log)


def test_refresh_leaves_private_sites_alone(cli, site, connect):
    folder = cli.folder({"a.txt": "first"})
    for start in (f"{PUBLIC}/", f"{site.url}/a", folder):
        cli("crawl", start)
    ask = connect(most_pages=10)
    assert "use `refresh`" in ask("crawl", url=PUBLIC).text
    site.pages["/a"] = page("changed")
    (folder / "a.txt").write_text("changed")
    reply = ask("refresh")
    assert f"{PUBLIC}/: 3 documents (1 changed" in reply.text and reply.text.count("not on the public web") == 1
    assert cli("query", "changed").lines == [f"{folder}/a.txt", f"{PUBLIC}/a"] and Index().stats().stale == 0


def test_a_crawl_of_several_kinds_is_refreshed_for_its_folder_and_its_public_site(cli, site, connect):
    cli("crawl", f"{PUBLIC}/", f"{site.url}/a", folder := cli.folder({"a.txt": "first"}), "-depth", "1")
    before = Index().stats().crawls
    site.pages |= {"/": page("walrus", "a"), "/a": page("changed"), "/b": Reply(404)}
    (folder / "a.txt").write_text("changed")
    reply = connect(most_pages=10)("refresh").text
    assert reply.count("not on the public web") == 1 and f"{site.url}/a: not refreshed" in reply
    assert cli("query", "changed").lines == [f"{folder}/a.txt", f"{PUBLIC}/a"]
    assert f"{PUBLIC}/b" not in cli("query").lines and f"{PUBLIC}/\n" in cli("why", f"{PUBLIC}/a").out
    assert [one.starts for one in Index().stats().crawls] == [one.starts for one in before]
    assert Index().stats().stale == 0


def test_without_leave_to_crawl_only_folders_are_refreshed(cli, site, connect):
    cli("crawl", f"{PUBLIC}/", cli.folder({"a.txt": "first"}))
    cli.folder({"a.txt": "second"})
    site.log.clear()
    ask = connect()
    assert "1 changed" in ask("refresh").text and "second" in ask("grep", pattern="sec", within="docs").quoted
    assert "only the user" in ask("refresh", within="public").text
    assert site.log == [] and not ask.tools()["refresh"].annotations.open_world_hint


def test_a_refresh_tells_of_the_credentials_that_it_erased(cli, connect):
    folder = cli.folder({"a.txt": "word", ".env": "KEY=1"})
    cli("crawl", folder / ".env", "-index", cli.root / "other")
    cli("remove", "-forget", folder / ".env", "-index", cli.root / "other")
    cli("crawl", folder)
    cli("merge", cli.root / "other")
    assert "1 credential erased" in connect()("refresh").text and cli.query() == ["a.txt"]


def test_a_refresh_that_read_nothing_leaves_the_time_of_update(cli, site, connect):
    cli("crawl", site.url)
    before = Index().stats().updated
    with mock.patch("time.time", return_value=time.time() + 86400):
        connect(most_pages=10)("refresh")
        assert Index().stats().updated == before
        cli("refresh")
        assert Index().stats().updated > before


def test_null_is_no_argument_and_an_unknown_one_is_refused(cli, connect):
    cli("crawl", cli.folder({"a.txt": "Walrus"}))
    ask = connect()
    assert "Walrus" in ask("grep", pattern="Walrus", within=None, ignore_case=None).quoted
    refused = ask("grep", pattern="walrus", ignoreCase=True)
    assert refused.failed and "no argument ignoreCase; it takes pattern, within, ignore_case" in refused.text
    assert ask("grep", pattern=None).failed


@pytest.mark.parametrize("most_pages", [None, 10])
def test_the_hints_are_true(connect, most_pages):
    for name, tool in connect(most_pages=most_pages).tools().items():
        hints, writes = tool.annotations, name in ("crawl", "refresh")
        assert (hints.read_only_hint, bool(hints.destructive_hint)) == (not writes, writes)
        assert hints.open_world_hint == (writes and most_pages is not None)
