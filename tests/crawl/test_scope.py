import gzip
import os
import threading

import pytest

from tests.support.server import Reply, in_turn, page, redirect, redirect_loop


def test_the_scope_is_the_folder_of_the_start_after_its_redirects(cli, site):
    site.fallback = page("x")
    site.pages = {"/guide": redirect("/v2/guide/", 301), "/v2/guide/": page("", "a", "../api", "/other", "sub/b")}
    summary = cli("crawl", f"{site.url}/guide").err
    assert sorted(site.gets()) == ["/guide", "/v2/guide/", "/v2/guide/a", "/v2/guide/sub/b"]
    assert "2 URLs left out: outside the scope (-scope)" in summary
    assert cli("show", f"{site.url}/guide").out.startswith("link")


def test_a_link_into_the_folder_of_a_slower_start_is_taken(cli, site):
    linked = threading.Event()
    site.pages = {"/a/": page("", "/b/hidden", "next"), "/b/hidden": page("found")}
    site.pages["/a/next"] = lambda _: linked.set() or page()
    site.pages["/b/"] = lambda _: linked.wait(5) and page()
    cli("crawl", f"{site.url}/a/", f"{site.url}/b/")
    assert cli.query("found") == ["hidden"]


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ([], "a b.pdf deep"),
        (["-scope", "host"], "a b.pdf deep up"),
        (["-scope", "any"], "a away b.pdf deep up"),
        (["-scope", "any", "-samedomain"], "a b.pdf deep up"),
        (["-depth", "1"], "a b.pdf"),
        (["-exclude", r"\.pdf$"], "a deep"),
        (["-include", "/a$", "-include", "deep"], "a deep"),
        (["-follow", "+img.src"], "a b.pdf deep picture"),
        (["-linktext", "second"], "b.pdf"),
        (["-while", "(", "-not", "-name", "a", ")"], "a b.pdf"),
        (["-plainurls"], "a b.pdf deep written"),
    ],
)
def test_options_that_steer(cli, site, other_site, arguments, expected):
    site.fallback = other_site.fallback = page("leaf")
    start = f'<a href="b.pdf">second</a> <img src="picture"> {site.url}/docs/written'
    site.pages = {"/docs/": page(start, "a", "/up", f"{other_site.url}/away"), "/docs/a": page("leaf", "deep")}
    cli("crawl", f"{site.url}/docs/", "-norobots", *arguments)
    assert cli.query("leaf") == expected.split()


def test_depth_is_the_shortest_way_whatever_the_timing(cli, site):
    long_way_done = threading.Event()
    site.pages = {"/": page("", "slow", "a"), "/a": page("", "b"), "/b": page("", "meet"), "/meet": page("", "end")}
    site.pages["/b"] = page("", "meet", "moved")
    site.pages["/moved"] = redirect("/there")
    site.pages["/there"] = lambda _: threading.Timer(0.3, long_way_done.set).start() or page("", "end2")
    site.pages["/slow"] = lambda _: long_way_done.wait(5) and page("", "meet", "moved")
    site.pages |= {"/end": page("goal", "beyond"), "/end2": page("goal"), "/beyond": page("goal")}
    cli("crawl", f"{site.url}/", "-depth", "3")
    assert cli.query("goal") == ["end", "end2"]
    assert site.gets().count("/meet") == 1
    assert cli("why", f"{site.url}/end", "-json").json[0]["chain"] == [
        f"{site.url}/{name}" for name in ("", "slow", "meet")
    ]


@pytest.mark.parametrize("order, expected", [([], "/ /a /b /a1 /b1"), (["-dfs"], "/ /b /b1 /a /a1")])
def test_order(cli, site, order, expected):
    site.pages = {"/": page("", "a", "b"), "/a": page("", "a1"), "/b": page("", "b1"), "/a1": "x", "/b1": "x"}
    cli("crawl", f"{site.url}/", "-jobs", "1", *order)
    assert site.gets() == expected.split()


def test_maxpages_is_exact_and_named(cli, site):
    site.fallback = page("x")
    site.pages = {"/": page("x", "dead", *range(30)), "/dead": Reply(404)}
    assert "limit on documents (-maxpages)" in cli("crawl", f"{site.url}/", "-maxpages", "7").err
    assert len(cli.query("x")) == 7


@pytest.mark.parametrize(
    "links, limit, pages",
    [
        (lambda path: ["deeper/"], ["-maxrepeats", "3"], 4),
        (lambda path: [f"/c?month={int(path.partition('=')[2] or 0) + 1}"], ["-maxchain", "5"], 7),
        (lambda path: [f"/c?{path.partition('?')[2]}{letter}" for letter in "ab"], ["-maxvariants", "9"], 10),
    ],
)
def test_traps_end_at_a_limit_that_is_named(cli, site, links, limit, pages):
    site.fallback = lambda seen: page("trap", *links(seen.path))
    summary = cli("crawl", f"{site.url}/", "-norobots", *limit).err
    assert "limit" in summary and limit[0] in summary
    assert len(cli.query("trap")) == pages


def test_an_endless_url_ends(cli, site):
    site.fallback = lambda seen: page("trap", seen.path + "x" * 1000)
    assert "4096 characters" in cli("crawl", f"{site.url}/", "-norobots").err


def test_redirect_loops_are_reported_but_a_detour_is_not_one(cli, site):
    site.pages = {"/": page("", "self", "ping", "grow", "cookie"), "/self": redirect_loop()}
    site.pages |= {"/ping": redirect("/pong"), "/pong": redirect("/ping")}
    site.pages |= {"/cookie": in_turn(redirect("/set"), page("biscuit")), "/set": redirect("/cookie")}
    site.fallback = redirect_loop(growing=True)
    summary = cli("crawl", f"{site.url}/", "-norobots").err
    assert "3 could not be fetched" in summary and summary.count("(-redirects)") == 3
    assert cli.query("biscuit") == ["cookie"]


def test_sitemaps_nested_gzipped_and_named_in_robots(cli, site):
    def sitemap(kind, *paths):
        entries = "".join(f"<{kind}><loc> {site.url}{path} </loc></{kind}>" for path in paths)
        return f'\ufeff<?xml version="1.0"?><set xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</set>'

    site.pages = {f"/docs/{name}": page("listed") for name in "abc"} | {"/docs/": page(), "/out": page("listed")}
    site.pages["/robots.txt"] = f"SITEMAP: {site.url}/maps.xml\r\nSitemap: {site.url}/list.txt\r\n"
    site.pages["/maps.xml"] = sitemap("sitemap", "/one.xml.gz", "/maps.xml", "/lost.xml")
    site.pages["/one.xml.gz"] = gzip.compress(sitemap("url", "/docs/a", "/docs/b", "/out").encode())
    site.pages["/list.txt"] = f"{site.url}/docs/c\n"
    summary = cli("crawl", f"{site.url}/docs/", "-sitemap").err
    assert cli.query("listed") == ["a", "b", "c"] and len(cli.query()) == 4
    assert "1 not found" in summary and "lost.xml" in summary


def test_metarobots(cli, site):
    def marked(directive, *links):
        return f'<meta name="ROBOTS" content="{directive}">' + page("word", *links)

    site.fallback = page("word")
    site.pages = {"/": page('<a rel="nofollow" href="rel">r</a>', "noindex", "nofollow", "none", "header")}
    site.pages |= {
        "/noindex": marked("NoIndex", "a"),
        "/nofollow": marked("nofollow", "b"),
        "/none": marked("none", "c"),
    }
    site.pages["/header"] = Reply(200, {"X-Robots-Tag": "noindex"}, page("word"))
    cli("crawl", f"{site.url}/", "-metarobots")
    assert cli.query("word") == ["a", "nofollow"]
    assert "-metarobots" in cli("why", f"{site.url}/noindex", ok=(1,)).out
    cli("crawl", f"{site.url}/", "-index", "all")
    assert len(cli.query("word", "-index", "all")) == 8


def test_a_slow_host_holds_up_no_other(cli, site, other_site):
    finished = threading.Event()
    site.pages = {"/": page("", *range(300))}
    site.fallback = lambda _: page("slow" if finished.wait(10) else "gave up")
    other_site.pages = {f"/{number}": page("quick", number + 1) for number in range(20)}
    other_site.pages["/20"] = lambda _: finished.set() or page("quick")
    cli("crawl", f"{site.url}/", f"{other_site.url}/0", "-norobots")
    assert (len(cli.query("slow")), len(cli.query("quick"))) == (300, 21)


def test_folders(cli):
    docs = cli.folder({"a.html": page("word", "../outside.txt"), ".git/x": "word", "sub/b": "word", ".hidden": "word"})
    outside = cli.folder({"c": "word"}, "outside")
    (docs / "file-link").symlink_to(outside / "c")
    (docs / "folder-link").symlink_to(outside)
    (docs / "sub/loop").symlink_to(docs)
    (docs / "dead").symlink_to("nowhere")
    os.mkfifo(docs / "pipe")
    summary = cli("crawl", docs, "-index", docs / "ix").err
    assert cli.query("word", "-index", docs / "ix") == [".hidden", "a.html", "b"]
    assert "(-symlinks)" in summary and "dead symbolic link" in summary
    assert "-symlinks" in cli("why", docs / "folder-link/c", "-index", docs / "ix", ok=(1,)).out
    cli("crawl", docs, "-symlinks")
    assert cli.query() == [".hidden", "a.html", "b", "c", "file-link"]
    cli("crawl", docs, "-nosymlinks", "-depth", "0", "-index", "flat")
    assert cli.query("-index", "flat") == [".hidden", "a.html"]


def test_unrestricted_lets_local_files_lead_to_the_web(cli, site):
    site.pages = {"/a": page("remote", "b"), "/b": page("remote")}
    cli("crawl", cli.folder({"links.html": page("", f"{site.url}/a")}), "-unrestricted")
    assert cli.query("remote") == ["a"]


def test_why_names_each_cause(cli, site):
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /d/private",
        "/d/busy": Reply(500),
        "/d/old": redirect("new"),
    }
    site.pages |= {
        "/d/": page('<img src="logo">', "private", "busy", "old", "lost", "skip", "/up"),
        "/d/new": page("", "far"),
    }
    cli("crawl", f"{site.url}/d/", "-exclude", "skip", "-depth", "1", "-tries", "1")
    causes = {
        "d/private": "Disallow: /d/private", "d/busy": "500", "d/old": "redirects to", "d/lost": "404",
        "d/skip": "-exclude", "up": "-scope", "d/far": "-depth", "d/logo": "-follow +img.src", "d/x": "no stored page",
    }  # fmt: skip
    for path, cause in causes.items():
        assert cause in cli("why", f"{site.url}/{path}", ok=(1,)).out


def test_a_crawl_that_stores_nothing_says_why(cli, site):
    assert "404" in cli("crawl", f"{site.url}/", ok=(2,)).err
    assert "no files" in cli("crawl", cli.folder({})).err
    assert "http://" in cli("crawl", "example.org", "-index", "typo", ok=(2,)).err
    assert "typo" not in cli("list").out


@pytest.mark.parametrize("start", ["example.org", "example.org/docs/", "localhost:8000"])
def test_a_site_typed_without_its_scheme_gets_the_hint(cli, start):
    docs = cli.folder({"a.txt": "pear"})
    runs = [cli("crawl", start, ok=(2,)), cli("crawl", docs, start), cli("crawl", start, ok=(2,))]
    for done in (*runs, cli.wfind(start, "--", "pear")):
        assert "begins with http://" in done.err
    assert "http://" not in cli("crawl", docs / "missing", ok=(2,)).err


@pytest.mark.parametrize("start", ["ann:s3cret@127.0.0.1/x", "//ann:s3cret@127.0.0.1", "http:/ann:s3cret@127.0.0.1"])
def test_a_login_typed_without_its_scheme_is_neither_stored_nor_printed(cli, start):
    docs = cli.folder({"a.txt": "pear"})
    cli("crawl", docs)
    runs = [cli(command, start, ok=(1, 2)) for command in ("crawl", "why", "show", "check")]
    runs += [cli.wfind(start, *rest, ok=(2,)) for rest in (["pear"], ["--", "pear"], ["-bogus"])]
    assert not [done for done in runs if "s3cret" in done.out + done.err]
    assert b"s3cret" not in cli.stored_bytes()


def test_a_file_may_be_named_like_a_login(cli):
    (cli.cwd / "a:b@c").write_text("pear")
    cli("crawl", "a:b@c")
    assert cli("show", "a:b@c").lines == ["pear"]


def test_documents_with_no_text_are_counted(cli):
    assert "no text" not in cli("crawl", cli.folder({"a.txt": "word"})).err
    assert "1 of a type with no text" in cli("crawl", cli.folder({"b.txt": "no mark".encode("utf-16-le")})).err
