"""A search that names a source or a version."""

import pytest

from tests.support.searching import FILLER, html
from wfind_index import Index

UPSERT = "<p>To insert or update a row, {}."
MANUALS = {
    "postgresql-doc-15/html/conflict.html": html(UPSERT.format(f"write ON CONFLICT. {FILLER}"), "Conflicts"),
    "sqlite3-doc/upsert.html": html(UPSERT.format("write an upsert, as in postgres and R"), "Insert a row"),
    "R/merge.html": html(UPSERT.format(f"merge two frames. {FILLER * 2}"), "Frames"),
    "node/tree.html": html(UPSERT.format(f"call a driver. {FILLER * 3}"), "Drivers"),
}


def folders(hits):
    return [hit.url.partition("/docs/")[2].partition("/")[0] for hit in hits]


@pytest.mark.parametrize(
    ("text", "folder"),
    [
        ("insert or update a row", "sqlite3-doc"),
        ("postgres insert or update", "postgresql-doc-15"),
        ("how do I insert or update in PostgreSQL?", "postgresql-doc-15"),
        ("postgres insert", "postgresql-doc-15"),
        ("R insert or update a row", "R"),
        ("node.js insert or update a row", "node"),
        ("insert or update a row of a node", "sqlite3-doc"),
    ],
)
def test_a_folder_of_manuals_answers_from_the_one_named(indexed, text, folder):
    first, *_ = indexed(MANUALS).search(text)
    assert folders([first]) == [folder]
    assert first.missing == (["node"] if text.endswith("a node") else [])


def test_a_chapter_is_no_source(indexed):
    chapters = {
        "install/linux.html": html(f"<p>{FILLER} A <a href=../plugins/add.html>plugin</a> may help.", "Linux"),
        "plugins/add.html": html("<p>To install a new plugin, copy it here.", "Adding"),
    }
    hits = list(indexed(chapters).search("install a new plugin", explain=True))
    assert folders(hits)[0] == "plugins" and not any("source" in hit.explanation for hit in hits)


def test_the_name_of_a_source_finds_nothing_by_itself(indexed):
    assert indexed(MANUALS).search("postgres how do I frobnicate a zorblax").total == 0


@pytest.mark.parametrize("how", ["index", "name"])
def test_a_source_may_be_named_by_its_index_or_by_the_user(cli, how):
    for name, filler in ("alpha", ""), ("beta", FILLER):
        docs = cli.folder({"a.html": html(UPSERT.format(f"ask. {filler}"))}, f"of-{name}/docs")
        cli("crawl", docs, *(["-index", name] if how == "index" else ["-name", name]))
    for name in "alpha", "beta":
        assert f"/of-{name}/" in next(Index("*").search(f"{name} insert or update a row")).url


@pytest.mark.parametrize(
    ("text", "version"),
    [
        ("how do I rinse the tank", "latest"),
        ("how do I rinse the tank in v4", "v4"),
        ("kettle 3.2 rinse the tank", "3.2.1"),
        ("kettle 4 rinse the tank", "v4"),
        ("v4 rinse", "v4"),
        ("rinse the tank 4 times", "latest"),
    ],
)
def test_the_copy_of_the_version_named_is_the_hit(indexed, text, version):
    """The three have the same bytes."""
    page = html("<h1>Descaling</h1><p>Rinse the tank twice with cold water.", "Descaling")
    [hit] = indexed({f"kettle/{one}/care.html": page for one in ("3.2.1", "v4", "latest")} | MANUALS).search(text)
    assert (hit.url.split("/")[-2], len(hit.copies)) == (version, 2)
