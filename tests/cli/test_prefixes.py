import pytest

from tests.support.containers import zipped
from wfind_index import Index

FILES = {"tax/a.txt": "word one", "taxonomy/b.txt": "word two", "taxi.txt": "word three", "taxi.txt.old": "word four"}


def names(urls):
    return sorted(url.rsplit("/", 1)[-1] for url in urls)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("tax", ["a.txt"]),
        ("taxi.txt", ["taxi.txt"]),
        ("taxi.txt*", ["taxi.txt", "taxi.txt.old"]),
        ("taxi", ["taxi.txt", "taxi.txt.old"]),
        ("tax*", ["a.txt", "b.txt", "taxi.txt", "taxi.txt.old"]),
        ("tax/*", ["a.txt"]),
        (".*", []),
    ],
)
def test_every_command_reads_a_prefix_alike(cli, typed, expected):
    prefix, index = f"{cli.folder(FILES)}/{typed}", Index()
    index.crawl(cli.root / "docs")
    assert cli.query("-in", prefix) == cli.query("-in", prefix, "-scan", "word") == expected
    assert names(hit.url for hit in index.grep("word", in_=prefix)) == expected
    assert names(hit.url for hit in index.search("word", in_=prefix)) == expected
    assert names(change.url for change in index.changes(in_=prefix)) == expected
    assert sum(count for count, _ in index.report("format", in_=prefix).rows) == len(expected)
    assert index.documents(in_=prefix).total == len(expected)
    assert cli("remove", "-in", prefix, ok=(0, 1)).names == expected


def test_removing_a_url_twice_spares_its_neighbours(cli, site):
    site.pages = {"/": '<a href="tax/a">a</a> <a href="taxi">b</a>', "/tax/a": "<p>one", "/taxi": "<p>two"}
    cli("crawl", site.url)
    assert cli("remove", "-in", f"{site.url}/tax").names == ["a"]
    assert cli("remove", "-in", f"{site.url}/tax", ok=(1,)).names == []
    assert cli("remove", "-in", f"{site.url}/#/route", ok=(1,)).names == []
    assert len(cli.query("-in", site.url[:-1] + "*")) == 2


def test_a_folder_in_one_index_settles_the_prefix_for_all(cli, site):
    site.pages = {"/tax/a": "<p>one", "/taxi": "<p>two"}
    cli("crawl", f"{site.url}/tax/a", "-index", "one")
    cli("crawl", f"{site.url}/taxi", "-index", "two")
    assert cli.query("-index", "*", "-in", f"{site.url}/tax") == ["a"]
    assert "taxi" not in cli("changes", "-index", "*", "-in", f"{site.url}/tax").out
    assert len(Index("*").refresh(in_=f"{site.url}/tax").crawls) == 1


def test_an_archive_holds_its_members_and_there_may_be_many_prefixes(cli):
    folder = cli.folder({"a.zip": zipped({"in.txt": "word"}), "a.zip.txt": "word"})
    cli("crawl", folder)
    prefixes = [folder / "a.zip", *(folder / f"{number}.txt" for number in range(1100))]
    assert names(hit.url for hit in Index().grep("word", in_=prefixes)) == ["in.txt"]
    assert names(hit.url for hit in Index().search("word", in_=prefixes)) == ["in.txt"]
