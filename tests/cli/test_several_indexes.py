"""-index with a pattern or a list."""

import pytest

from wfind_index import FetchError, Index, SkippedIndexWarning


@pytest.fixture
def folders(cli):
    folders = {name: cli.folder({f"{name}.txt": f"walrus of {name}"}, name) for name in ("py2", "py3", "rust")}
    for name, folder in folders.items():
        cli("crawl", folder, "-index", name)
    cli.wfind(cli.folder({"cached.txt": "walrus"}), "walrus")
    return folders


def damage(cli, name):
    (cli.index.with_name(name) / "wfind-index.db").write_bytes(b"not a database" * 100)


def test_patterns_match_named_indexes_but_never_the_cache(cli, folders):
    assert cli.query("walrus", "-index", "*") == ["py2.txt", "py3.txt", "rust.txt"]
    assert cli.query("walrus", "-index", "py*") == cli.query("walrus", "-index", "p?[23],py2") == ["py2.txt", "py3.txt"]
    assert cli.query("walrus", "-index", "r*,cache") == ["cached.txt", "rust.txt"]
    assert "matches 'c*'; there are: py2, py3, rust" in cli("query", "-index", "c*", ok=(2,)).err


@pytest.mark.parametrize("argv", ["query", "search -copies", "search -passages"])
def test_hits_name_their_index(cli, folders, argv):
    elsewhere = cli.root / "elsewhere"
    cli("crawl", cli.folder({"far.txt": "walrus far away"}, "far"), "-index", elsewhere)
    hits = cli(*argv.split(), "walrus", "-json", "-index", f"py*,{elsewhere}").json
    named = {hit["url"].rpartition("/")[2]: hit["index"] for hit in hits}
    assert named == {"py2.txt": "py2", "py3.txt": "py3", "far.txt": str(elsewhere)}


def test_a_pattern_comes_from_wfindrc_or_the_environment(cli, folders, monkeypatch):
    (cli.home / ".wfind/wfindrc").write_text("index py*\n")
    assert cli.query("walrus") == ["py2.txt", "py3.txt"]
    assert cli.wfind(folders["rust"], "walrus").names == ["rust.txt"]
    monkeypatch.setenv("WFIND_INDEX", "r*")
    assert cli.query("walrus") == ["rust.txt"]


def test_a_pattern_finds_an_index_that_was_made_later(cli, folders):
    index = Index("py*")
    assert index.count() == 2
    cli("crawl", folders["rust"], "-index", "pyo3")
    assert [one.name for one in index.each()] == ["py2", "py3", "pyo3"]


@pytest.mark.parametrize("argv", ["remove -all", "remove walrus", "crawl .", "prune", "reindex", "merge py2"])
def test_writers_refuse_a_pattern_even_with_one_match(cli, folders, argv):
    assert "several indexes" in cli(*argv.split(), "-index", "r*", ok=(2,)).err
    assert cli.query("-index", "*") == ["py2.txt", "py3.txt", "rust.txt"]


def test_readers_take_several(cli, folders):
    assert [row["documents"] for row in cli("stats", "-json", "-index", "*").json] == [1, 1, 1]
    assert cli("verify", "-index", "*").err == "3 documents, all sound\n"
    assert cli("report", "format", "-json", "-index", "*").json == [{"count": 3, "type": "text/plain"}]
    assert cli("why", folders["rust"] / "rust.txt", "-json", "-index", "*").json[0]["stored"]


@pytest.mark.parametrize("chosen", ["*", "py2,py3,rust"])
def test_refresh_and_changes_go_on_past_a_damaged_index(cli, folders, chosen):
    for name, folder in folders.items():
        (folder / f"{name}.txt").write_text("an otter now")
    damage(cli, "py3")
    assert "py3 was passed over" in cli("refresh", "-silent", "-index", chosen, ok=(2,)).err
    changes = cli("changes", "-json", "-index", chosen, ok=(2,))
    assert [(row["index"], row["change"]) for row in changes.json] == [("py2", "changed"), ("rust", "changed")]
    assert changes.err.count("py3 was passed over") == 1 and "damaged" in changes.err


def test_a_search_passes_over_a_damaged_index_only_if_a_pattern_brought_it_in(cli, folders):
    damage(cli, "py3")
    assert cli("query", "walrus", "-index", "*", ok=(2,)).names == ["py2.txt", "rust.txt"]
    assert cli("query", "walrus", "-index", "py2,py3", ok=(2,)).names == []
    index = Index("*")
    with pytest.warns(SkippedIndexWarning, match="py3"):
        assert index.count() == 2
    assert list(index.skipped) == ["py3"]


def test_refresh_keeps_to_a_prefix(cli, folders):
    refreshed = Index("*").refresh(in_=folders["py3"] / "py3.txt").crawls
    assert [crawl.index for crawl in refreshed] == ["py3"]


@pytest.mark.parametrize("command", ["crawl", "check", "feed"])
def test_a_start_that_cannot_be_read_leaves_no_empty_index(cli, site, command):
    for start in (f"{site.url}/absent", "absent"):
        assert "absent" in cli(command, start, ok=(2,)).err
        assert not cli.index.exists()


def test_a_folder_that_was_there_before_stays(cli):
    folder = cli.folder({}, "mine")
    cli("crawl", "absent", "-index", folder, ok=(2,))
    assert list(folder.iterdir()) == []


def test_an_index_that_was_there_before_stays(cli, site, folders):
    cli("remove", "walrus", "-index", "rust")
    with pytest.raises(FetchError):
        Index("rust").crawl(f"{site.url}/absent")
    assert Index("rust").count() == 0
