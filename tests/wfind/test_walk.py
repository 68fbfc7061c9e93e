"""Which requests a search makes, where it goes, and its account of what it could not test."""

import threading

import pytest

from tests.support.server import Reply, page, redirect, redirect_loop


def requests(site):
    return sorted(f"{seen.method} {seen.path}" for seen in site.log if seen.path != "/robots.txt")


@pytest.mark.parametrize(
    ("tests", "made"),
    [
        ("-name txt", []),
        ("-false pear", []),
        ("pear -o -true", []),
        ("pear -name txt", ["GET /a.txt"]),
        ("-type plain", ["HEAD /a.txt", "HEAD /b.html"]),
        ("pear -type plain", ["GET /a.txt", "HEAD /a.txt", "HEAD /b.html"]),
        ("pear -o -type plain", ["GET /b.html", "HEAD /a.txt", "HEAD /b.html"]),
        ("-size +1 -modified -1 -httpheader a b -name txt", ["HEAD /a.txt"]),
        ("-name txt -print size,type", ["HEAD /a.txt"]),
        ("-name txt -download", ["GET /a.txt"]),
        ("-name txt -download -transform s/a/b/", []),
        ("-false -depth 1 -while -name html", ["GET /b.html"]),
        ("-false -depth 1 -while -type html", ["GET /b.html", "HEAD /a.txt", "HEAD /b.html"]),
        ("pear | -not plum", ["GET /a.txt", "GET /b.html"]),
    ],
)
def test_no_more_is_fetched_than_the_answer_needs(cli, site, tests, made):
    site.pages = {"/a.txt": "pear", "/b.html": page("pear")}
    cli.wfind(f"{site.url}/{{a.txt,b.html}}", "-depth", "0", *tests.split())
    assert requests(site) == made


def test_a_server_without_head(cli, site):
    site.pages["/a.txt"] = lambda seen: Reply(405) if seen.method == "HEAD" else "pear"
    assert cli.wfind(f"{site.url}/a.txt", "-depth", "0", "-size", "4").names == ["a.txt"]


def test_the_closing_counts_and_weights(cli, site):
    site.pages = {
        "/": page("", "a", "gone", "private", "banned"),
        "/a": page("", "image", "fine"),
        "/image": b"GIF89a\0\0",
        "/fine": "pear",
        "/robots.txt": "User-agent: *\nDisallow: /private\n",
    }
    cli.folder({"blacklist": f"{site.url}/banned"}, "home/.wfind/urlgroups")
    for _ in ("from the site", "from the cache"):
        done = cli.wfind(site.url, "pear")
        assert done.names == ["fine"]
        assert [line for line in done.err.splitlines() if not line.startswith(" ")] == [
            "2 documents could not be tested (weight 0.375)",
            "1 document forbidden to robots (weight 0.25)",
            "1 document blacklisted (weight 0.25)",
        ]
    assert not {"/private", "/banned"} & set(site.gets())


def test_dead_links_are_results_only_without_content_tests(cli, site):
    site.pages["/"] = page("", "gone")
    assert cli.wfind(site.url, "-nostart").names == ["gone"]
    assert cli.wfind(site.url, "-nostart", "-not", "pear").names == []


def test_robots_rules_spare_starts_and_meta_tags_are_ignored(cli, site):
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /\nAllow: /open\n",
        "/": '<html><meta name="robots" content="noindex,nofollow">pear <a href="open">a</a><a href="shut">b</a>',
        "/open": "pear",
        "/shut": "pear",
    }
    assert cli.wfind(site.url, "pear").names == ["", "open"]


def after(event, answer):
    return lambda _: (event.wait(20), answer)[1]


def on_request(event, answer):
    return lambda _: (event.set(), answer)[1]


def test_a_start_is_exempt_from_robots_even_if_a_link_gets_there_first(cli, site):
    linked = threading.Event()
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /shut\n",
        "/quick": page("", "shut", "next"),
        "/next": page("", "last"),
        "/last": on_request(linked, "x"),
        "/slow": after(linked, redirect("/shut")),
        "/shut": "pear",
    }
    done = cli.wfind(f"{site.url}/{{quick,slow}}", "pear")
    assert (done.names, done.err) == (["shut"], "")


@pytest.mark.parametrize("tests", ["-depth 4 -gdepth 4 pear", "-depth 3 -gdepth 4 middle | pear"])
def test_depth_is_that_of_the_shortest_path_even_if_it_is_the_slowest(cli, site, tests):
    long_way_done = threading.Event()
    site.pages = {
        "/": page("", "slow", "a"),
        "/a": page("", "b"),
        "/b": page("", "m"),
        "/slow": after(long_way_done, page("", "m")),
        "/m": page("middle", "n"),
        "/n": on_request(long_way_done, page("", "end")),
        "/end": "pear",
    }
    done = cli.wfind(site.url, *tests.split())
    assert (done.names, done.err) == (["end"], "")
    assert len(site.gets()) == len(set(site.gets()))


@pytest.mark.parametrize(
    "pages", [{"/a": redirect("/a")}, {"/a": redirect("/b"), "/b": redirect("/a")}, {}], ids=["self", "pair", "growing"]
)
def test_a_redirect_loop_is_reported_and_remembered(cli, site, pages):
    site.pages, site.fallback = pages, redirect_loop(growing=True)
    for most in (8, 0):
        site.log.clear()
        assert f"{site.url}/a: more than 7 redirects" in cli.wfind(f"{site.url}/a", "pear", ok=(1,)).err
        assert len(site.log) <= most


def test_a_detour_to_fetch_a_cookie_is_no_loop(cli, site):
    site.pages = {
        "/a": lambda seen: "pear" if seen.headers["Cookie"] else redirect("/gate"),
        "/gate": Reply(302, {"Location": "/a", "Set-Cookie": "seen=1"}),
    }
    assert cli.wfind(f"{site.url}/a", "pear").names == ["a"]


def test_links_that_redirect_to_one_page_give_one_result(cli, site):
    site.pages = {"/": page("", "a", "b", "c"), "/a": redirect("/c"), "/b": redirect("/c"), "/c": "pear"}
    assert cli.wfind(site.url, "pear").names == ["c"]
    assert site.gets().count("/c") == 1


def test_url_tests_see_a_link_as_written_when_it_redirects(cli, site):
    site.pages = {"/": page("", "paper.txt"), "/paper.txt": redirect("/blob/17"), "/blob/17": "pear"}
    for depth in "12":
        assert cli.wfind(site.url, "-depth", depth, "-name", "txt").names == ["paper.txt"]
    assert cli.wfind(site.url, "-name", "17", "pear").names == ["17"]
    cli.wfind(site.url, "-depth", "1", "-name", "txt", "pear", "-download")
    assert (cli.cwd / "paper.txt").read_text() == "pear"


def test_a_link_that_redirects_abroad_does_not_open_that_domain(cli, site, other_site):
    site.pages = {"/": page("", "out"), "/out": redirect(f"{other_site.url}/landing")}
    other_site.pages = {"/landing": page("pear", "deeper"), "/deeper": "pear"}
    assert cli.wfind(site.url, "pear").names == ["landing"]
    assert cli.wfind(f"{site.url}/out", "pear").names == ["deeper", "landing"]


def test_frames_and_refreshes_cost_no_depth_and_no_holdoff(cli, site):
    site.pages = {
        "/": '<html><iframe src="a"></iframe>',
        "/a": '<html><meta http-equiv="refresh" content="0; url=b">',
        "/b": "pear",
    }
    assert cli.wfind(site.url, "-depth", "0", "-holdoff", "3600", "pear").names == ["b"]


def test_endless_frames_end(cli, site):
    site.fallback = lambda seen: f'<html><iframe src="{seen.path}x"></iframe>'
    assert "limit of 10 frames" in cli.wfind(site.url, "pear", ok=(1,)).err
    assert len(site.gets()) == 11


def test_a_section_ended_by_max_leaves_no_requests_in_the_way(cli, site):
    site.pages = {"/": page("", *range(40)), "/end": "plum"} | {f"/{n}": page("pear", "end") for n in range(40)}
    assert cli.wfind(site.url, "-depth", "1", "-max", "1", "pear", "|", "plum").names == ["end"]
    assert len(site.gets()) <= 4


def test_a_web_page_never_leads_to_a_file(cli, site):
    secret = cli.folder({"secret.txt": "pear"}) / "secret.txt"
    site.pages = {"/": page("", secret.as_uri(), "hop"), "/hop": redirect(secret.as_uri())}
    assert cli.wfind(site.url, "-unrestricted", "-nosamedomain", "pear").names == []
    assert cli.wfind(site.url, "-transform", f"s!.*!{secret}!", "|", "-transform", "", "pear").names == []


def test_files_lie_at_their_folders_depth_and_folders_are_no_results(cli):
    docs = cli.folder({"0": "", "a/1": "", "a/b/2": "", "a/b/c/3": ""})
    assert cli.wfind(docs).names == ["0", "1", "2"]
    assert cli.wfind(docs.as_uri(), "-depth", "0").names == ["0"]
    assert cli.wfind(docs, "-depth", "9").names == ["0", "1", "2", "3"]
