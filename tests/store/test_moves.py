from datetime import UTC, datetime

import pytest

from tests.support.server import Reply, page, redirect
from wfind_index import Index


def manual(edition):
    return {"/": page("manual home", "a", "b"), "/a": page(f"apple {edition}"), "/b": page("banana")}


def stale(cli):
    return sorted(hit["url"].rsplit("/", 1)[1] for hit in cli("query", "-json").json if hit["stale"])


def test_a_site_that_moves_takes_its_history_along(cli, site, other_site):
    for edition in ("one", "two"):
        site.pages = manual(edition)
        cli("crawl", f"{site.url}/")
    then = datetime.now(UTC).isoformat()
    other_site.pages = manual("three")
    site.pages = {path: redirect(other_site.url + path, 301) for path in site.pages}
    assert "stale" not in cli("refresh").err
    changes = {change["url"]: change for change in cli("changes", "-json", "-diff").json}
    assert changes[f"{site.url}/a"]["moved_to"] == f"{other_site.url}/a"
    assert changes[f"{other_site.url}/a"]["moved_from"] == f"{site.url}/a"
    assert changes[f"{other_site.url}/a"]["diff"].split("\n")[1:3] == ["-apple two", "+apple three"]
    cli("merge", "default", "-index", "copy")
    for index in ("default", "copy"):
        assert cli("query", "-index", index).lines == [other_site.url + path for path in ("/", "/a", "/b")]
        assert cli("query", "two", "-asof", then, "-index", index).lines == [f"{site.url}/a"]
        for url in (f"{site.url}/a", f"{other_site.url}/a"):
            assert cli("show", url, "-earlier", "2", "-index", index).lines[0] == "apple one"
            assert cli("show", url, "-asof", then, "-index", index).lines[0] == "apple two"
        assert len(Index(index).versions(f"{other_site.url}/b")) == 1
        cli("verify", "-index", index)


@pytest.mark.parametrize(
    "answers, kept",
    [
        ({"/a": redirect("/new", 302), "/new": page("apple one")}, ["a"]),
        ({"/a": redirect("/new", 301), "/new": Reply(500)}, ["a"]),
        ({"/a": redirect("/", 301)}, ["a"]),
        ({"/a": redirect("/new", 301), "/b": redirect("/new", 301), "/new": page("sorry")}, ["a", "b"]),
        (
            {f"/{name}": redirect(f"/in?to={name}", 301) for name in "ab"}
            | {f"/in?to={name}": page(f"log in to see {name}") for name in "ab"},
            ["a", "b"],
        ),
        ({"/a": redirect("/login/a", 301), "/login/a": page("who are you?")}, ["a"]),
        (
            {f"/{name}": redirect(f"/gate/{name}", 301) for name in "ab"}
            | {f"/gate/{name}": page(f"Geen toegang tot /{name} zonder sleutel {ord(name)}") for name in "ab"},
            ["a", "b"],
        ),
        ({"/a": redirect("/new", 301), "/new": redirect("/newer", 308), "/newer": page("pear")}, []),
    ],
)
def test_only_a_real_move_ends_the_old_copy(cli, site, answers, kept):
    site.pages = manual("one")
    cli("crawl", f"{site.url}/", "-tries", "1")
    site.pages |= answers
    for _ in range(2):
        cli("refresh")
        assert stale(cli) == kept
    assert ("a" in cli.query()) == bool(kept)


@pytest.mark.parametrize("homes", [("/docs", "/manual", "/guide"), ("/docs", "/manual", "/docs"), ("/3", "/guide")])
def test_a_site_may_move_again_or_back(cli, site, homes):
    times = []
    for edition, home in enumerate(homes):
        pages = manual(edition)
        site.pages = {old + path: redirect(home + path, 301) for old in ("/docs", *homes) for path in pages}
        site.pages |= {home + path: body for path, body in pages.items()}
        cli("crawl", f"{site.url}/docs/")
        assert cli("query").lines == [site.url + home + path for path in pages]
        times.append(datetime.now(UTC).isoformat())
    assert len(Index().versions(f"{site.url}{homes[-1]}/a")) == len(homes)
    for edition, home in enumerate(homes):
        assert cli("grep", "apple", "-asof", times[edition]).lines == [f"{site.url}{home}/a:1:apple {edition}"]
        assert cli("show", f"{site.url}{home}/a", "-asof", times[edition]).lines[0] == f"apple {edition}"


def test_a_page_that_one_crawl_fetched_later_is_no_successor(cli, site):
    site.pages = {"/": page("home", "old"), "/old": page("apple", "new"), "/new": page("banana bread")}
    cli("crawl", f"{site.url}/")
    site.pages["/old"] = redirect("/new", 301)
    cli("refresh")
    assert stale(cli) == ["old"] and len(Index().versions(f"{site.url}/new")) == 1
