"""Each test option and operator, asked of a live site by `wfind` and of a crawl of it by `query`."""

import gzip
import io
import time
from email.utils import formatdate

import pytest
from PIL import ExifTags, Image

from tests.support.commands import Commands
from tests.support.pdfs import lines, make_pdf
from tests.support.server import Reply, Site, page

EVERYTHING = "ada.html bo.html notes.gz photo.jpg plain.txt report.pdf"
DAY = 86400


def photo():
    exif, buffer = Image.Exif(), io.BytesIO()
    exif[ExifTags.Base.Make] = "Pinhole"
    Image.new("RGB", (4, 4)).save(buffer, "jpeg", exif=exif.tobytes())
    return buffer.getvalue()


def aged(days):
    return {"Last-Modified": formatdate(time.time() - days * DAY, usegmt=True)}


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    cli = Commands(tmp_path_factory.mktemp("shelf"))
    with Site() as site, pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(cli.home))
        patch.setenv("no_proxy", "*")
        site.pages = {
            "/ada.html": Reply(
                200,
                aged(10.5) | {"X-Shelf": ["top", "left"]},
                '<html><meta name="author" content="Ada"><p>red barn door in München<p>three blind mice'
                '<a href="bo.html#end"></a><img src="photo.jpg">',
            ),
            "/bo.html": Reply(
                200,
                aged(1) | {"X-Shelf": "bottom"},
                '<html><meta name="author" content="Bo"><p>red and very old barn<p>Levenshtein World',
            ),
            "/plain.txt": Reply(200, aged(0), "door, see http://far.example/away".ljust(2048)),
            "/notes.gz": Reply(
                200, {"Content-Type": "application/gzip"}, gzip.compress(page("quince " * 999).encode())
            ),
            "/report.pdf": make_pdf(lines("annual figures"), information="/Author (Ada)"),
            "/photo.jpg": Reply(200, {"Content-Type": "image/jpeg"}, photo()),
        }
        starts = [site.url + path for path in site.pages]
        cli("crawl", *starts, "-depth", "0", "-index", cli.index)
        yield cli, site, starts


@pytest.fixture
def finds(shelf, cli):
    owner, _, starts = shelf

    def both(*tests):
        live = cli.wfind(*starts, "--", "-depth", "0", "-index", owner.root / "live", *tests).names
        assert cli.query("-index", owner.index, *tests) == live
        return " ".join(live)

    return both


@pytest.mark.parametrize(
    ("test", "expected"),
    [
        ("red, barn!", "ada.html"),
        ("=Wor*=I", "bo.html"),
        ("=wor*=I", ""),
        ("d?or", "ada.html plain.txt"),
        ("=oor , see=v", "plain.txt"),
        ("/Munchen/I", "ada.html"),
        ("/Munchen/v", ""),
        ("/example/away/", "plain.txt"),
        ("~levenstine~3", "bo.html"),
        ("~levenstine", ""),
        ("$three * mise$", "ada.html"),
        ("quince", "notes.gz"),
        ("annual figures", "report.pdf"),
    ],
)
def test_search_expressions(finds, test, expected):
    assert finds(test) == expected


def test_true(finds):
    assert finds("-true") == finds() == EVERYTHING


def test_false(finds):
    assert finds("-false") == ""
    assert finds("-false", "-o", "quince") == "notes.gz"


def test_and(finds):
    assert finds("red", "-and", "door") == finds("red", "-a", "door") == finds("red", "door") == "ada.html"


def test_or(finds):
    assert finds("quince", "-or", "red", "door") == "ada.html notes.gz"
    assert finds("(", "quince", "-o", "red", ")", "door") == "ada.html"


def test_not(finds):
    assert finds("red", "-not", "door") == finds("red", "!", "door") == "bo.html"
    assert "photo.jpg" not in finds("-not", "door")


def test_require(finds):
    assert finds("(", "red", "door", "see", "-require", "2", ")") == "ada.html plain.txt"


def test_wordnear(finds):
    assert finds("barn", "red", "-wordnear", "3") == "ada.html"
    assert finds("barn", "red", "-wordnear", "4") == "ada.html bo.html"
    assert finds("b*", "*d", "-wordnear", "0") == "ada.html"


def test_charnear(finds):
    assert finds("barn", "red", "-charnear", "7") == "ada.html"
    assert finds("barn", "red", "-charnear", "6") == ""


def test_url(finds):
    assert finds("-url", r"/\d/bo\.html$/") == "bo.html"


def test_name(finds):
    assert finds("-name", "html") == "ada.html bo.html"
    assert finds("-name", "http") == ""


def test_urlgroup(finds, shelf, cli):
    groups = {"mine": f"\ufeff{shelf[1].url}/p*  # two\r\n\r\ninclude more\r\n", "more": f"{shelf[1].url}/bo"}
    cli.folder(groups, "home/.wfind/urlgroups")
    assert finds("-urlgroup", "mine") == "bo.html photo.jpg plain.txt"


def test_type(finds):
    assert finds("-type", "text/html") == "ada.html bo.html"
    assert finds("-type", "gzip") == "notes.gz"


def test_rtype(finds):
    assert finds("-rtype", "text/html") == "ada.html bo.html notes.gz"


def test_size(finds):
    assert finds("-size", "2k") == finds("-size", "+2K") == "plain.txt"
    assert finds("-size", "-2k") == EVERYTHING
    assert finds("-size", "+2049") == ""


def test_rsize(finds):
    assert finds("-rsize", "+2049") == "notes.gz"
    assert finds("-rsize", "2k") == "plain.txt"


def test_modified(finds):
    assert finds("-modified", "+5d", "-pessimistic") == finds("-modified", "10", "-pessimistic") == "ada.html"
    assert finds("-modified", "-2000m", "-pessimistic") == "bo.html"
    assert finds("-modified", "-1 Jan 2001", "-pessimistic") == "ada.html bo.html"
    assert finds("-modified", "+5d", "-name", "txt") == "plain.txt"  # the server merely gave the current time


def test_header(finds):
    assert finds("-header", "author", "ada", "-pessimistic") == "ada.html report.pdf"


def test_httpheader(finds):
    assert finds("-httpheader", "shelf", "left", "-pessimistic") == "ada.html"


def test_exif(finds):
    assert finds("-exif", "make", "pinhole", "-pessimistic") == "photo.jpg"
    assert "photo.jpg" not in finds("-exif", "make", "other")


def test_pessimistic(finds):
    doubtful = "notes.gz photo.jpg plain.txt"
    assert finds("-not", "-header", "author", "ada") == f"bo.html {doubtful}"
    assert finds("-not", "-header", "author", "ada", "-pessimistic") == "bo.html"
    assert finds("-header", "author", "bo", "-o", "quince", "-pessimistic") == "bo.html notes.gz"


def test_linksto(finds):
    assert finds("-linksto", "/bo.html#end/") == "ada.html"
    assert finds("-linksto", "far.example") == ""
    assert finds("-linksto", "far.example", "-plainurls") == "plain.txt"


def test_linktags(finds):
    assert finds("-linksto", "photo") == ""
    assert finds("-linksto", "photo", "-linktags", "+img.src") == "ada.html"
    assert finds("-linksto", "bo", "-linktags", "-a") == ""


def test_asplain(finds):
    assert finds("img") == ""
    assert finds("-asplain", "img") == "ada.html"
    assert finds("-asplain", "annual") == "report.pdf"


def test_pipe_sections(finds):
    assert finds("red", "|", "-depth", "0", "door") == "ada.html"
    assert finds("mice", "|", "-depth", "1", "-nostart") == "bo.html"
    assert finds("mice", "|", "-depth", "1", "-nostart", "-follow", "img", "-type", "jpeg") == "photo.jpg"
    assert finds("mice", "|", "-depth", "1", "-nostart", "-while", "quince") == ""
    assert finds("mice", "|", "-depth", "1", "-nostart", "|", "-nonostart", "old") == "bo.html"
    assert finds("mice", "-transform", "s/ada/bo/", "|", "-transform", "", "old") == "bo.html"
