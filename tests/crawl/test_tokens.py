from urllib.parse import quote

import pytest

from tests.support.feeds import item, rss
from tests.support.server import Reply, page, redirect
from wfind_index import Index
from wfind_index.urls.tokens import tokens_in

SECRET = "zq7madeup4secret"
QUERY = f"?access_token={SECRET}"


def everything_stored(cli, name="default"):
    index = Index(name)
    return cli.stored_bytes() + b"".join(index.original(url).data for url in index.query([]).urls())


@pytest.mark.parametrize(
    ("query", "is_secret"),
    [
        ("access_token=x", True),
        ("a=1&apiKey=x", True),
        ("X-Amz-Signature=0f", True),
        ("token=abcdef", True),
        ("key=AIzaMadeUp0123", True),
        ("key=getting-started", False),
        ("key=PROJ-1234", False),
        ("token=if", False),
        ("pageToken=CAoQAA9", False),
        ("q=password", False),
    ],
)
def test_which_parameters_are_secrets(query, is_secret):
    assert bool(tokens_in(f"https://example.org/?{query}")) == is_secret


def test_a_site_that_repeats_a_token_everywhere_is_crawled_without_storing_it(cli, site, other_site):
    back = f"/wiki/go?next={quote('/wiki/b' + QUERY, safe='')}"
    links = f"a{QUERY}", back, f"{other_site.url}/given{QUERY}", f"{other_site.url}/asked?access_token=REDACTED"
    site.pages = {
        f"/wiki{QUERY}": redirect(f"/wiki/{QUERY}"),
        f"/wiki/{QUERY}": Reply(200, {"Link": f"</wiki/{QUERY}>"}, page(f"Your token is {SECRET}", *links)),
        f"/wiki/a{QUERY}": page("kettle", f"missing{QUERY}"),
    }
    done = cli("crawl", f"{site.url}/wiki{QUERY}", "-scope", "any", "-verbose")
    assert cli.query("kettle") == ["a?access_token=REDACTED"]
    assert sorted(other_site.gets()) == ["/asked?access_token=REDACTED", f"/given{QUERY}"]
    assert SECRET not in done.err and SECRET.encode() not in everything_stored(cli)
    assert "kettle" in cli("show", f"{site.url}/wiki/a{QUERY}").out
    assert len(cli.query("-in", f"{site.url}/wiki/a{QUERY}")) == 1


@pytest.mark.parametrize("command", ["crawl", "feed"])
def test_refresh_asks_for_the_token_and_takes_a_new_one(cli, site, command):
    site.pages = {f"/{QUERY}": rss(item("One", "/1")), "/?access_token=renewed1": rss(item("Two", "/2"))}
    cli(command, f"{site.url}/{QUERY}")
    assert f"-login {site.url}/?access_token=..." in cli("refresh", ok=(2,)).err
    cli("refresh", "-login", f"{site.url}/?access_token=renewed1")
    assert cli.query("two")
    assert SECRET.encode() not in everything_stored(cli)


def test_wfind_and_errors_do_not_repeat_a_token(cli, site):
    site.pages = {f"/{QUERY}": page("kettle")}
    assert cli.wfind(f"{site.url}/{QUERY}", "kettle").lines == [f"{site.url}/?access_token=REDACTED"]
    assert SECRET.encode() not in everything_stored(cli, "cache")
    for argv in ([f"{site.url}/gone{QUERY}"], [f"{site.url}/{QUERY}", "-dept"], [f"http://[/{QUERY}"]):
        assert SECRET not in cli("crawl", *argv, ok=(2,)).err


def test_starts_that_would_replace_each_other_are_refused(cli, site):
    assert "differ only in a secret" in cli("crawl", f"{site.url}/?api_key={{a,b}}", ok=(2,)).err


def test_a_removed_source_takes_its_need_for_a_token_along(cli, site, other_site):
    site.fallback = other_site.fallback = page("word")
    cli("crawl", f"{site.url}/?access_token=zq7madeup4token", other_site.url)
    cli("remove", "-source", Index().sources()[0].name)
    assert "1 unchanged" in cli("refresh").err
