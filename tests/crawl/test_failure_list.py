from tests.support.server import Reply, page


def failures(cli):
    return [line.split("\t")[0].rpartition("/")[2] for line in cli("stats", "-failures").lines]


def test_a_failure_goes_once_nothing_asks_for_its_url(cli, site):
    site.pages = {"/": page("", "typo", "old", "down"), "/old": page("old"), "/down": page("down")}
    cli("crawl", f"{site.url}/", "-sitemap")
    assert failures(cli) == ["typo"]
    site.pages = {"/": page("", "later"), "/down": Reply(403)}
    cli("refresh")
    assert failures(cli) == ["down", "later"]
    cli("remove", "-forget", f"{site.url}/")
    assert failures(cli) == ["down"]  # its stale copy is still there


def test_a_search_lists_only_its_own_failures(cli, site):
    for name in ("first", "second"):
        site.pages["/"] = page("word", name)
        cli.wfind(f"{site.url}/", "-index", "default", "-refresh", "word")
        assert failures(cli) == [name]
