"""From a hit to an editor: -vimgrep, -oneline, and show with -line and -page."""

from pathlib import Path

import pytest

from tests.support.pdfs import lines, make_pdf
from tests.support.searching import FILLER, html


@pytest.fixture
def docs(cli, site):
    folder = cli.folder({
        "notes.txt": "one\r\ntwo\r\n\u00e4 socket, a socket\r\nfour\r\nfive\r\n",
        "page.html": html(f"<p>{FILLER}</p><h2 id=waits>Waiting</h2><p>The <b>socket</b> waits.</p>", "Page"),
        "paper.pdf": make_pdf(lines("First page"), lines("Second page", "Its socket is here")),
    })  # fmt: skip
    site.pages = {"/remote.txt": "far away\nis a socket\n"}
    cli("crawl", folder, f"{site.url}/remote.txt")
    return folder


def places(done):
    return [
        (Path(file), int(line), int(column), text)
        for file, line, column, text in (one.split(":", 3) for one in done.lines)
    ]


@pytest.mark.parametrize(("command", "count"), [("search", 4), ("query", 5)])
def test_vimgrep_points_at_the_match_in_a_file_that_exists(cli, docs, command, count):
    found = places(cli(command, "socket", "-vimgrep"))
    assert len(found) == count
    for file, line, column, text in found:
        held = file.read_bytes().splitlines()[line - 1]
        assert held == text.encode()
        assert held[column - 1 :].startswith(b"socket")


def test_vimgrep_opens_a_text_file_itself_until_it_changes(cli, docs):
    assert places(cli("search", "two", "-vimgrep"))[0][:3] == (docs / "notes.txt", 2, 1)
    (docs / "notes.txt").write_text("something else\n")
    [(copy, line, _, _)] = places(cli("search", "two", "-vimgrep"))
    assert copy.is_relative_to(cli.index)
    assert copy.read_text().splitlines()[line - 1] == "two"


def test_vimgrep_takes_no_other_layout(cli, docs):
    assert "-vimgrep" in cli("query", "socket", "-vimgrep", "-json", ok=(2,)).err


def test_the_fields_of_oneline_are_what_show_takes(cli, docs):
    rows = [line.split("\t") for line in cli("search", "socket", "-oneline").lines]
    assert len(rows) == 4
    for result, line, _title, snippet, link in rows:
        assert "socket" in snippet
        assert "socket" in cli("show", result, "-line", line).lines[0]
        assert "socket" in cli("show", link).out


def test_show_from_a_line_or_around_it(cli, docs):
    assert cli("show", docs / "notes.txt", "-line", 4).lines == ["four", "five"]
    assert cli("show", docs / "notes.txt", "-line", 1, "-context", 1).lines == ["one", "two"]
    assert cli("show", docs / "notes.txt", "-line", 4, "-context", 0).lines == ["four"]


def test_show_a_page_or_from_a_link(cli, docs):
    assert cli("show", docs / "paper.pdf", "-page", 1).lines == ["First page"]
    assert cli("show", f"{(docs / 'paper.pdf').as_uri()}#page=2").lines == ["Second page", "Its socket is here"]
    assert cli("show", f"{(docs / 'page.html').as_uri()}#waits").lines[0] == "Waiting"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("notes.txt", ["-line", 6], "has 5 lines"),
        ("paper.pdf", ["-page", 3], "has 2 pages"),
        ("paper.pdf", ["-page", 1, "-line", 1], "not both"),
        ("notes.txt", ["-line", 0], "-line"),
    ],
)
def test_show_refuses_a_place_that_is_not_there(cli, docs, name, options, message):
    assert message in cli("show", docs / name, *options, ok=(2,)).err


def test_show_takes_a_fragment_after_a_path_and_with_json(cli, docs):
    assert cli("show", f"{docs}/paper.pdf#page=1").lines == ["First page"]
    assert cli("show", f"{docs}/page.html#waits", "-json").json[0]["text"].startswith("Waiting")
    assert "nowhere#waits is not in" in cli("show", "nowhere#waits", ok=(2,)).err
    cli("crawl", cli.folder({"notes.txt#waits": "its own name"}, docs.name))
    assert cli("show", f"{docs}/notes.txt#waits")[1:] == ("its own name\n", "")


def test_show_names_an_anchor_that_is_not_there(cli, docs):
    done = cli("show", f"{docs.as_uri()}/page.html#nowhere")
    assert done.out == cli("show", docs / "page.html").out
    assert "no anchor #nowhere" in done.err
