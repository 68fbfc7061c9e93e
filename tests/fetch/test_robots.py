import time

import pytest

from tests.support import server
from tests.support.server import Reply
from wfind_index.fetch.robots import MAX_ROBOTS

RULES = "User-agent: *\nDisallow: /shed/\nAllow: /shed/open/\nDisallow: /*.bak$\n"


@pytest.fixture
def outcomes(client, site):
    site.fallback = "x"

    def fetch(*paths, **policy):
        responses = client(robots=True, **policy).all([site.url + path for path in paths], robots=True)
        return [response.outcome for response in responses]

    return fetch


@pytest.mark.parametrize("saved", [RULES, "\ufeff" + RULES.replace("\n", "\r\n"), RULES.encode("utf-16")])
def test_longest_rule_wins(outcomes, site, saved):
    site.pages["/robots.txt"] = saved
    assert outcomes("/shed/a", "/a.bak", "/shed/open/a", "/a.bak.html") == ["forbidden", "forbidden", "ok", "ok"]
    assert sorted(seen.path for seen in site.log) == ["/a.bak.html", "/robots.txt", "/shed/open/a"]


def test_cause_names_the_rule(client, site):
    site.pages["/robots.txt"] = RULES
    cause = client(robots=True).get(f"{site.url}/a.bak", robots=True).cause
    assert cause == 'robots.txt says "Disallow: /*.bak$" (-norobots)'


def test_rules_go_by_user_agent(outcomes, site):
    site.pages["/robots.txt"] = "User-agent: wfind-index\nDisallow: /a\n\nUser-agent: *\nDisallow: /b\n"
    assert outcomes("/a", "/b") == ["forbidden", "ok"]
    assert outcomes("/a", "/b", uagent="Other/1.0") == ["ok", "forbidden"]


@pytest.mark.parametrize("answer", [Reply(404), Reply(403), "", server.redirect_loop()])
def test_unavailable_allows_everything(outcomes, site, answer):
    site.pages["/robots.txt"] = answer
    assert outcomes("/a") == ["ok"]


@pytest.mark.parametrize("answer", [Reply(503), server.reset(), server.short_body("User-agent: *\n")])
def test_unreachable_forbids_all_but_starts(client, site, answer):
    site.pages = {"/robots.txt": answer, "/": "start"}
    web = client(robots=True)
    response = web.get(f"{site.url}/a", robots=True)
    assert response.outcome == "forbidden" and "robots.txt could not be read" in response.cause
    assert web.get(f"{site.url}/").body == b"start"


def test_redirect_to_another_host(outcomes, site, other_site):
    site.pages["/robots.txt"] = server.redirect(f"{other_site.url}/rules")
    other_site.pages["/rules"] = RULES
    assert outcomes("/shed/a") == ["forbidden"]


def test_size_limit_drops_the_cut_line(outcomes, site):
    site.pages["/robots.txt"] = RULES.ljust(MAX_ROBOTS - len("\nDisallow: /"), "#") + "\nDisallow: /late\n"
    assert outcomes("/shed/a", "/a") == ["forbidden", "ok"]


def test_not_fetched_unless_needed(client, site):
    client(robots=True).get(f"{site.url}/start", paced=False)
    client(robots=True, holdoff_sign="").get(f"{site.url}/fixed")
    client(robots=False).get(f"{site.url}/norobots", robots=True)
    assert [seen.path for seen in site.log] == ["/start", "/fixed", "/norobots"]


def test_crawl_delay_replaces_the_holdoff(outcomes, site):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0.15\n"
    before = time.monotonic()
    assert outcomes("/a", "/b", "/c", holdoff=3000, holdoff_given=True) == ["ok"] * 3
    assert site.log[-1].at - before >= 0.3


def test_long_crawl_delay_defers(outcomes, site):
    site.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 3600\n"
    assert outcomes("/a", "/b") == ["deferred"] * 2
    assert outcomes("/a", "/b", holdoff_sign="") == ["ok"] * 2


@pytest.mark.parametrize(
    ("agents", "applies"),
    [
        ("User-agent: wfind", False),
        ("User-agent: w", False),
        ("User-agent: index", False),
        ("User-agent: wfind-indexer", False),
        ("User-agent: WFIND-Index/0.1 # us", True),
        ("User-agent: wfind-index\nCrawl-delay: 0\nNoindex: /x\n\nUser-agent: other", True),
        ("User-agent: wfind-index\nDisallow:\nUser-agent: other", False),
        ("User-agent: wfind-index\nAllow: /b\nUser-agent: *\nAllow: /a\nUser-agent: wfind-index", True),
    ],
)
def test_which_group_applies(outcomes, site, agents, applies):
    site.pages["/robots.txt"] = f"{agents}\nDisallow: /a\n"
    assert outcomes("/a") == ["forbidden" if applies else "ok"]


def test_a_product_inside_a_browser_like_agent(outcomes, site):
    site.pages["/robots.txt"] = "User-agent: foobot\nDisallow: /a\n"
    assert outcomes("/a", uagent="Mozilla/5.0 (compatible; FooBot/1.0)") == ["forbidden"]
