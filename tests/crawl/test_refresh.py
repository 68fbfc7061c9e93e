import base64
import os
import shutil

import pytest

from tests.support import server
from tests.support.server import Reply, page, redirect, with_etag


def changes(cli):
    return {change["url"].rsplit("/", 1)[-1]: change["change"] for change in cli("changes", "-json").json}


def test_only_what_changed_is_fetched(cli, site):
    dated = {"Last-Modified": "Mon, 01 Jan 2024 00:00:00 GMT"}
    site.pages = {
        "/": with_etag(page("hub", "a", "b", "c", "skip")),
        "/a": with_etag(page("old words")),
        "/c": "gone soon",
    }
    site.pages["/b"] = lambda seen: Reply(304) if seen.headers["If-Modified-Since"] else Reply(200, dated, "steady")
    cli("crawl", f"{site.url}/", "-exclude", "skip")
    site.pages |= {"/a": with_etag(page("new words", "d"), 2), "/c": Reply(404), "/d": "fresh"}
    assert "1 added, 1 changed, 2 unchanged, 1 removed" in cli("refresh", "-endvalidate").err
    assert site.log[-1].headers["Cache-Control"] == "no-cache" and "/skip" not in site.gets()
    assert changes(cli) == {"a": "changed", "c": "removed", "d": "added"}
    assert {"-old words", "+new words"} <= set(cli("changes", "-diff").lines)
    assert cli.query("old", "-o", "gone") == [] and cli.query("steady") == ["b"]
    assert cli("show", f"{site.url}/c", "-earlier", "1").out == "gone soon\n"
    cli("refresh")
    assert changes(cli) == {} and not site.log[-1].headers["Cache-Control"]


@pytest.mark.parametrize(
    "failure",
    [
        Reply(500), Reply(403), Reply(429, {"Retry-After": "9999"}), redirect("/login"), server.reset(), server.stall(),
        server.short_body(), server.trickle(), server.redirect_loop(), server.raw("nonsense"), b"%PDF-1.4 damaged",
        Reply(204), Reply(202, body="checking your browser"),
    ],
    ids=lambda failure: "",
)  # fmt: skip
def test_a_failure_keeps_the_old_copy_and_the_pages_below(cli, site, failure):
    site.pages = {"/": page("", "hub"), "/hub": page("mango", "leaf"), "/leaf": page("papaya"), "/login": "sign in"}
    cli("crawl", f"{site.url}/", "-tries", "1", "-timeout", "0.3")
    site.pages["/hub"] = failure
    assert "marked stale" in cli("refresh").err
    hub, leaf = cli("query", "mango", "-o", "papaya", "-json").json
    assert hub["stale"] and leaf["url"].endswith("leaf")
    assert "stale" in cli("why", f"{site.url}/hub").out
    site.pages["/hub"] = page("mango", "leaf")
    cli("refresh")
    assert not any(hit["stale"] for hit in cli("query", "mango", "-o", "papaya", "-json").json)


def test_a_site_that_is_down_loses_nothing(cli, site):
    site.pages = {"/": page("one", "a"), "/a": page("two")}
    cli("crawl", f"{site.url}/", "-tries", "1")
    site.close()
    said = cli("refresh", ok=(2,)).err
    assert "2 could not be fetched" in said and "-norobots" not in said
    assert len(cli.query("one", "-o", "two")) == 2


def test_a_page_no_longer_linked_stays_until_its_server_says_it_is_gone(cli, site):
    site.pages = {"/": page("", "a", "b"), "/a": "kept", "/b": "kept"}
    cli("crawl", f"{site.url}/")
    site.pages |= {"/": page("home"), "/b": Reply(410)}
    cli("refresh")
    assert cli.query("kept") == ["a"]


def test_files_go_only_when_they_are_really_gone(cli):
    docs, usb = cli.folder({"a": "word", "sub/b": "word", "c": "word"}), cli.folder({"d": "word"}, "usb")
    single = cli.folder({"e": "word"}, "disk") / "e"
    cli("crawl", docs, usb, single)
    shutil.rmtree(docs / "sub")
    (docs / "c").unlink()
    cli.folder({"c/inner": "word"})
    usb.rename(cli.root / "unplugged")
    single.parent.rename(cli.root / "unplugged too")
    cli("refresh")
    assert cli.query("word") == ["a", "d", "e", "inner"]


def test_crawling_again_adds_nothing_and_history_is_bounded(cli):
    docs = cli.folder({"a": "version 0", "copy": "version 0"})
    for number in range(1, 5):
        cli("crawl", docs, "-keep", "2")
        (docs / "a").write_text(f"version {number}")
        os.utime(docs / "a", (number, number))
    assert cli.query("version") == ["a", "copy"]
    assert [cli("show", docs / "a", "-earlier", back).out for back in (0, 1, 2)] == [
        f"version {n}\n" for n in (3, 2, 1)
    ]
    cli("show", docs / "a", "-earlier", "3", ok=(2,))
    assert "2 earlier versions" in cli("prune").err
    cli("show", docs / "a", "-earlier", "1", ok=(2,))
    assert cli.query("0") == ["copy"]
    cli("verify")


def test_a_cut_body_is_fetched_whole_next_time(cli, site):
    site.pages["/a.txt"] = with_etag("start " + "x " * 500 + "end")
    cli("crawl", f"{site.url}/a.txt", "-maxsize", "100")
    assert "-maxsize" in cli("query", "end", ok=(1,)).err
    cli("crawl", f"{site.url}/a.txt")
    assert cli("query", "end").err == ""


def test_secrets_are_asked_for_again_and_go_only_where_they_went(cli, site, other_site):
    def guarded(seen):
        login = "Basic " + base64.b64encode(b"ann:hunter2").decode()
        known = seen.headers["X-Key"] == "hunter2" and seen.headers["Authorization"] == login
        return Reply(200, {"Set-Cookie": "id=hunter2"}, "members") if known else Reply(404)

    site.pages["/"], other_site.pages["/"] = guarded, "public"
    start = site.url.replace("//", "//ann:hunter2@") + "/"
    cli("crawl", start, "-addheader", "X-Key: hunter2")
    cli("crawl", f"{other_site.url}/")
    said = cli("refresh").err
    assert "-addheader" in said and "-login" in said and cli.query("members") == [""]
    said += cli("refresh", "-addheader", "X-Key: hunter2", "-login", start).err + cli("stats").out
    assert said.count("1 unchanged") == 3 and "hunter2" not in said and b"hunter2" not in cli.stored_bytes()
    assert not any(seen.headers["X-Key"] or seen.headers["Authorization"] for seen in other_site.log)


def test_a_start_that_was_never_read_is_not_saved(cli, site):
    site.pages["/"] = page("word")
    cli("crawl", f"{site.url}/")
    cli("crawl", f"{site.url}/typo", ok=(2,))
    assert "404" in cli("why", f"{site.url}/typo", ok=(1,)).out
    site.pages["/"] = Reply(404)
    cli("crawl", f"{site.url}/", ok=(2,))
    assert [crawl["starts"] for crawl in cli("stats", "-json").json[0]["crawls"]] == [[f"{site.url}/"]]


def test_what_lies_below_a_missing_start_is_stale_until_it_is_back(cli, site):
    def stale():
        return sorted(hit["url"].rsplit("/", 1)[1] for hit in cli("query", "word", "-json").json if hit["stale"])

    docs, usb = cli.folder({"a": "word"}), cli.folder({"sub/b": "word"}, "usb")
    site.pages = {"/": page("", "c"), "/c": "word"}
    cli("crawl", docs, usb, f"{site.url}/")
    usb.rename(cli.root / "unplugged")
    site.pages["/"] = Reply(404)
    cli("refresh")
    assert stale() == ["b", "c"]
    assert f"{site.url}/c\tthe start of its crawl could not be read" in cli("stats", "-failures").lines
    (cli.root / "unplugged").rename(usb)
    site.pages["/"] = page("", "c")
    cli("refresh")
    assert stale() == [] and cli.query("word") == ["a", "b", "c"]


def test_saved_options_beat_wfindrc_and_yield_to_the_command_line(cli, site):
    def agent_after(*argv):
        cli(*argv)
        return site.log[-1].headers["User-Agent"]

    site.pages["/"] = "word"
    cli("crawl", f"{site.url}/")
    cli.folder({"wfindrc": "uagent Configured\n"}, "home/.wfind")
    assert agent_after("refresh") == "Configured"
    cli("crawl", f"{site.url}/", "-uagent", "Saved")
    assert agent_after("refresh") == "Saved"
    assert agent_after("refresh", "-uagent", "Typed") == "Typed"


def test_a_lost_cookie_file_costs_only_its_own_crawl(cli, site, monkeypatch):
    site.pages = {"/a/": "word", "/b/": "word"}
    (cli.cwd / "cookies.txt").write_text("# Netscape HTTP Cookie File\n")
    cli("crawl", f"{site.url}/a/", "-cookies", "cookies.txt")
    cli("crawl", f"{site.url}/b/")
    monkeypatch.chdir(cli.home)
    assert "not refreshed" not in cli("refresh").err
    (cli.cwd / "cookies.txt").unlink()
    site.log.clear()
    assert "/a/ was not refreshed: -cookies: cannot read" in cli("refresh").err
    assert site.gets() == ["/b/"]


def test_a_long_retry_after_holds_for_every_crawl_of_a_refresh(cli, site):
    site.pages = {"/a/": "mango", "/b/": "mango"}
    for start in site.pages:
        cli("crawl", site.url + start)
    site.pages = dict.fromkeys(site.pages, Reply(429, {"Retry-After": "9999"}))
    site.log.clear()
    assert cli("refresh", ok=(2,)).err.count("asks for a pause") == 2
    assert len(site.log) == 1 and len(cli.query("mango")) == 2
    site.pages = dict.fromkeys(site.pages, "papaya")
    cli("refresh")
    assert len(cli.query("papaya")) == 2
