import time
from datetime import UTC, date, datetime

import pytest

from tests.store.formats.make import SITE, unpack
from tests.support.server import page
from wfind_index import HistoryWarning, Index
from wfind_index.store.history import runs


@pytest.fixture
def day(monkeypatch):
    """Sets the clock to noon of a day in January 2020."""

    def set_clock(number):
        monkeypatch.setattr(time, "time", datetime(2020, 1, number, 12).timestamp)

    return set_clock


def editions(cli, numbers, *options):
    for number in numbers:
        cli("crawl", folder := cli.folder({"f.txt": f"edition {number}" + "." * number}), *options)
    return folder / "f.txt"


def texts(index, path):
    with Index(index) as opened:
        return [opened.show(path, earlier=one.earlier).text.rstrip(".\n") for one in opened.versions(path)]


@pytest.fixture
def docs(cli, day):
    day(1)
    cli("crawl", folder := cli.folder({"a.txt": "old walrus", "gone.txt": "walrus too", "same.txt": "kelp"}))
    day(3)
    (folder / "gone.txt").unlink()
    cli("crawl", cli.folder({"a.txt": "an otter now", "new.txt": "young walrus"}))
    day(5)
    cli("crawl", cli.folder({"a.txt": "a sea otter now"}))
    day(7)
    cli("refresh")
    return folder


def test_markup_alone_makes_no_version(cli):
    for number, text in enumerate(["first", "second", "second", "second", "second", "second"]):
        cli("crawl", folder := cli.folder({"p.html": page(text) + "<!-- -->" * number}))
    assert texts("default", folder / "p.html") == ["second", "first"]
    assert cli("show", folder / "p.html", "-raw").out.count("<!--") == 5
    assert "the text is the same" in cli("changes", "-diff").out


def test_a_changed_link_makes_a_version(cli, day):
    def built(number, target, build):
        day(number)
        markup = f'<!doctype html><script src="a.js?{build}"></script><a href="{target}">the tool</a> <a href=b>b</a>'
        cli("crawl", folder := cli.folder({"p.html": markup}))
        return folder

    built(1, "https://example.org/1#x", 1)
    built(2, "https://example.org/1#x", 2)
    path = built(3, "https://example.org/2", 3) / "p.html"
    newer, older = Index().versions(path)
    assert "example.org/1" in cli("show", path, "-raw", "-asof", "2020-01-02").out
    changed = "the tool", "https://example.org/1#x", "https://example.org/2"
    assert Index().changed_links(path, older.id, newer.id) == [changed]
    assert cli("changes", "-diff", "-main").lines[1:] == [
        "@@ links @@",
        f"-[the tool]({changed[1]})",
        f"+[the tool]({changed[2]})",
    ]
    [change] = cli("changes", "-diff", "-json").json
    assert (change["before"], change["after"], change["links"][0]["after"]) == (older.id, newer.id, changed[2])


@pytest.mark.parametrize(
    ("link", "more"),
    [
        ("out?csrfmiddlewaretoken={}", 0),
        ("a;jsessionid={}?b=1", 0),
        ("a?b=1&amp;sid={}", 0),
        ("a?_wpnonce={}", 0),
        ("protected#{}", 3),
        ("watch?v={}", 3),
    ],
)
def test_a_link_that_differs_each_time_costs_no_version(cli, link, more):
    for number, word in enumerate(["first", "second", *["third"] * 5]):
        markup = f'<!doctype html><p>{word} of these words <a href="{link.format(f"e5f6a7b{number}")}"></a>'
        cli("crawl", folder := cli.folder({"p.html": markup}))
    words = [text.split()[0] for text in texts("default", folder / "p.html")]
    assert words == [*["third"] * (1 + more), "second", "first"]


def test_the_last_good_copy_outlives_keep_until_prune(cli, day):
    good = "the kettle wants vinegar, patience and a long rinse of its spout"
    later = ["back soon", *(f"nothing here, request {number}" for number in range(5))]
    for number, text in enumerate(["a first draft of it", good, *later], 1):
        day(number)
        cli("crawl", folder := cli.folder({"f.txt": text}), "-keep", "1")
    cli("merge", "default", "-index", "copy")
    for index in ("default", "copy"):
        assert texts(index, folder / "f.txt") == [later[-1], later[-2], later[0], good]
    assert cli("query", "spout", "-asof", "2020-01-02").err == ""
    cli("prune", "-keep", "1")
    assert texts("default", folder / "f.txt") == [later[-1], later[-2]]


def test_keep_holds_until_it_is_given_again(cli):
    editions(cli, [1], "-keep", "5")
    (cli.home / ".wfind/wfindrc").write_text("keep = 1\n")
    path = editions(cli, range(2, 7))
    path.write_text("edition 7")
    cli.wfind(path, "edition", "-index", "default")
    cli("merge", "default", "-index", "copy")
    assert texts("copy", path) == texts("default", path) == [f"edition {number}" for number in range(7, 1, -1)]
    cli("refresh", "-keep", "2")
    assert len(texts("default", editions(cli, [8]))) == 3


@pytest.mark.parametrize("asof", ["2020-01-01", "2020-01-02T23:00:00Z", "2 Jan 2020", "5d"])
def test_every_reader_sees_the_past(cli, docs, asof):
    assert cli.query("walrus", "-asof", asof) == cli.query("/wal.us/", "-asof", asof, "-scan") == ["a.txt", "gone.txt"]
    assert cli.query("otter", "-asof", asof) == []
    assert cli("search", "walrus", "-count", "-asof", asof).out == "2\n"
    assert cli("show", docs / "a.txt", "-asof", asof).out == "old walrus\n"
    assert "was not in the index at" in cli("show", docs / "new.txt", "-asof", asof, ok=(2,)).err


def test_the_past_in_python(docs):
    index = Index()
    assert index.get(docs / "a.txt", asof=date(2020, 1, 4)).text == "an otter now"
    assert [hit.url[-7:] for hit in index.search("walrus", asof=datetime(2020, 1, 4, tzinfo=UTC))] == ["new.txt"]
    newest, middle, _ = index.versions(docs / "a.txt")
    assert index.diff(docs / "a.txt", middle.id, newest.id).endswith("-an otter now\n+a sea otter now")
    assert [(run.command, run.changed) for run in index.runs(max=2)] == [("refresh", 0), ("crawl", 1)]
    [change] = index.runs()[1].changes
    assert (change.before, change.after) == (middle.id, newest.id)
    assert [version.earlier for version in index.versions(docs / "gone.txt")] == [1]
    with pytest.warns(HistoryWarning, match="begins at 2020-01-01"):
        assert not list(index.query("walrus -asof 2019-12-31"))


def test_a_pruned_past_is_named(cli, docs):
    cli("prune")
    assert "a.txt and 1 more" in cli("query", "-asof", "2020-01-02").err
    assert not cli("query", "-asof", "2020-01-02", "-in", docs / "same.txt").err
    assert not cli("query", "-asof", "2020-01-05").err
    for asof in ("2020-01-02", "9999999d"):
        assert "does not reach" in cli("show", docs / "a.txt", "-asof", asof, ok=(2,)).err


def test_changes_since_covers_many_runs(cli, docs, monkeypatch):
    monkeypatch.setattr(runs, "RUNS_KEPT", 1)
    cli("refresh")
    found = cli("changes", "-since", "2020-01-03", "-diff", "-json").json
    assert [change["change"] for change in found] == ["changed", "removed", "added"]
    assert found[0]["diff"].endswith("-old walrus\n+a sea otter now")
    assert "nothing changed since" in cli("changes", "-since", "1d").err
    monkeypatch.setattr(runs, "MOST_OLDER_CHANGES", 1)
    cli("refresh")
    assert "does not reach" in cli("changes", "-since", "2020-01-03").err


@pytest.mark.parametrize("choice", [["too"], ["-url", "gone"]])
def test_remove_finds_documents_that_have_vanished(cli, docs, choice):
    assert cli("remove", *choice).names == ["gone.txt"]
    assert cli.query("walrus", "-asof", "2020-01-02") == ["a.txt"]
    cli("verify")


def test_a_merge_does_not_bring_back_what_was_removed(cli, docs, day):
    cli("merge", "default", "-index", "backup")
    day(9)
    cli("remove", "otter")
    assert "1 left out" in cli("merge", "backup").err
    assert cli.query() == cli.query("-asof", "2020-01-04") == ["new.txt", "same.txt"]


def test_an_index_of_format_1_has_a_past(cli):
    unpack(1, cli.index)
    _, older = Index().versions(f"{SITE}/notes.txt")
    with Index().sessions.reading() as [store]:
        then = datetime.fromtimestamp(store.value("SELECT started FROM runs WHERE id = 3"), UTC).isoformat()
    done = cli("query", "older", "-o", "retired", "-o", "barrier", "-asof", then)
    assert (done.names, done.err, older.earlier) == (["guide.html", "notes.txt", "old.html"], "", 1)


def test_mirror_takes_keep(cli, site):
    for edition in ("one", "two", "three"):
        site.pages["/"] = page(edition)
        cli("mirror", f"{site.url}/", "copy", "-keep", "1")
    assert texts("default", f"{site.url}/") == ["three", "two"]
