import json
import os
import stat
import time

import feedparser
import pytest

from tests.support.feeds import item, rss
from tests.support.server import Reply, page, redirect, with_etag
from wfind_index.tools.feeds import saving


def titles(cli, *argv):
    return [record["title"] for record in cli("feed", "-json", *argv).json]


def found(cli, *tests):
    return sorted(record["title"] for record in cli("query", "-json", *tests, ok=(0, 1)).json)


def day(offset):
    return time.strftime("%Y%m%d", time.gmtime(time.time() + offset * 86400))


def test_entries_outlive_the_feed_and_never_replace_their_articles(cli, site):
    site.pages = {"/rss": rss(item("One", "/one.html", "teaser", guid="1")), "/one.html": page("walrus", title="Page")}
    assert cli("feed", f"{site.url}/rss", "-articles").lines == [f"{site.url}/one.html\t-\tOne"]
    site.pages["/rss"] = rss(item("Two", "/one.html", "teaser", guid="2"))
    cli("feed", f"{site.url}/rss")
    cli("reindex")
    assert cli.query("walrus") == ["one.html"]
    assert found(cli, "teaser") == ["One", "Two"]
    [address] = cli("query", "teaser", "one", "-in", f"feed:{site.url}/rss").lines
    assert cli("show", address).out.split() == ["One", "teaser"]
    cli("verify")


def test_an_edited_entry_is_replaced_but_entries_that_share_an_id_are_not(cli):
    source = cli.cwd / "news.rss"
    for items in (
        [item("Draft", guid="1"), item("A", guid="2"), item("B", guid="2"), item("B", guid="2")],
        [item("Final", guid="1"), item("C", guid="2"), item("B", guid="2")],
    ):
        source.write_text(rss(*items))
        assert len(titles(cli, source)) == 3
    assert found(cli) == ["A", "B", "C", "Final"]


def test_an_unchanged_feed_costs_one_request_and_touches_nothing(cli, site):
    body = rss(item("One", "/one.html", more='<enclosure url="/a.mp3"/>'), item("Lost", "/lost.html"))
    site.pages = {"/rss": with_etag(body), "/one.html": page("walrus"), "/a.mp3": b"sound"}
    argv = "feed", f"{site.url}/rss", "-articles", "-enclosures", "files", "-output", "news.atom", "-silent"
    cli(*argv)
    before = os.stat("news.atom")
    site.log.clear()
    assert cli(*argv) == (0, "", "")
    assert [(seen.path, seen.headers["If-None-Match"]) for seen in site.log] == [("/rss", '"1"')]
    assert os.stat("news.atom").st_ino == before.st_ino and sorted(os.listdir()) == ["files", "news.atom"]
    assert titles(cli, f"{site.url}/rss") == ["One", "Lost"]
    assert cli("feed", f"{site.url}/rss", "-silent") == (0, "", "")


@pytest.mark.parametrize(
    ("answer", "cause"), [(Reply(404), "404"), (Reply(500), "500"), (page("Log in"), "not an RSS"), ("", "empty")]
)
def test_a_failed_source_leaves_the_old_file_alone(cli, site, answer, cause):
    site.pages = {"/a": rss(item("A")), "/b": rss(item("B"))}
    argv = "feed", f"{site.url}/a", f"{site.url}/b", "-output", "news.html", "-tries", "1"
    cli(*argv)
    saved = (cli.cwd / "news.html").read_bytes()
    site.pages = {"/a": answer, "/b": rss(item("C"))}
    assert cause in cli(*argv, ok=(2,)).err
    assert bool(cli(*argv, "-silent", ok=(2,)).err) != isinstance(answer, Reply)
    assert (cli.cwd / "news.html").read_bytes() == saved and os.listdir() == ["news.html"]
    assert found(cli) == ["A", "B", "C"]


def test_saving_keeps_a_backup_the_mode_and_a_symbolic_link(cli):
    source, target = cli.cwd / "news.txt", cli.cwd / "real.json"
    os.symlink(target, "link.json")
    source.write_text("title=old")
    cli("feed", source, "-output", "link.json", "-mode", "640", "-group", os.getgid())
    source.write_text("title=new")
    cli("feed", source, "-output", "link.json")
    for name, title in (("link.json", "new"), ("real.json.bak", "old")):
        assert json.loads((cli.cwd / name).read_text())["entries"][0]["title"] == title
        assert (stat.S_IMODE(os.stat(name).st_mode), os.stat(name).st_gid) == (0o640, os.getgid())
    cli("feed", source, "-output", "link.json", "-mode", "604")
    assert os.path.islink("link.json") and stat.S_IMODE(target.stat().st_mode) == 0o604


def test_a_full_disk_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "news").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        saving.save(str(tmp_path / "news"), b"new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("news", "old")]


def test_tests_sorting_and_limits(cli):
    (cli.cwd / "news.txt").write_text(
        "categories: release talk\n"
        f"title=b\ncategory=talk\nposted={day(-10)}\nauthor=Zoë\nurl=https://example.org/blog/b\n  walrus tusk\n"
        f"title=Á\ncategory=release\nposted={day(-20)}\nexpires={day(1)}\n  walrus\n"
        f"title=d\ncategory=talk\nposted={day(0)}\n  seal\n"
        f"title=c\ncategory=release\nposted={day(-200)}\n  seal\n"
        f"title=gone\nposted={day(-3)}\nexpires={day(-1)}\n  walrus\n"
    )
    for argv, wanted in {
        "": "b Á d c",
        "-sort date -max 2": "d b",
        "-sort date -reverse -max 1": "c",
        "-sort title": "Á b c d",
        "-sort priority": "d Á b c",
        "-expired -- walrus -not tusk": "Á gone",
        "-- -header author zoe": "b",
        "-- -url blog": "b",
        "-max 1 -- seal": "d",
        "-- -modified -15d": "b d",
    }.items():
        assert titles(cli, "news.txt", *argv.split()) == wanted.split(), argv
    assert "1 entry left out as expired" in cli("feed", "news.txt").err


def test_several_sources_merge_by_date_without_repeats(cli):
    both = {"title": "both", "url": "https://example.org/both", "date": "2024-01-02"}
    (cli.cwd / "a.json").write_text(json.dumps([{"title": "old", "date": "2024-01-01"}, both]))
    (cli.cwd / "b.json").write_text(json.dumps([both, {"title": "new", "date": "2024-01-03"}]))
    parsed = feedparser.parse(cli("feed", "a.json", "b.json", "-format", "rss", "-title", "All").out.encode())
    assert (parsed.feed.title, [entry.title for entry in parsed.entries]) == ("All", ["new", "both", "old"])


def test_links_obey_robots_and_the_blacklist_and_reach_no_file(cli, site):
    private = (cli.folder({"private.txt": "walrus"}) / "private.txt").as_uri()
    cli.folder({"blacklist": f"{site.url}/listed"}, "home/.wfind/urlgroups")
    links = [private, "/to-file", "/shy", "/listed", "/to-listed"]
    site.fallback = page("walrus")
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /shy\nDisallow: /rss",
        "/rss": rss(*(item("t", link, more=f'<enclosure url="{link}"/>') for link in links)),
        "/to-file": redirect(private),
        "/to-listed": redirect("/listed"),
    }
    done = cli("feed", f"{site.url}/rss", "-articles", "-enclosures", "files")
    assert "forbidden to robots" in done.err and "blacklist" in done.err
    (cli.cwd / "local.json").write_text('[{"url": "../docs/private.txt"}]')
    assert "never leads to a local file" in cli("feed", "local.json", "-articles").err
    assert set(site.gets()) == {"/rss", "/to-file", "/to-listed"}
    assert cli.query("walrus") == os.listdir("files") == []


def test_enclosures_get_safe_names_of_their_own(cli, site):
    bodies = {"/1/a.mp3": b"one", "/2/a.mp3": b"two", "/..%2F.profile": b"three"}
    body = rss(*(item(path, more=f'<enclosure url="{path}"/>') for path in [*bodies, "/big"]))
    site.pages = {**bodies, "/big": b"x" * 5000, "/rss": body}
    done = cli("feed", f"{site.url}/rss", "-enclosures", "files", "-maxsize", "2k")
    saved = {path.read_bytes(): path.name for path in (cli.cwd / "files").iterdir()}
    assert set(saved) == set(bodies.values()) and not any(name.startswith(".") for name in saved.values())
    assert "larger than -maxsize" in done.err


def test_refresh_polls_with_the_saved_tests_and_no_stored_secret(cli, site):
    site.fallback = page("article")
    site.pages["/rss"] = rss(item("Robert one", "/1"))
    login = site.url.replace("//", "//ann:sesame@")
    cli("feed", f"{login}/rss", "-articles", "-output", "a.rss", "--", "-soundex", "rupert", "-addheader", "K: hush7")
    assert b"sesame" not in cli.stored_bytes() and b"hush7" not in cli.stored_bytes()
    site.pages["/rss"] = rss(item("Robert two", "/2"), item("Other", "/3"))
    assert "never stored" in cli("refresh", ok=(2,)).err
    secrets = "-login", login, "-addheader", "K: hush7"
    assert "3 added" in cli("refresh", *secrets).err
    assert cli.query("article") == ["1", "2"] and found(cli, "robert") == ["Robert one", "Robert two"]
    assert "two" not in (cli.cwd / "a.rss").read_text()
    site.pages["/rss"] = Reply(410)
    assert "410" in cli("refresh", *secrets, ok=(2,)).err
    cli("remove", "-forget", f"{site.url}/rss")
    assert "no feed" in cli("refresh").err and len(found(cli, "robert")) == 2


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("missing.txt", "no such file"),
        ("news.txt -format atm", "did you mean atom"),
        ("news.txt -format rss -json", "not both"),
        ("news.txt -output out.xml", "does not tell the format"),
        ("news.txt -format sitenews -output news.txt", "is one of the sources"),
        ("news.txt -mode 999", "octal"),
        ("news.txt -mode 644", "add -output"),
        ("news.txt -group no-such-group", "there is no group"),
        ("news.txt -template missing.html", "missing.html"),
    ],
)
def test_mistakes_are_named_before_anything_is_made(cli, argv, cause):
    (cli.cwd / "news.txt").write_text("title=a")
    assert cause in cli("feed", *argv.split(), ok=(2,)).err
    assert not cli.index.exists()


@pytest.mark.parametrize("name", ["rss", "atom"])
def test_a_search_is_published_as_a_feed(cli, site, name):
    site.pages = {
        "/rss": rss(item("Entry", "/a", "walrus", pubDate="Fri, 05 Jan 2024 00:00:00 GMT")),
        "/a": page("walrus &lt;b&gt; \x0b", title="A &lt; B"),
    }
    cli("feed", f"{site.url}/rss", "-articles")

    def published(word):
        return cli("query", word, "-format", name, ok=(0 if word == "walrus" else 1,)).out

    parsed = feedparser.parse(published("walrus"))
    assert not parsed.bozo and parsed.version.startswith(name) and parsed.feed.title == "walrus"
    assert [(one.title, one.link) for one in parsed.entries] == [("A < B", f"{site.url}/a"), ("Entry", f"{site.url}/a")]
    assert parsed.entries[0].summary == "walrus &lt;b&gt;" and parsed.entries[0].id != parsed.entries[1].id
    assert published("walrus") == published("walrus") and feedparser.parse(published("seal")).entries == []


def test_a_published_search_keeps_its_id_as_time_passes(cli, monkeypatch):
    cli("crawl", cli.folder({"a.txt": "walrus"}))
    argv = "query", "walrus", "-modified", "-7d", "-format", "atom"
    first, now = feedparser.parse(cli(*argv).out), time.time()
    monkeypatch.setattr(time, "time", lambda: now + 3600)
    assert len(first.entries) == 1 and feedparser.parse(cli(*argv).out).feed.id == first.feed.id


@pytest.mark.parametrize("other", ["-json", "-count", "-lines", "-vimgrep", "-rank"])
def test_a_published_search_takes_no_other_layout(cli, other):
    cli("crawl", cli.folder({"a.txt": "walrus"}))
    assert other in cli("query", "walrus", "-format", "rss", other, ok=(2,)).err


def test_validators_go_only_to_the_url_that_gave_them(cli, site):
    site.pages = {f"/{name}": with_etag(rss(item(name))) for name in ("first", "second")}
    for name in ("first", "first", "second"):
        site.pages["/feed"] = redirect(f"/{name}")
        assert name in cli("feed", f"{site.url}/feed").out
    assert [seen.path for seen in site.log if seen.headers["If-None-Match"]] == ["/first"]
