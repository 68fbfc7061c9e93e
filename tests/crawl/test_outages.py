import itertools
import random
import subprocess
import sys

import pytest

from tests.support.server import Reply, in_turn, page, with_etag

NAMES = [f"p{number}" for number in range(1, 7)]
MENU = " ".join(f"menu{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh")


@pytest.fixture
def crawled(cli, site):
    site.pages = {f"/{name}": page(f"{MENU} precious text of page {name[1:]}") for name in NAMES}
    site.pages["/"] = page(f"{MENU} precious home", *NAMES)
    cli("crawl", f"{site.url}/", "-keep", "0")
    site.log.clear()
    return site


def numbered(wall=None):
    serial, wall = itertools.count(), wall or page("Down for maintenance. Request ID")
    return lambda seen: wall.replace("ID", f"r{next(serial)}").replace("PATH", seen.path)


def lettered():
    rng = random.Random(1)
    return lambda seen: page(f"{MENU} Sorry, {seen.path} is down. Ray {''.join(rng.choices('abcdef', k=9))}", *NAMES)


WALLS = {
    "plain": lambda: page("Back soon"),
    "numbered": numbered,
    "with the site's menu, the path and an id": lettered,
    "without spaces": lambda: numbered(page("ただいまメンテナンス中です。番号：ID")),
    "as JSON": lambda: numbered('{"error":"maintenance","path":"PATH","request":"ID"}'),
    "empty": lambda: "",
    "blank": lambda: "<!doctype html><title>Docs</title><div id=app></div>",
    "bot check": lambda: page("Enable JavaScript", title="Just a moment..."),
}


@pytest.mark.parametrize("kind", WALLS)
def test_one_page_in_place_of_all(cli, crawled, kind):
    crawled.pages = dict.fromkeys(crawled.pages, WALLS[kind]())
    for options in (("-jobs", "1"), ()):
        said = cli("refresh", *options, ok=(2,)).err
        assert "-force" in said and "7 documents kept from before" in said
    assert len(cli.query("precious")) == 7
    cli("refresh", "-force")
    assert cli.query("precious", "-pessimistic") == []
    assert "stale" not in cli("refresh").err


@pytest.mark.parametrize("first_wording", [range(0, 7, 2), range(1, 7, 2), (0, 5, 6), (0, 1, 2, 3)])
def test_an_outage_in_two_wordings(cli, crawled, first_wording):
    wordings = page("Sorry, we are moving to a new server"), page("Back soon")
    crawled.pages = {path: wordings[number in first_wording] for number, path in enumerate(sorted(crawled.pages))}
    assert "7 documents kept" in cli("refresh", ok=(2,)).err
    assert len(cli.query("precious")) == 7


def test_a_known_wall_spares_a_lone_page_and_the_site_recovers(cli, crawled):
    good, crawled.pages = crawled.pages, dict.fromkeys(crawled.pages, numbered())
    cli("refresh", ok=(2,))
    assert "-force" in cli.wfind(f"{crawled.url}/p1", "-refresh", "-index", "default", "precious", ok=(1,)).err
    cli("merge", "default", "-index", "merged")
    assert "-force" in cli.wfind(f"{crawled.url}/p1", "-refresh", "-index", "merged", "precious", ok=(1,)).err
    crawled.pages = good
    assert "7 unchanged" in cli("refresh").err


def test_a_wall_that_leads_on_with_an_id(cli, crawled):
    crawled.pages = dict.fromkeys(crawled.pages, numbered('<meta http-equiv=refresh content="0;url=/down?ID">'))
    assert "7 documents kept" in cli("refresh", ok=(2,)).err
    assert len(cli.query("precious")) == 7


@pytest.mark.parametrize("again", [Reply(404), Reply(500), page("Still down, and we are very sorry for that")])
def test_a_wall_that_answers_otherwise_when_asked_again(cli, crawled, again):
    wall = numbered()
    crawled.pages = {path: in_turn(wall, again) for path in crawled.pages}
    cli("refresh", "-tries", "1", ok=(2,))
    assert len(cli.query("precious")) == 7


def test_a_redesign_that_could_not_be_asked_twice_is_taken_next_time(cli, crawled):
    fresh = {path: page(f"a fresh look at item {number}", *NAMES) for number, path in enumerate(crawled.pages, 100)}
    crawled.pages = {path: in_turn(body, Reply(500)) for path, body in fresh.items()}
    cli("refresh", "-tries", "1", ok=(2,))
    crawled.pages = fresh
    assert "(7 changed)" in cli("refresh").err


def test_a_site_of_two_pages(cli, site):
    site.pages = {"/": page("precious home", "a"), "/a": page("precious page")}
    cli("crawl", f"{site.url}/")
    site.pages = dict.fromkeys(site.pages, numbered())
    cli("refresh", ok=(2,))
    assert len(cli.query("precious")) == 2


def test_pages_that_fall_back_to_the_home_page(cli, crawled):
    crawled.pages |= dict.fromkeys(["/p1", "/p2", "/p3"], crawled.pages["/"])
    for _ in range(2):
        assert "(4 unchanged)" in cli("refresh").err
    assert len(cli.query("precious text")) == 6


@pytest.mark.parametrize("noisy", [False, True])
def test_a_redesign_is_taken_however_little_its_pages_differ(cli, crawled, noisy):
    serial = itertools.count()

    def redesigned(number):
        return lambda _: page(f"a fresh look at item {number} built {next(serial) if noisy else 'today'}", *NAMES)

    crawled.pages = {path: redesigned(number) for number, path in enumerate(crawled.pages, 100)}
    assert "(7 changed)" in cli("refresh").err
    assert len(crawled.gets()) == 8  # one is asked twice


@pytest.mark.parametrize("text", ['{{"name":"{}","state":"{}","at":"{}"}}', "{}の予定は{}、時刻は{}です。"])
def test_pages_without_spaces_that_show_the_time_are_not_one_page(cli, site, text):
    for state, time in (("open", "now"), ("shut", "12:30")):
        site.pages = {f"/{name}": page(text.format(name, state, time)) for name in NAMES} | {"/": page("home", *NAMES)}
        cli("crawl", f"{site.url}/")
    assert cli.query("shut") == NAMES


def test_two_pages_may_merge_and_signposts_may_look_alike(cli, crawled):
    signpost = '<title>Moved</title><meta http-equiv=refresh content="0;url=new/{}">'
    signposts = {f"/{name}": signpost.format(name) for name in NAMES}
    crawled.pages |= signposts | dict.fromkeys(["/p1", "/p2"], page("merged"))
    assert "6 changed" in cli("refresh").err


def test_pages_fetched_before_their_turn_are_not_fetched_again(cli, crawled):
    crawled.pages["/"] = page("another home", *NAMES)
    assert "1 changed, 6 unchanged" in cli("refresh").err
    assert sorted(crawled.gets()) == sorted(crawled.pages)


def test_a_local_file_may_be_emptied(cli):
    cli("crawl", cli.folder({"a": "word"}))
    cli.folder({"a": ""})
    assert "1 changed" in cli("refresh").err


def test_force_sends_no_validators_and_a_304_replaces_them(cli, site):
    site.pages["/"] = with_etag("first")
    cli("crawl", f"{site.url}/")
    site.pages["/"] = Reply(304, {"ETag": '"2"'})
    cli("refresh")
    site.pages["/"] = with_etag("second", 2)
    assert "1 unchanged" in cli("refresh").err
    assert "1 changed" in cli("refresh", "-force").err


def test_a_summary_that_cannot_be_written_costs_nothing(cli):
    folders = [cli.cwd / name for name in "ab"]
    for folder in folders:
        folder.mkdir()
        cli("crawl", folder)
        (folder / "new").write_text("walrus")
    program = "from wfind_index.cli.main import wfind_index; raise SystemExit(wfind_index())"
    with open("/dev/full", "w") as full:
        assert subprocess.run([sys.executable, "-c", program, "refresh"], stderr=full).returncode == 0
    assert cli.query("walrus") == ["new", "new"]
