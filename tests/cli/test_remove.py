from tests.support.feeds import item, rss
from wfind_index.store.database import Store
from wfind_index.store.records import feeds


def test_forgetting_a_feed_drops_its_copy_and_no_other(cli, site):
    site.pages = {"/one": rss(item("One", "/1")), "/two": rss(item("Two", "/2"))}
    sources = [f"{site.url}/one", f"{site.url}/two"]

    def kept():
        with Store(str(cli.index)) as store:
            return [feeds.find_copy(store, source) is not None for source in sources]

    cli("feed", *sources)
    cli("remove", "-forget", sources[0], "-dryrun")
    assert kept() == [True, True]
    cli("remove", "-forget", sources[0])
    assert kept() == [False, True]


def test_documents_kept_as_undecided_are_counted(cli):
    cli("crawl", cli.folder({"a.txt": "word"}))
    assert "1 document undecided" in cli("remove", "-header", "author", "ada", ok=(1,)).err


def test_a_dry_run_notices_a_missing_index(cli):
    assert "no index" in cli("remove", "-all", "-dryrun", ok=(2,)).err


def test_a_shells_pattern_for_names_spares_what_only_has_the_word(cli):
    cli("crawl", cli.folder({"a.log": "one", "B.LOG": "two", "my-log-notes.txt": "three"}))
    assert cli("remove", "-name", "*.log").names == ["B.LOG", "a.log"]


def test_forgetting_one_start_keeps_the_others_of_its_crawl(cli):
    cli("crawl", *(folders := [cli.folder({"a.txt": "old"}, name) for name in ("boiler", "cistern")]))
    cli("remove", "-forget", folders[0])
    for folder in folders:
        (folder / "a.txt").write_text("new")
    cli("refresh")
    assert cli("query", "new").lines == [f"{folders[1]}/a.txt"]
