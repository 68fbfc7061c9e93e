import os
import random
import sqlite3
from contextlib import closing

import pytest

from tests.support.server import page
from wfind_index.store.database import DATABASE, Store
from wfind_index.store.upkeep import removing


def tamper(cli, *statements):
    with closing(sqlite3.connect(cli.index / DATABASE, isolation_level=None)) as database:
        for statement in statements:
            database.execute(statement)


@pytest.fixture
def docs(cli):
    folder = cli.folder(
        {"a.txt": "red apple", "b.html": page("green apple", "a.txt", title="Green"), "sub/c.txt": "red cherry"}
    )
    cli("crawl", folder)
    return folder


def test_remove_by_expression(cli, docs):
    assert cli("remove", "red", "-dryrun").names == cli.query("red") == ["a.txt", "c.txt"]
    assert cli("remove", "-header", "author", "ada", ok=(1,)).names == []
    assert cli("remove", "red", "-in", docs / "sub").names == ["c.txt"]
    assert cli.query() == ["a.txt", "b.html"] and cli.query("cherr*") == []
    assert "remove" in cli("why", docs / "sub/c.txt", ok=(1,)).out
    cli("verify")


def test_remove_needs_to_be_told_what(cli, docs):
    cli("remove", ok=(2,))
    cli("remove", "-all", "red", ok=(2,))
    assert len(cli.query()) == 3


def test_remove_all_leaves_other_files(cli, docs):
    cli("crawl", docs, "-index", docs, "-engine", "whoosh")
    cli("remove", "-all", "-index", docs)
    assert sorted(os.listdir(docs)) == ["a.txt", "b.html", "sub"]
    cli("remove", "-all")
    assert not cli.index.exists()


def test_a_forgotten_crawl_is_not_refreshed(cli, docs):
    cli("remove", "-forget", docs)
    assert "no crawl to repeat" in cli("refresh").err and len(cli.query()) == 3


@pytest.mark.parametrize(
    "damage, complaint",
    [
        ("INSERT INTO postings (rowid, words, hyphenated) VALUES (99, 'ghost', '')", "disagrees"),
        ("INSERT INTO postings (postings) VALUES ('delete-all')", "disagrees"),
        ("INSERT INTO labels (labels) VALUES ('delete-all')", "titles"),
        ("DELETE FROM profiles", "a.txt: what ranking knows"),
        ("DELETE FROM vocabulary", "vocabulary"),
        ("UPDATE texts SET text = x'00'", "a.txt: its text is damaged"),
    ],
)
def test_verify_finds_what_reindex_mends(cli, docs, damage, complaint):
    tamper(cli, damage)
    assert complaint in cli("verify", ok=(1,)).out
    docs.rename(cli.root / "away")
    cli("reindex")
    cli("verify")
    assert cli.query("*ppl*") == ["a.txt", "b.html"] and cli.query("-linksto", "a.txt") == ["b.html"]


def test_reindex_keeps_history_and_the_text_of_a_damaged_original(cli, docs):
    (docs / "a.txt").write_text("yellow apple")
    cli("crawl", docs, "-engine", "whoosh")
    tamper(cli, "UPDATE originals SET data = x'00' WHERE size = 10")
    assert "c.txt: its original bytes are damaged" in cli("verify", ok=(1,)).out
    assert "c.txt" in cli("reindex").err
    assert cli.query("cherry") == cli.query("cherry", "-engine", "whoosh") == ["c.txt"]
    assert {"-red apple", "+yellow apple"} <= set(cli("changes", "-diff").lines)


def test_merge_takes_the_newer_copy_and_keeps_the_other(cli, docs):
    (docs / "a.txt").write_text("yellow apple")
    cli("crawl", docs, cli.folder({"d.txt": "yellow quince"}, "more"), "-index", "newer")
    for target, sources in (("one", ["default", "newer"]), ("two", ["newer", "default", "default"])):
        cli("merge", *sources, "-index", target)
        assert cli.query("yellow", "-index", target) == ["a.txt", "d.txt"] and len(cli.query("-index", target)) == 4
        assert cli("show", docs / "a.txt", "-earlier", "1", "-index", target).out == "red apple\n"
        assert "4 unchanged" in cli("refresh", "-index", target).err
        cli("verify", "-index", target)
    cli("merge", "default", ok=(2,))


def test_several_indexes_are_searched_as_one(cli, docs):
    (docs / "a.txt").write_text("yellow apple")
    cli("crawl", docs / "a.txt", cli.folder({"d.txt": "red quince"}, "aaa"), "-index", "second")
    assert [line.rsplit("/", 1)[1] for line in cli("query", "red", "-index", "second,default").lines] == [
        "d.txt",
        "c.txt",
    ]
    assert cli.query("red", "-index", "default,second") == ["a.txt", "c.txt", "d.txt"]


def test_eviction_takes_the_oldest_and_gives_the_space_back(cli):
    rng = random.Random(0)
    for batch in range(4):
        files = {f"{batch}-{number}": " ".join(rng.randbytes(4).hex() for _ in range(2000)) for number in range(10)}
        cli("crawl", cli.folder(files, f"batch{batch}"))
    with Store(str(cli.index), "share") as store:
        cap = removing.used_bytes(store) * 3 // 4
        assert removing.evict(store, cap) > 10
    left = cli.query()
    assert "3-9" in left and not any(name.startswith("0-") for name in left)
    assert (cli.index / DATABASE).stat().st_size <= cap
    cli("verify")


def test_whoosh_catches_up_and_is_a_standard_index(cli, docs):
    from whoosh import index, query

    assert cli.query("red", "-engine", "whoosh") == ["a.txt", "c.txt"]
    (docs / "a.txt").write_text("yellow apple")
    cli("crawl", docs, "-keep", "0")
    assert cli.query("red", "-o", "yellow apple", "-engine", "whoosh") == ["a.txt", "c.txt"]
    cli("crawl", docs, "-engine", "whoosh")
    [folder] = cli.index.glob("whoosh-*")
    with index.open_dir(str(folder)).searcher() as searcher:
        assert searcher.doc_count() == 3 and len(searcher.search(query.Phrase("words", ["yellow", "apple"]))) == 1
    for path in folder.glob("*.toc"):
        path.write_bytes(b"junk")
    assert cli.query("red") == ["c.txt"]
    assert "delete that folder" in cli("query", "red", "-engine", "whoosh", ok=(2,)).err


@pytest.mark.parametrize("command", [["query", "red"], ["crawl", "."], ["reindex"], ["stats"], ["verify"], ["prune"]])
@pytest.mark.parametrize(
    "spoil, complaint",
    [
        (lambda cli: tamper(cli, "PRAGMA user_version = 99"), "newer release"),
        (lambda cli: tamper(cli, "PRAGMA application_id = 7"), "not a wfind-index database"),
        (lambda cli: (cli.index / DATABASE).write_bytes(b"not a database" * 999), "damaged"),
        (lambda cli: os.truncate(cli.index / DATABASE, 20_000), "damaged"),
    ],
)
def test_a_newer_or_damaged_index_is_named_and_left_alone(cli, docs, spoil, complaint, command):
    spoil(cli)
    before = (cli.index / DATABASE).read_bytes()
    assert complaint in cli(*command, ok=(2,)).err
    assert (cli.index / DATABASE).read_bytes() == before


def test_a_compacted_copy_can_be_read_while_it_is_written(cli, docs):
    copy = cli.folder({}, "copy")
    with Store(str(cli.index)) as store:
        store.db.execute("VACUUM INTO ?", (str(copy / "wfind-index.db"),))
    with Store(str(copy), "write") as store:
        assert store.value("PRAGMA journal_mode") == "wal"
    assert cli.query("-index", copy) == cli.query()
