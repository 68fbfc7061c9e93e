import csv
import re
import sqlite3
from contextlib import closing

import pytest
from lxml import html

from tests.support.server import Reply, page, redirect
from wfind_index.tools.report.kinds import KINDS
from wfind_index.tools.report.spreadsheet import csv_lines

TITLE = '=1+1 <script>alert("x")</script>'


@pytest.fixture
def report(cli, site):
    site.pages = {
        "/robots.txt": "User-agent: *\nDisallow: /private",
        "/": Reply(200, {"Last-Modified": "Tue, 02 Jan 2024 03:04:05 GMT", "Vary": "Accept-Encoding"}, page(
            '<link rel="stylesheet alternate" href=s.css><link rev=made href="javascript:go()"><img src=a.png>'
            "<img src=a.png?2 alt=fine>", "#top", "a", "dead", "old", "private", "skip", title="Home")),
        "/a": Reply(200, {"Content-Type": "text/html; charset=koi8-r", "Content-Location": "a.ru",
                          "Vary": "Accept-Language"},
                    page("", "dead", title=TITLE.replace("<", "&lt;"))),
        "/old": redirect("/lost", 301),
        "/s.css": "p { background: url(bg.png) }",
        "/a.png": Reply(200, {"Content-Type": "image/png", "Last-Modified": "Wed, 01 Jan 2025 00:00:00 GMT"}, b"1234"),
        "/a.png?2": Reply(200, {"Content-Type": 'Image/SVG+XML; Charset="UTF-16"; x=y'}),
    }  # fmt: skip
    cli("check", site.url, "-exclude", "skip", ok=(1,))
    return lambda *argv: cli("report", *argv).out.replace(site.url, "").splitlines()


def test_each_kind_as_text(report, site):
    requests = len(site.log)
    assert report("404") == ["/s.css -> /bg.png", "/ -> /dead", "/a -> /dead", "/ -> /old"]
    assert report("referer", "-in", f"{site.url}/a") == ["/a -> /dead"]
    assert "/ -> /" not in report("referer")
    assert report("reject") == [
        '/ -> /private robots.txt says "Disallow: /private" (-norobots)',
        "/ -> /skip matching -exclude",
    ]
    assert report("alt") == ["/ -> /a.png"]
    assert report("negotiated") == ["/a --> a.ru (Vary: Accept-Language)"]
    assert report("format") == [
        "       2 text/html",
        "       1 image/png",
        "       1 image/svg+xml",
        "       1 text/css",
    ]
    assert {"       1 koi8-r", "       1 utf-16"} < set(report("charset"))
    assert report("hitcount", "-max", "1") == ["       2 /dead"]
    assert report("modified") == ["2025-01-01T00:00:00Z /a.png", "2024-01-02T03:04:05Z /"]
    assert report("title") == [f'"{TITLE}" /a', '"Home" /']
    assert report("rel", "-relation", "StyleSheet", "-relation", "made") == [
        "stylesheet text/css / --> /s.css",
        "rev:made - / --> javascript:go()",
    ]
    assert report("redirects") == ["301 /old -> /lost"]
    common = r'localhost - - \[\d\d/[A-Z][a-z]{2}/\d{4}:\d\d:\d\d:\d\d \+0000\] "(\w+ \S+) HTTP/1.1" (\d+ (?:\d+|-))'
    log = dict(re.fullmatch(common, line).groups() for line in report("log"))
    assert (log["GET /s.css"], log["HEAD /a.png"], log["GET /dead"]) == ("200 29", "200 -", "404 -")
    assert "GET /private" not in log
    assert len(site.log) == requests


def test_json_and_csv_have_the_same_rows(cli, report):
    for name, kind in KINDS.items():
        records, (header, *rows) = cli("report", name, "-json").json, csv.reader(cli("report", name, "-csv").lines)
        assert records and tuple(header) == tuple(records[0]) == kind.columns
        cells = [["" if value is None else str(value) for value in record.values()] for record in records]
        assert rows == [["'" + cell if cell == TITLE else cell for cell in row] for row in cells]


def test_no_cell_is_a_formula():
    cells = ["=a", "+a", "-a", "@a", "  =a", "\uff1da", "\t=a", "\r=a", "a;=b", -1]
    assert list(csv_lines([cells])) == [""""'=a","'+a","'-a","'@a","'  =a","'\uff1da","\\t=a","\\x0d=a","a;=b",-1"""]


def test_mended_links_and_stale_copies_leave_the_reports(cli, report, site):
    site.pages |= {"/a": redirect("/"), "/s.css": "p {}", "/lost": page()}
    cli("check", site.url, "-exclude", "skip", ok=(1,))
    assert report("404") == ["/ -> /dead"]
    assert report("negotiated") == []


def test_pages_are_self_contained_and_keep_text_as_text(cli, report):
    pages = {}
    for name in ["", *KINDS]:
        report(*filter(None, [name]), "-html", "r.html")
        tree = pages[name] = html.parse(cli.cwd / "r.html").getroot()
        assert not tree.xpath("//script | //*[@src]")
        assert all(href.startswith(("http://127.0.0.1", "data:,")) for href in tree.xpath("//@href"))
    assert TITLE in pages["title"].text_content()
    figures = dict(zip(pages[""].xpath("//dt/text()"), pages[""].xpath("//dd/text()"), strict=True))
    assert [figures[name] for name in ("Pages", "Other resources", "Failed targets", "Redirects")] == list("2331")
    assert len(pages[""].find_class("chart")) == 6


def test_the_sql_views(cli, report, site):
    with closing(sqlite3.connect(cli.index / "wfind-index.db")) as db:
        columns = {
            view: " ".join(column[0] for column in db.execute(f"SELECT * FROM {view}").description)
            for view in ("uris", "requests", "resources", "links")
        }
        assert columns == {
            "uris": "id uri depth rejected",
            "requests": "id uri method status outcome cause location size time",
            "resources": "id uri stored title type rtype charset size rsize encoding language etag expires modified "
            "fetched headers readable problem stale truncated",
            "links": "source_id source target_id target tag rel",
        }
        assert db.execute("SELECT uri, depth, rejected FROM uris WHERE rejected NOT NULL").fetchall() == [
            (f"{site.url}/skip", 1, "exclude")
        ]
        image = "SELECT stored, type, size, modified FROM resources WHERE uri LIKE '%.png'"
        assert db.execute(image).fetchall() == [(0, "image/png", 4, "2025-01-01 00:00:00")]
        dead = "SELECT count(*) FROM links JOIN requests ON id = target_id WHERE status = 404"
        assert db.execute(dead).fetchone() == (2,)


def test_a_folder_that_was_only_crawled(cli):
    folder = cli.folder({"a.html": page("<img src=x.png>", "no.html")})
    cli("crawl", folder)
    assert cli("report", "alt").lines == [f"{folder.as_uri()}/a.html -> {folder.as_uri()}/x.png"]
    assert "the report 404 is empty" in cli("report", "404").err
    cli("report", "-html", "r.html")
    assert "no title" in (cli.cwd / "r.html").read_text()


@pytest.mark.parametrize(
    "argv, message",
    [
        ([], "name a report"),
        (["referrer"], "did you mean referer?"),
        (["log", "-json", "-csv"], "choose one"),
        (["log", "-relation", "next"], "-relation is for"),
        (["log"], "there is no index"),
    ],
)
def test_mistakes(cli, argv, message):
    assert message in cli("report", *argv, ok=(2,)).err
