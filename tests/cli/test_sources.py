import pytest

from tests.store.formats.make import unpack
from tests.support.feeds import item, rss
from tests.support.server import page, redirect
from wfind_index import Index


@pytest.fixture
def folders(cli):
    made = [cli.folder({f"{name[0]}.txt": "it leaks"}, name) for name in ("boiler", "cistern", "tap/v1", "tap/v2")]
    cli("crawl", *made)
    return made


def labels():
    return [source.label for source in Index().sources()]


def test_every_reader_keeps_to_a_source(cli, folders):
    [hit] = cli("search", "leaks", "-source", "Boiler", "-json").json
    assert (hit["source"], hit["version"]) == ("boiler", "")
    assert cli.query("leaks", "-source", "boiler", "-source", "cistern") == ["b.txt", "c.txt"]
    assert cli("grep", "-l", "leaks", "-source", "cistern").names == ["c.txt"]
    assert [change["url"] for change in cli("changes", "-source", "boiler", "-json").json] == [hit["url"]]
    assert "(tap v2)" in cli("search", "leaks", "-passages", "-source", "tap@2").out
    assert len(cli.query("-source", "tap")) == 2
    assert len(cli.query("-source", "tap", "-in", folders[2])) == 1


def test_an_unknown_name_is_an_error_that_lists_the_known(cli, folders):
    assert "boiler, cistern, tap@v1, tap@v2" in cli("search", "leaks", "-source", "boil", ok=(2,)).err
    assert "nothing of boiler" in cli("query", "-source", "boiler", "-in", folders[1], ok=(2,)).err


def test_a_whole_version_or_none_picks_one_namesake(cli, folders):
    cli("crawl", cli.folder({"n.txt": "it leaks"}, "newer"), "-name", "tap@v2.1")
    cli("crawl", cli.folder({"p.txt": "it leaks"}, "plain"), "-name", "tap")
    assert cli.query("-source", "tap@v2") == ["t.txt"]
    assert cli.query("-source", "tap@") == ["p.txt"]


def test_a_hit_has_the_version_of_its_folder(cli):
    cli("crawl", cli.folder({"v4/a.txt": "old", "latest/b.txt": "new", "src/main/c.txt": "code"}, "dev/kettle"))
    assert [hit["version"] for hit in cli("query", "-json").json] == ["latest", "", "v4"]


def test_list_and_stats_show_them(cli, folders):
    assert "tap@v2" in cli("list").out and "tap@v2" in cli("stats").out
    assert cli("list", "-json").json[0]["sources"][0]["documents"] == 1


def test_two_folders_with_one_name_are_told_apart(cli):
    cli("crawl", cli.folder({"a.txt": "one"}, "boiler/docs"), cli.folder({"b.txt": "two"}, "cistern/docs"))
    assert labels() == ["cistern/docs", "docs"]
    assert cli.query("-source", "docs") == ["a.txt"]


def test_a_chosen_name_lasts_and_leaves_the_test_of_that_name_alone(cli):
    docs = cli.folder({"a.txt": "one"})
    cli("crawl", docs, "-name", "kettle@1.2", "-while", "(", "-not", "-name", "pdf", ")")
    cli("refresh")
    cli("crawl", docs)
    assert labels() == ["kettle@1.2"]


def test_a_site_is_where_its_start_led_and_a_feed_is_its_entries(cli, site):
    site.pages = {
        "/kettle/": redirect("/kettle/v4/"),
        "/kettle/v4/": page("descale it"),
        "/news.xml": rss(item("Release", f"{site.url}/release", "descale it sooner")),
    }
    cli("crawl", f"{site.url}/kettle/")
    cli("feed", f"{site.url}/news.xml")
    feed, kettle = Index().sources()
    assert (feed.kind, feed.documents, kettle.kind, kettle.label) == ("feed", 1, "site", "kettle@v4")
    assert [hit["title"] for hit in cli("search", "descale", "-source", feed.name, "-json").json] == ["Release"]
    site.log.clear()
    cli("refresh", "-source", feed.name)
    assert site.gets() == ["/news.xml"]


def test_a_local_refresh_spares_the_site_that_was_crawled_with_the_folder(cli, site):
    site.pages = {"/": page("home")}
    cli("crawl", site.url, cli.folder({"a.txt": "one", "b.txt": "two"}))
    (cli.folder({"c.txt": "three"}) / "a.txt").unlink()
    site.log.clear()
    cli("refresh", "-local")
    assert (site.log, cli.query("-name", "txt")) == ([], ["b.txt", "c.txt"])
    assert [len(crawl.starts) for crawl in Index().stats().crawls] == [2]


def test_a_merge_brings_the_names(cli):
    cli("crawl", cli.folder({"a.txt": "one"}), "-name", "kettle", "-index", "other")
    cli("merge", "other")
    assert labels() == ["kettle"]


@pytest.mark.parametrize("version", [1, 2])
def test_an_older_index_gains_its_sources(cli, version):
    unpack(version, cli.index)
    assert {source["kind"]: source["documents"] for source in cli("stats", "-json").json[0]["sources"]} == {
        "feed": 1,
        "site": 5,
    }


def test_a_hit_from_a_file_that_has_changed_or_gone_is_stale(cli):
    docs = cli.folder(dict.fromkeys(("edited.txt", "gone.txt", "touched.txt"), "it leaks"))
    cli("crawl", docs)
    cli.folder({"edited.txt": "it drips", "touched.txt": "it leaks"})
    (docs / "gone.txt").unlink()
    for command in (["query"], ["grep"], ["search", "-copies"]):
        stale = [hit["url"].rpartition("/")[2] for hit in cli(*command, "leaks", "-json").json if hit["stale"]]
        assert sorted(stale) == ["edited.txt", "gone.txt"]
    assert all("2 stale results" in cli(command, "leaks").err for command in ("query", "grep"))
    assert "(stale)" in cli("search", "leaks", "-passages", "-in", docs / "gone.txt").out
    assert "stale" in cli("show", docs / "edited.txt").err
    assert "stale" not in cli("query", "leaks", "-asof", "0s").err
    cli("refresh")
    assert cli("query", "leaks").err == ""


def test_one_source_goes_and_those_crawled_with_it_are_still_refreshed(cli, folders):
    assert cli("remove", "-source", "boiler", "-dryrun").names == ["b.txt"] and "boiler" in labels()
    cli("remove", "-source", "boiler", "-source", "tap@1")
    cli.folder({"d.txt": "it leaks too"}, "cistern")
    cli("refresh")
    assert (cli.query("leaks"), labels()) == (["c.txt", "d.txt", "t.txt"], ["cistern", "tap@v2"])
    cli("remove", "too", "-source", "cistern")
    assert (cli.query("leaks"), labels()) == (["c.txt", "t.txt"], ["cistern", "tap@v2"])
    cli("crawl", folders[0])
    assert cli.query("-source", "boiler") == ["b.txt"]


def test_a_source_within_another_is_its_own(cli):
    outer = cli.folder({"a.txt": "one", "inner/b.txt": "two", "other/c.txt": "three"})
    for start in (outer, outer / "inner", outer / "other"):
        cli("crawl", start)
    cli("remove", "-source", "other")
    cli("refresh")
    assert cli.query() == ["a.txt", "b.txt"]
    cli("remove", "-source", "docs")
    cli("refresh")
    assert cli.query() == ["b.txt"]


def test_a_removed_site_or_feed_is_not_asked_again(cli, site):
    site.pages = {
        "/old": redirect("/kettle/"),
        "/kettle/": page("descale it"),
        "/news.xml": rss(item("Release", f"{site.url}/release", "tidings")),
    }
    cli("crawl", f"{site.url}/old")
    cli("feed", f"{site.url}/news.xml")
    for label in labels():
        cli("remove", "-source", label)
    assert (cli.query(), Index().stats().crawls, labels()) == ([], [], [])
