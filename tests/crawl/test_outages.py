import itertools
import random
import subprocess
import sys
from urllib.parse import quote

import pytest

from tests.support.server import Reply, page, with_etag

NAMES = [f"p{number}" for number in range(1, 7)]
MENU = " ".join(f"menu{letter}{other}" for letter in "abcdefgh" for other in "abcdefgh")
TEXTS = {
    "p1": "kettles want vinegar and patience before anyone rinses their spout twice",
    "p2": "walruses dive for clams beneath drifting ice through long polar winters",
    "p3": "compilers turn source files into objects which linkers later join together",
    "p4": "bread rises slowly when yeast feeds on flour inside cool cellars",
    "p5": "bicycles need oil upon chains plus air within both rubber tyres",
    "p6": "glaciers carve valleys while carrying boulders far from any mountain peak",
}
ARTICLE = page("</p><p>".join(TEXTS.values()), title="Odds and ends")


@pytest.fixture
def crawled(cli, site):
    site.pages = {f"/{name}": page(f"{MENU} precious text: {text}") for name, text in TEXTS.items()}
    site.pages["/"] = page(
        f"{MENU} precious home of all that was ever worth knowing about six quite unrelated matters", *NAMES
    )
    cli("crawl", f"{site.url}/", "-keep", "0")
    site.log.clear()
    return site


def numbered(wall=None):
    serial, wall = itertools.count(), wall or page("Wartung, bitte später wiederkommen. Anfrage ID")
    return lambda seen: wall.replace("ID", f"r{next(serial)}").replace("PATH", seen.path)


def lettered():
    rng = random.Random(1)
    return lambda seen: page(f"{MENU} Sorry, {seen.path} is down. Ray {''.join(rng.choices('abcdef', k=9))}", *NAMES)


def wordy():
    """Of another length each time, and with the page's address encoded."""
    rng, text = (
        random.Random(1),
        "Wir bauen gerade um und sind in wenigen Minuten wieder für Sie da, danke für Ihre Geduld",
    )
    return lambda seen: page(
        f"{text} {quote(seen.path, safe='')} " + " ".join(rng.sample(["rot", "gelb", "blau"], rng.randrange(3)))
    )


def onward(address):
    return lambda seen: (
        f'<title>Weiter</title><meta http-equiv=refresh content="0;url={address}{quote(seen.path, safe="")}">'
    )


WALLS = {
    "wordy": wordy,
    "a refresh with a return address": lambda: onward("/tor?zurueck="),
    "plain": lambda: page("Back soon"),
    "numbered": numbered,
    "short, and numbered": lambda: numbered(page("Bitte warten: ID")),
    "with the site's menu, the path and an id": lettered,
    "without spaces": lambda: numbered(page("ただいまメンテナンス中です。番号：ID")),
    "as JSON": lambda: numbered('{"error":"maintenance","path":"PATH","request":"ID"}'),
    "empty": lambda: "",
    "blank": lambda: "<!doctype html><title>Docs</title><div id=app></div>",
    "bot check": lambda: page("Enable JavaScript", title="Just a moment..."),
}


@pytest.mark.parametrize("kind", WALLS)
def test_one_page_in_place_of_all(cli, crawled, kind):
    crawled.fallback = WALLS[kind]()
    crawled.pages = {"/robots.txt": Reply(404)}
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


ALONE = {
    "a password field": (page("<form>Kennwort <input type=password></form>"), "a login"),
    "a title": (page("Continue with your company's account", title="Sign in · Odds and ends"), "a login"),
    "a plea": (page("Please log in to read Odds and ends"), "a login"),
    "a refresh": ('<meta http-equiv=refresh content="0;url=https://sso.example.org/">', "a login"),
    "maintenance": (page("Down for maintenance. Request 4f0a"), "an outage"),
    "the first half": (ARTICLE[: len(ARTICLE) // 2], "first part"),
    "all but the end": (ARTICLE[: ARTICLE.index("peak")], "first part"),
    "a script that died": (
        ARTICLE[: ARTICLE.index("bread")].replace("<head>", "<head id=2>") + "Fatal error",
        "first part",
    ),
}


@pytest.mark.parametrize("kind", ALONE)
def test_a_wall_at_one_url(cli, site, kind):
    site.pages["/"] = ARTICLE
    cli("crawl", f"{site.url}/")
    site.pages["/"], cause = ALONE[kind]
    assert cause in cli("refresh", ok=(2,)).err
    assert [hit["stale"] for hit in cli("query", "peak", "-json").json] == [True]


LINES = "".join(f"{text}\n" for text in TEXTS.values())


@pytest.mark.parametrize(
    "old, new, is_taken",
    [
        (ARTICLE, page(TEXTS["p1"], title="Odds and ends"), True),
        (ARTICLE, ARTICLE.replace("</body></html>", "").replace("twice", ""), True),
        (ARTICLE, ARTICLE.replace("<ul>", "Please log in <input type=password><ul>"), True),
        (ARTICLE, page("An altogether different story, told anew"), True),
        (page("Please log in. " + LINES), page("Please log in. An altogether different story"), True),
        (LINES, LINES[: LINES.index("glaciers")], True),
        (LINES, LINES[: LINES.index("boulders")], False),
        (LINES, LINES[: LINES.index("compilers")], False),
    ],
    ids=["shortened", "minified", "a login box", "rewritten", "under a plea", "a line less", "mid-line", "a third"],
)
def test_only_what_is_broken_is_refused(cli, site, old, new, is_taken):
    for site.pages["/"] in (old, new):
        said = cli("crawl", f"{site.url}/", ok=(0, 2)).err
    assert ("1 changed" in said) == is_taken


@pytest.mark.parametrize("text", [f"{LINES} Use the recommended compiler", "An altogether different story, told anew"])
def test_a_release_may_make_the_editions_of_a_page_equal(cli, site, text):
    editions = {f"/{name}/install": page(f"{LINES} Use the {name} compiler") for name in ("stable", "latest", "dev")}
    site.pages = editions | {"/": page("home", *editions)}
    cli("crawl", f"{site.url}/")
    site.pages |= dict.fromkeys(editions, page(text))
    assert "3 changed" in cli("refresh").err


def test_tables_may_get_new_figures(cli, site):
    for year in (1, 2):
        figures = {name: " ".join(str(year * 100 + day) for day in range(30)) for name in NAMES}
        site.pages = {f"/{name}": page(f"rain in mm by day at {name}: {row}") for name, row in figures.items()}
        site.pages["/"] = page("home", *NAMES)
        said = cli("crawl", f"{site.url}/").err
    assert "6 changed" in said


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


@pytest.mark.parametrize("menu", ["", MENU])
def test_every_page_may_be_rewritten(cli, crawled, menu):
    crawled.pages = {f"/{name}": page(f"{menu} {text[::-1]}") for name, text in TEXTS.items()}
    crawled.pages["/"] = page(f"{menu} a fresh look", *NAMES)
    assert "(7 changed)" in cli("refresh").err
    assert len(crawled.gets()) == 7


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
