import gzip
import re
from urllib.parse import unquote

import pytest

from tests.support.server import Reply, page, redirect


def top(cli, site, folder="copy"):
    return cli.cwd / folder / site.url.removeprefix("http://")


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def hrefs(path):
    return re.findall(r'(?:href|src)="([^"]*)"', path.read_text())


@pytest.fixture
def manual(site, other_site):
    site.pages = {
        "/start": redirect("/doc/"),
        "/doc/": '<html><link rel=stylesheet href="/s.css?v=1" integrity=x><style>p{b:url(/inline.png)}</style>'
        f'<p style="b:url(attr.png)"><img srcset="{other_site.url}/moved.png 2x"><a href="old#top">x</a>'
        f'<a href="../up.html">x</a><a href="{other_site.url}/far.html">x</a><a href="index.html">x</a>',
        "/doc/index.html": lambda _: site.pages["/doc/"],
        "/doc/old": redirect("/doc/new"),
        "/doc/new": '<html><base href="/doc/"><a href="#part">x</a><a href="gone.html">x</a>',
        "/s.css?v=1": f'@import "{other_site.url}/moved.css";',
        "/inline.png": Reply(200, {"Content-Type": "image/png"}, b"\x89PNG1"),
        "/doc/attr.png": Reply(200, {"Content-Type": "image/png"}, b"\x89PNG2"),
        "/up.html": page("up"),
    }
    other_site.pages = {
        "/moved.css": redirect("/theme/t.css"),
        "/theme/t.css": "@font-face{src:url(f.woff?#iefix)}",
        "/theme/f.woff?": Reply(200, {"Content-Type": "font/woff"}, b"wOFF"),
        "/moved.png": redirect("/real"),
        "/real": Reply(200, {"Content-Type": "image/png"}, b"\x89PNG3"),
        "/far.html": page("far", "far2.html", f"{site.url}/up.html"),
        "/far2.html": page("", "far3.html"),
        "/far3.html": page(""),
    }
    return f"{site.url}/start"


def test_a_whole_copy_and_the_same_offline(cli, site, other_site, manual):
    done = cli("mirror", manual, "copy", "-unfollowed", "left.tsv")
    here, there = top(cli, site), top(cli, other_site)
    assert [cli.cwd / line for line in done.lines] == [here / "doc/index.html"]
    assert set(files(here)) == {"doc/index.html", "doc/new.html", "doc/attr.png", "inline.png", "s.css@3Fv@3D1.css"}
    assert set(files(there)) == {"theme/t.css", "theme/f.woff@3F", "real.png"}
    away = f"127.0.0.2%3A{other_site.port}"
    assert (here / "doc/index.html").read_text() == (
        '<html><link rel=stylesheet href="../s.css@3Fv@3D1.css" ><style>p{b:url(../inline.png)}</style>'
        f'<p style="b:url(attr.png)"><img srcset="../../{away}/real.png 2x"><a href="new.html#top">x</a>'
        f'<a href="{site.url}/up.html">x</a><a href="{other_site.url}/far.html">x</a><a href="index.html">x</a>'
    )
    assert hrefs(here / "doc/new.html") == ["index.html#part", f"{site.url}/doc/gone.html"]
    assert (here / "s.css@3Fv@3D1.css").read_text() == f'@import "../{away}/theme/t.css";'
    assert (there / "theme/t.css").read_text() == "@font-face{src:url(f.woff@3F#iefix)}"
    assert (cli.cwd / "left.tsv").read_text().splitlines() == [
        f"{url}\tscope\t{site.url}/doc/" for url in (f"{site.url}/up.html", f"{other_site.url}/far.html")
    ]
    assert "gone.html: 404" in done.err and "2 URLs left out" in done.err
    requests = len(site.log + other_site.log)
    assert "gone.html: 404" in cli("mirror", manual, "again", "-offline").err
    assert files(cli.cwd / "again") == files(cli.cwd / "copy") and len(site.log + other_site.log) == requests


@pytest.mark.parametrize(
    "given, answers, expected",
    [
        ("-always far", "", "far far2 far3 index new"),
        ("-always far -offsitedepth 0", "", "far index new"),
        ("-always /far\\. -offsitedepth 1 -depth 1", "", "far far2 index new"),
        ("-always far -exclude far2|new", "", "far index"),
        ("-noonsite -always up", "", "index up"),
        ("-depth 0", "", "index"),
        ("-ask -exclude up", "what\ny\nn\n", "far index new"),
        ("-ask -exclude up", "a\n", "far far2 far3 index new"),
        ("-ask", "", "index new"),
    ],
)
def test_selection_online_and_offline(cli, manual, given, answers, expected):
    cli("mirror", manual, "copy", *given.split(), stdin=answers)
    assert " ".join(sorted(path.stem for path in (cli.cwd / "copy").rglob("*.html"))) == expected
    assert len(list((cli.cwd / "copy").rglob("*.png"))) == 3
    cli("crawl", manual, "-scope", "any")
    cli("mirror", manual, "again", "-offline", *given.split(), stdin=answers)
    assert files(cli.cwd / "again") == files(cli.cwd / "copy")


def test_nooffsite_and_noassets(cli, site, other_site, manual):
    assert "(-offsite)" in cli("mirror", manual, "copy", "-nooffsite", "-always", ".").err
    assert not other_site.log and other_site.url in (top(cli, site) / "s.css@3Fv@3D1.css").read_text()
    cli("mirror", manual, "bare", "-noassets", "-always", "attr")
    assert set(files(top(cli, site, "bare"))) == {"doc/index.html", "doc/new.html", "doc/attr.png"}


def test_images_that_a_script_names(cli, site):
    script = "a.src = `${folder}open.png`; b = ['img/wrong.gif', 'lost.png', '/root.png', '../up.png']"
    site.pages = {
        "/": "<html><script src=js/a></script><img src=js/lost.png>",
        "/js/a": Reply(200, {"Content-Type": "text/javascript"}, script),
        "/js/open.png": Reply(200, {"Content-Type": "image/png"}, b"\x89PNG"),
    }
    cli("mirror", f"{site.url}/", "copy", "-noguess")
    assert sorted(site.gets()) == ["/", "/js/a", "/js/lost.png"]
    for folder, *given in (["online"], ["offline", "-offline"]):
        said = cli("mirror", f"{site.url}/", folder, *given).err
        assert set(files(top(cli, site, folder))) == {"index.html", "js/a.js", "js/open.png"}
        assert said.startswith("1 not ") and "lost.png" in said and "wrong" not in said
    assert set(site.gets()) == {"/", "/js/a", "/js/lost.png", "/js/open.png", "/js/img/wrong.gif"}


def test_rewriting_modes(cli, site, other_site):
    far, near = f"{other_site.url}/x", f"127.0.0.1%3A{site.port}"
    site.pages = {"/": page("", "/a", "/gone", far, "mailto:a@b", "#x"), "/a": page("")}
    cli("mirror", f"{site.url}/", "copy")
    for given, expected in {
        "-rewrite existing": ["a.html", f"{site.url}/gone", far],
        "-rewrite none": ["/a", "/gone", far],
        "-rewrite site": ["a.html", "gone.html", far],
        "-rewrite all": ["a.html", "gone.html", f"../127.0.0.2%3A{other_site.port}/x.html"],
        "-rewrite site -prefix /~me/": [f"/~me/{near}/a.html", f"/~me/{near}/gone.html", far],
    }.items():
        cli("mirror", f"{site.url}/", "copy", "-offline", *given.split())
        assert hrefs(top(cli, site) / "index.html") == [*expected, "mailto:a@b", "#x"]


def test_charsets_survive(cli, site):
    def served(charset, body, mime_type="text/html"):
        return Reply(200, {"Content-Type": f"{mime_type}; charset={charset}"}, body)

    odd = b"\x87\x90"  # Shift JIS has another spelling of this character, which a round trip would give
    site.pages = {
        "/": page("", "koi", "own", "wide", "sjis", "s.css", "x"),
        "/koi": served("koi8-r", "<!doctype html><head><meta charset=utf-8>да<a href=/я>".encode("koi8-r")),
        "/own": served("latin1", b"<html><meta charset=iso-8859-1>\xe9\x81\r\n"),
        "/wide": served("utf-16le", "<html>é<a href=/own>".encode("utf-16-le")),
        "/sjis": served("shift_jis", b"<html>" + odd + "<a href=/表>".encode("cp932")),
        "/s.css": served("shift_jis", 'a{content:"表";b:url(/own)}'.encode("cp932"), "text/css"),
        "/x": served("latin1", b"<html>\xe9</html>", "application/xhtml+xml"),
        "/%D1%8F": page(""),
        "/%E8%A1%A8": page(""),
    }
    cli("mirror", f"{site.url}/", "copy")
    copy = files(top(cli, site))
    assert copy["koi.html"].decode("koi8-r") == (
        '<!doctype html><head><meta charset="koi8-r"><meta charset=utf-8>да<a href="%D1%8F.html">'
    )
    assert copy["own.html"] == site.pages["/own"].body
    assert copy["wide.html"] == '\ufeff<html>é<a href="own.html">'.encode("utf-16-le")
    assert copy["sjis.html"] == b'<html><meta charset="shift_jis">' + odd + b'<a href="%E8%A1%A8.html">'
    assert copy["s.css"].decode("cp932") == '@charset "shift_jis";a{content:"表";b:url(own.html)}'
    assert copy["x.xhtml"] == b'<?xml version="1.0" encoding="windows-1252"?><html>\xe9</html>'


def test_names_stay_when_a_rival_turns_up(cli, site):
    site.fallback = lambda seen: Reply(200, {"Content-Type": "text/plain"}, seen.path)
    site.pages = {"/": page("", "a", "b"), "/robots.txt": ""}
    cli("mirror", f"{site.url}/", "copy")
    site.pages["/"] = page("", "a", "b", "A", "b/c")
    cli("mirror", f"{site.url}/", "copy", "-index", "another")
    links = hrefs(top(cli, site) / "index.html")
    assert links[:2] == ["a", "b"]
    assert [(top(cli, site) / unquote(link)).read_text() for link in links] == ["/a", "/b", "/A", "/b/c"]


def test_sites_in_one_folder_link_to_each_other(cli, site, other_site):
    site.pages, other_site.pages = {"/": page("", f"{other_site.url}/")}, {"/": page("")}
    cli("mirror", f"{other_site.url}/", "copy")
    cli("mirror", f"{site.url}/", "copy")
    assert hrefs(top(cli, site) / "index.html") == [f"../127.0.0.2%3A{other_site.port}/index.html"]


def test_nothing_is_written_through_a_link(cli, site):
    site.pages = {"/": page("", "sub/a.html", "b.html"), "/sub/a.html": page("a"), "/b.html": page("b")}
    outside = cli.folder({"kept": "mine"}, "outside")
    top(cli, site).mkdir(parents=True)
    (top(cli, site) / "sub").symlink_to(outside)
    (top(cli, site) / "b.html").symlink_to(outside / "kept")
    (top(cli, site) / "index.html").hardlink_to(outside / "kept")
    assert "sub is a symbolic link" in cli("mirror", f"{site.url}/", "copy", ok=(2,)).err
    assert files(outside) == {"kept": b"mine"} and (top(cli, site) / "b.html").read_text() == page("b")
    (cli.cwd / "copy/.wfind-mirror.jsonl").write_text(f'{{"url": "{site.url}/", "wanted": "", "path": "../x"}}')
    assert "line 1, is damaged" in cli("mirror", f"{site.url}/", "copy", ok=(2,)).err


@pytest.mark.parametrize(
    "line, message",
    [
        ("URL/ URL/b", "the last argument is the folder"),
        (". copy", "is a local path"),
        ("URL/ copy", "no start could be read"),
        ("URL/ copy -offline", "there is no index"),
        ("URL/ copy -quotechar /", "one ASCII character"),
        ("URL/ copy -extension html", "text/html=htm,html"),
        ("URL/ copy -unfollowed no/log", "-unfollowed"),
        ("URL/ copy -prefix /a -rewrite none", "-prefix"),
    ],
)
def test_mistakes_leave_no_folder(cli, site, line, message):
    assert message in cli("mirror", *line.replace("URL", site.url).split(), ok=(2,)).err
    assert not list(cli.cwd.iterdir())


def test_a_gz_file_sent_as_a_content_encoding_stays_packed(cli, site):
    packed = gzip.compress(page("walrus", "/").encode())
    headers = {"Content-Encoding": "gzip", "Content-Type": "text/html; charset=utf-8"}
    site.pages = {"/": page("home", "a.html.gz"), "/a.html.gz": Reply(200, headers, packed)}
    cli("mirror", f"{site.url}/", "copy")
    assert files(top(cli, site))["a.html.gz"] == packed
