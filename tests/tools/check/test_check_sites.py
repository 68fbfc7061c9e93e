"""`check` against web servers."""

import sqlite3

import pytest

from tests.support.server import Reply, Site, page, redirect, with_etag


@pytest.fixture
def check(cli, site):
    """The findings of a check of the site, by target."""

    def run(*argv, start="/"):
        done = cli("check", site.url + start, "-json", "-tries", "1", *argv, ok=(0, 1))
        assert done.status == any(found["result"] == "broken" for found in done.json)
        return {found["url"].removeprefix(site.url): found for found in done.json}

    return run


def results(findings):
    return {url: found["result"] for url, found in findings.items()}


def methods(site, path):
    return [seen.method for seen in site.log if seen.path == path]


def test_a_broken_link_has_its_source_text_and_cause(check, site):
    site.pages = {"/": page("", "a.html"), "/a.html": '<html><a href="dead.html">the <b>manual</b></a>'}
    assert list(check().values()) == [
        {
            "url": f"{site.url}/dead.html", "source": f"{site.url}/a.html", "status": 404, "result": "broken",
            "cause": "404 Not Found", "location": None, "text": "the manual", "tag": "a.href",
        }
    ]  # fmt: skip


def test_images_scripts_and_styles_are_covered(check, site):
    site.pages = {
        "/": """<html><link rel=stylesheet href=s.css><link rel=stylesheet href=no.css><link rel=preconnect href=/pre>
            <script src=no.js></script><style>p { background: URL(in.png) }</style><p style="background: url('at.png')">
            <img src=ok.png srcset="2x.png 2x"><code>url(text.png)</code>""",
        "/s.css": '@import "t/t.css"; /* url(comment.png) */',
        "/t/t.css": "p { background: url(deep.png) }",
        "/ok.png": b"\x89PNG",
    }
    assert set(check()) == {"/no.css", "/no.js", "/in.png", "/at.png", "/2x.png", "/t/deep.png"}
    assert methods(site, "/ok.png") == ["HEAD"]
    assert methods(site, "/pre") == []


def test_the_target_of_a_get_form_is_checked_and_that_of_a_post_form_is_left_alone(check, site):
    site.pages = {
        "/": """<html><form action=gone></form><form method="GET" action=picky></form><form action=fine#x></form>
            <form action=" post" METHOD = 'Post'></form><form method=dialog action=dialog></form><a href=b>b</a>""",
        "/b": "<html><form method=get action=lost></form><p>b",
        "/picky": Reply(status=400),
        "/fine": page("results"),
    }
    assert results(check("-list", "broken,unchecked")) == {"/gone": "broken", "/lost": "broken", "/picky": "unchecked"}
    assert methods(site, "/post") == methods(site, "/dialog") == []
    assert check("-follow", "-form") == {}


def test_a_form_does_not_excuse_a_link_to_the_same_target(check, site):
    site.pages = {"/": "<html><form action=bad></form><a href=bad>a</a><a href=b>b</a>", "/bad": Reply(status=400)}
    site.pages["/b"] = "<html><form action=bad></form><p>b"
    assert results(check()) == {"/bad": "broken"}


def test_a_base_is_not_a_link(check, site):
    site.pages = {"/": '<html><base href="/assets/"><img src=a.png><img src=no.png>', "/assets/a.png": b"\x89PNG"}
    assert set(check()) == {"/assets/no.png"}
    assert methods(site, "/assets/") == []


def test_anchors(check, site):
    fine = ["#n%C3%A9", "#né", "#old", "#50%25", "#top", "#TOP", "#", "#:~:text=x", "#old:~:text=x", "#!/route"]
    site.pages = {
        "/": page("", *(f"a.html{f}" for f in fine), "a.html#OLD", "#here", "moved#old", "moved#no", "t.txt#line=3"),
        "/a.html": '<html><p id="né"><a name=old></a><i id="50%25">',
        "/moved": redirect("/a.html"),
        "/t.txt": "plain",
    }
    assert set(check()) == {"/a.html#OLD", "/#here", "/moved#no"}
    assert check("-noanchors") == {}


@pytest.mark.parametrize(
    "target, argv",
    [
        ("<html><body><script src=data:,></script>", []),
        ('<html><meta http-equiv=refresh content="0; url=/">', []),
        (page("x" * 5000 + "<p id=x>"), ["-maxsize", "1k"]),
        (page("<p id=x>"), ["-headonly", "a.html"]),
    ],
    ids=["script shell", "refresh", "truncated", "headonly"],
)
def test_an_anchor_that_cannot_be_looked_for_is_not_broken(check, site, target, argv):
    site.pages = {"/": page("", "a.html#x"), "/a.html": target}
    assert results(check("-list", "broken,unchecked", *argv)) == {"/a.html#x": "unchecked"}


def test_off_site_links_are_checked_once_and_not_followed(check, site, other_site):
    links = [f"{other_site.url}/{name}" for name in ("fine", "shy", "dead", "doc#yes", "doc#no")]
    other_site.pages = {
        "/fine": page("", "/never"),
        "/shy": lambda seen: Reply(405) if seen.method == "HEAD" else page(),
        "/doc": page("<p id=yes>", "/never"),
    }
    site.pages = {"/": page("", "a.html", *links), "/a.html": page("", *links)}
    assert set(check()) == {links[2], links[4]}
    assert [methods(other_site, path) for path in ("/fine", "/shy", "/never")] == [["HEAD"], ["HEAD", "GET"], []]
    assert methods(other_site, "/doc") == ["GET"]


def test_nooffsite_keeps_to_the_starts_host_and_port(cli, check, site, other_site):
    with Site() as other_port:
        site.pages = {
            "/d/": page("", f"{other_site.url}/a", f"{other_port.url}/a", "away", "/up.html", "/dead.html"),
            "/d/away": redirect(f"{other_site.url}/b"),
            "/up.html": page("", "/never"),
        }
        for scope in ("folder", "any"):
            assert "/dead.html" in check("-nooffsite", "-scope", scope, start="/d/")
            assert ("/never" in site.gets()) == (scope == "any")
        assert "2 targets skipped: on another site" in cli("check", f"{site.url}/d/", "-nooffsite", ok=(1,)).err
        assert other_site.log == other_port.log == []


def test_what_could_not_be_asked_is_not_checked(check, site, other_site):
    other_site.pages = {"/robots.txt": Reply(500)}
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /private",
        "/": page("", "private", "busy", f"{other_site.url}/"),
        "/busy": Reply(429),
    }
    assert list(results(check("-list", "broken,unchecked")).values()) == ["unchecked"] * 3


def test_a_dead_host_is_broken(cli, check, site):
    with Site("127.0.0.2") as dead:
        site.pages = {"/": page("", f"{dead.url}/a")}
    [found] = check().values()
    assert found["cause"].startswith("cannot connect to 127.0.0.2") and found["status"] is None
    cli("report", "-html", "r.html")
    assert f"<td>{found['cause']}</td>" in (cli.cwd / "r.html").read_text()


def test_links_that_name_no_document(check, site):
    site.pages = {"/": page("", "mailto:a@example.org", "javascript:go()", "http://a:secret@[x/", "file:///no/such")}
    assert {url: found["cause"] for url, found in check().items()} == {
        "http://a@[x/": "not a well-formed URL",
        "file:///no/such": "a web page cannot lead to a local file",
    }


@pytest.mark.parametrize(
    "argv, moved, found",
    [
        ([], "broken", "broken"),
        (["-redirectonly", "301"], "broken", "redirected"),
        (["-redirects", "0"], *["redirected"] * 2),
    ],
)
def test_redirects_can_be_left_unfollowed(check, site, argv, moved, found):
    site.pages = {
        "/start": redirect("/"),
        "/": page("", "moved", "found", "fine"),
        "/moved": redirect("/x", 301),
        "/found": redirect("/y", 302),
        "/fine": redirect("/", 308),
    }
    findings = check("-list", "broken,redirected", *argv, start="/start")
    assert results(findings) == {"/start": "redirected", "/moved": moved, "/found": found, "/fine": "redirected"}
    assert findings["/fine"]["status"] == 308 and findings["/moved"]["location"] == f"{site.url}/x"
    assert ("/y" in site.gets()) == (found == "broken")


def test_a_redirect_loop_is_broken(check, site):
    site.pages = {"/": page('<img src="c">', "a"), "/a": redirect("/b"), "/b": redirect("/a"), "/c": redirect("/c")}
    assert {url: "loop" in found["cause"] for url, found in check().items()} == {"/a": True, "/c": True}


def test_head_is_enough_for_downloads_and_headonly(check, site):
    site.pages = {"/": page("", "big.zip", "log/1"), "/big.zip": b"PK", "/log/1": page("", "/dead")}
    assert check("-headonly", "/log/") == {}
    assert site.gets() == ["/"]


def test_every_link_of_the_deepest_page_is_checked(cli, check, site):
    site.pages = {"/": page("", "1", "x0"), "/1": page("", "2", "x1"), "/2": page("", "x2")}
    assert [set(check("-depth", depth)) for depth in "012"] == [{"/x0"}, {"/x0", "/x1"}, {"/x0", "/x1", "/x2"}]
    assert "1 page checked but not read: past the depth" in cli("check", site.url, "-depth", "1", ok=(1,)).err


def test_rules_skip_links_and_limits_leave_them_unchecked(check, site):
    site.pages = {"/": page('<a rel=nofollow href="ad">x</a>', "old/a", "b")}
    assert results(check("-exclude", "/old/", "-metarobots", "-list", "all")) == {"/old/a": "skipped", "/b": "broken"}
    assert set(results(check("-maxpages", "1", "-list", "all")).values()) == {"unchecked"}


def test_a_page_that_says_noindex_is_still_checked(check, site):
    site.pages = {"/": '<html><meta name=robots content=noindex><a href="dead">x</a>'}
    assert set(check("-metarobots")) == {"/dead"}


def test_a_sitemaps_missing_page_is_broken(check, site):
    sitemap = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>{site.url}/x</loc></url></urlset>'
    site.pages = {"/": page(), "/sitemap.xml": redirect("/map.xml"), "/map.xml": sitemap}
    assert check("-sitemap")["/x"]["source"] == f"{site.url}/map.xml"


def test_earlier_runs_give_no_false_results(check, site):
    site.pages = {
        "/": page("", "orphan", "failing", "changing#x", "same#x", "fixed"),
        "/orphan": page("", "dead1"),
        "/failing": page("", "dead2", "below"),
        "/below": page("", "dead3"),
        "/changing": page("<p id=x>"),
        "/same": with_etag(page("<p id=x>", "dead4")),
    }
    assert set(check()) == {"/dead1", "/dead2", "/dead3", "/dead4", "/fixed"}
    site.pages |= {
        "/": page("", "failing", "changing#x", "same#x", "fixed"),
        "/failing": Reply(500),
        "/changing": page(),
        "/fixed": page(),
    }
    assert set(check()) == {"/failing", "/changing#x", "/dead4"}


def test_an_interrupted_check_starts_afresh(cli, check, site):
    site.pages = {"/": page("", "a")}
    assert set(check()) == {"/a"}
    with sqlite3.connect(cli.index / "wfind-index.db") as db:
        db.execute("UPDATE crawls SET finished_in = NULL")
    db.close()
    site.pages["/a"] = page()
    assert check() == {}


def test_a_link_between_starts_is_on_site(check, site, other_site):
    site.pages = {"/": page("", f"{other_site.url}/d/a")}
    hops = {f"/{n}": redirect(f"/{n + 1}") for n in range(6)}
    other_site.pages = {**hops, "/6": redirect("/d/"), "/d/": page(), "/d/a": page("", "dead")}
    assert set(check(f"{other_site.url}/0", "-nooffsite")) == {f"{other_site.url}/d/dead"}


def test_starts_that_fail(cli, check, site):
    site.pages = {"/": page()}
    assert check(f"{site.url}/no")["/no"]["source"] is None
    assert "no start could be read" in cli("check", f"{site.url}/no", ok=(2,)).err


def test_the_text_report_groups_by_target(cli, site):
    names = [f"p{n}" for n in range(7)]
    site.pages = {"/": page("", *names, "old"), "/old": redirect("/", 301)}
    site.pages |= {f"/{name}": '<html><a href="dead">foot\x1b[2Jer</a><a href=dead>again</a>' for name in names}
    done = cli("check", site.url, ok=(1,))
    assert done.out.replace(site.url, "").splitlines() == [
        "Broken (1)", "", "/dead", "  404 Not Found", *(f'    on /{name}  "foot\\x1b[2Jer"' for name in names[:5]),
        "    and 2 more pages (-verbose)", "",
        "Redirected (1)", "", "/old", "  -> /", "  301 Moved Permanently", '    on /  "link"',
    ]  # fmt: skip
    assert "15 links on 8 pages, to 9 targets: 1 broken, 1 redirected" in done.err
    assert cli("check", site.url, "-verbose", ok=(1,)).out.count("foot") == 7


def test_a_skipped_link_names_the_option_that_takes_it(cli, site):
    site.pages["/"] = page("", "http://127.0.0.1:1/")
    assert "on another site (-offsite)" in cli("check", site.url, "-nooffsite").err
