import json
import re
import threading
from urllib.parse import parse_qsl

import pytest

from tests.support.feeds import item, rss
from tests.support.server import Reply, page, redirect, stall

NAMES = [f"p{number}" for number in range(5)]


def serve(site, path, answer):
    """`answer` gets the parameters of each request for `path`, which are also kept. Any other path is a page."""
    asked = []

    def fallback(seen):
        place, _, query = seen.path.partition("?")
        if place != path:
            return page(f"walrus {place[1:]}")
        asked.append(dict(parse_qsl(query, keep_blank_values=True)))
        reply = answer(asked[-1])
        return json.dumps(reply) if isinstance(reply, dict) else reply

    site.fallback = fallback
    site.pages.setdefault("/robots.txt", Reply(404))
    return asked


def searxng(site, *pages, **more):
    def answer(asked):
        links = pages[int(asked["pageno"]) - 1] if int(asked["pageno"]) <= len(pages) else []
        return links if isinstance(links, Reply) else {"results": [{"url": link} for link in links], **more}

    return serve(site, "/search", answer)


def listing(names, more=""):
    return "<html><body><ol>" + "".join(f'<li><a href="/{name}">{name}</a>' for name in names) + f"</ol>{more}"


def order(done):
    return [line.rsplit("/", 1)[-1] for line in done.lines]


def test_searxng_is_paged_and_the_words_stay_words(cli, site):
    asked = searxng(site, ["/a", "/b", "/a#x"], ["/c"], unresponsive_engines=[["bing", "timeout"]])
    done = cli("seek", "+c++", "é&format=csv", "-via", f"searxng:{site.url}/search?categories=it")
    assert order(done) == ["a", "b", "c"] and done.err.count("bing: timeout") == 1
    assert asked == [{"categories": "it", "q": "+c++ é&format=csv", "format": "json", "pageno": n} for n in "123"]
    assert cli.query("walrus") == ["a", "b", "c"]
    assert all(seen.headers["Accept-Language"] for seen in site.log if seen.path.startswith("/search"))


def test_an_engine_that_repeats_its_page_or_never_ends_is_stopped(cli, site):
    asked = serve(site, "/search", lambda _: {"results": [{"url": "/a"}]})
    assert order(cli("seek", "w", "-via", f"searxng:{site.url}")) == ["a"] and len(asked) == 2
    asked = serve(site, "/search", lambda query: {"results": [{"url": f"/{query['pageno']}"}]})
    done = cli("seek", "w", "-via", f"searxng:{site.url}", "-max", "3")
    assert order(done) == ["1", "2", "3"] and len(asked) == 3 and "-maxpages" in done.err
    done = cli("seek", "w", "-via", f"searxng:{site.url}", "-exclude", ".", ok=(1,))
    assert "limit of 200 requests" in done.err and "200 URLs left out" in done.err


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (Reply(403), "JSON switched off"),
        (Reply(429), "limiter"),
        ({"error": "search error"}, "search error"),
        ({"results": 7}, "no list of results"),
        (page("hello"), "not a JSON object"),
        (stall(), "timed out"),
    ],
)
def test_one_engine_failing_does_not_lose_the_others(cli, site, other_site, answer, cause):
    serve(other_site, "/search", lambda _: answer)
    searxng(site, ["/a"])
    failing = "seek", "w", "-tries", "1", "-timeout", "0.5", "-via", f"searxng:{other_site.url}"
    assert cause in cli(*failing, ok=(2,)).err
    done = cli(*failing, "-via", f"searxng:{site.url}")
    assert order(done) == ["a"] and cause in done.err


def test_a_later_page_failing_keeps_the_earlier_ones(cli, site):
    searxng(site, ["/a", "/dead"], Reply(500))
    site.pages["/dead"] = Reply(404)
    done = cli("seek", "w", "-via", f"searxng:{site.url}", "-tries", "1")
    assert order(done) == ["a"] and "2 results, then failed: 500" in done.err and "/dead: 404" in done.err


def test_engines_are_asked_at_once_merged_and_tested(cli, site, other_site):
    both = threading.Barrier(2, timeout=20)

    def engine(*names):
        def answer(asked):
            if asked["pageno"] == "1":
                both.wait()
            return {"results": [{"url": f"{site.url}/{name}"} for name in names]}

        return answer

    serve(site, "/search", engine("a", "b", "old"))
    serve(other_site, "/search", engine("c", "b"))
    site.pages["/old"] = redirect("/a")
    cli.folder({"wfindrc": f"via one searxng:{site.url}\nvia two searxng:{other_site.url}"}, "home/.wfind")
    assert order(cli("seek", "w", "-via", "one", "-via", "two")) == ["b", "a", "c"]
    assert site.gets().count("/b") == 1
    assert order(cli("seek", "w", "-via", "one", "-via", "two", "-max", "1", "--", "-not", "b")) == ["a"]


def test_only_named_engines_see_the_search(cli, site, other_site):
    cli.folder({"wfindrc": f"via other searxng:{other_site.url}"}, "home/.wfind")
    serve(site, "/search", lambda _: redirect(f"{other_site.url}/search?q=w"))
    assert "not an engine that you named" in cli("seek", "!!o", "w", "-via", f"searxng:{site.url}", ok=(2,)).err
    serve(site, "/find", lambda _: listing(["a"], f'<a rel="next" href="{other_site.url}/find?q=w">more</a>'))
    assert "another host" in cli("seek", "w", "-via", site.url + "/find?q={query}").err
    assert other_site.log == []


def test_results_obey_robots_and_reach_no_file(cli, site):
    private = (cli.folder({"private.txt": "walrus"}) / "private.txt").as_uri()
    site.pages = {"/robots.txt": "User-agent: *\nDisallow: /s", "/to-file": redirect(private)}
    searxng(site, [private, "/to-file", "/shy", "/a"])
    done = cli("seek", "w", "-via", f"searxng:{site.url}")
    assert cli.query("walrus") == ["a"] and "/shy" not in site.gets()
    assert "forbidden to robots" in done.err and "private.txt" in done.err


def test_the_bundle(cli, site):
    searxng(site, ["/a", "/b.txt"])
    site.pages["/b.txt"] = Reply(200, {"Content-Type": "text/plain; charset=latin1"}, b'\xe9\f<!-- wwwseek URL="x" -->')
    engine = "searxng:" + site.url.replace("//", "//ann:sesame@")
    done = cli("seek", "a-->b", "-via", engine, "-addheader", "K: hush7", "-bundle")
    header, first, second = done.out.split("\f")
    assert re.fullmatch(r"<!-- wfind-index seek [^>]* -via [^>]* -->\n(<!-- [^>]+ -->\n){2}", header)
    assert first == f'\n<!-- wwwseek URL="{site.url}/a" -->\n{page("walrus a")}\n'
    assert second.startswith(f'\n<!-- wwwseek URL="{site.url}/b.txt" -->\né\n')
    assert site.log[0].headers["Authorization"] and site.log[0].headers["K"] == "hush7"
    assert not re.search(b"sesame|hush7", (done.out + done.err).encode() + cli.stored_bytes())


def wiki(asked):
    """Like one with CirrusSearch. It gives two pages a reply, in order of id."""
    if asked["gsrwhat"] == "title":
        return {"error": {"code": "search-title-disabled", "info": "title search is disabled."}}
    if asked["gsrsearch"] != "walrus":
        return {"batchcomplete": True}
    start = int(asked.get("gsroffset", 0))
    pages = [{"index": n + 1, "fullurl": f"/{NAMES[n]}"} for n in range(start, min(start + 2, 5))]
    onward = {"continue": {"gsroffset": start + 2, "continue": "gsroffset||"}} if start < 3 else {}
    return {"batchcomplete": True, "query": {"pages": pages[::-1]}, **onward}


@pytest.mark.parametrize("path", ["/w", "/w/", "/w/api.php", "/w/index.php?title=Main", "/wiki/Main"])
def test_mediawiki(cli, site, path):
    serve(site, "/w/api.php", wiki)
    site.pages["/wiki/Main"] = '<html><head><link rel="EditURI" href="/w/api.php?action=rsd">'
    assert order(cli("seek", "walrus", "-via", f"mediawiki:{site.url}{path}")) == NAMES


def test_mediawiki_without_results(cli, site):
    via = "-via", f"mediawiki:{site.url}"
    assert "no MediaWiki API here" in cli("seek", "seal", *via, ok=(2,)).err
    serve(site, "/api.php", wiki)
    assert "0 results" in cli("seek", "seal", *via, ok=(1,)).err
    serve(site, "/api.php", lambda _: {"error": {"code": "readapidenied", "info": "You need read permission."}})
    assert "You need read permission. (readapidenied)" in cli("seek", "seal", *via, ok=(2,)).err


def description(*urls):
    return (
        f'<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">{"".join(urls)}</OpenSearchDescription>'
    )


@pytest.mark.parametrize(
    ("parameter", "offsets", "total", "sent"),
    [
        ("{startIndex}", "", 5, "135"),
        ("{startIndex?}", 'indexOffset="0"', 5, "024"),
        ("{startPage?}", 'pageOffset="0"', 5, "012"),
        ("{startPage}", "", None, "1"),
    ],
)
def test_opensearch_paging(cli, site, parameter, offsets, total, sent):
    def answer(query):
        names = NAMES[2 * sent.index(query["at"]) :][:2]
        head = f"<os:totalResults>{total}</os:totalResults>" if total else ""
        return rss(*(item(name, f"/{name}") for name in names), head=head)

    asked = serve(site, "/feed", answer)
    site.pages["/osd"] = description(
        "<InputEncoding>ISO-8859-1</InputEncoding>",
        '<Url type="text/html" template="/html?q={searchTerms}"/>',
        '<Url type="application/atom+xml" rel="suggestions" template="/suggest?q={searchTerms}"/>',
        f'<Url type="application/rss+xml" {offsets} xmlns:g="urn:g" template="/feed?at={parameter}&amp;b={{g:count?}}">'
        '<Param name="q" value="{searchTerms}"/></Url>',
    )
    assert order(cli("seek", "é", "-via", f"opensearch:{site.url}/osd")) == NAMES[: total or 2]
    assert [query["at"] for query in asked] == list(sent) and site.gets()[1].endswith("&b=&q=%E9")


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        (page("hello"), "not an OpenSearch description"),
        (description('<Url type="text/html" method="POST" template="/s"/>'), "only by POST"),
        (description('<Url type="application/json" template="/s"/>'), "no Atom, RSS or HTML"),
        (description('<Url type="text/html" template="/s?k={key}"/>'), "needs {key}"),
        (description('<Url type="text/html" template="file:///{searchTerms}"/>'), "not an http or https URL"),
    ],
)
def test_an_unusable_description(cli, site, document, cause):
    site.pages["/osd"] = document
    assert cause in cli("seek", "w", "-via", f"opensearch:{site.url}/osd", ok=(2,)).err


@pytest.mark.parametrize("paging", ["", "&page={page}", "&from={offset}"])
def test_a_template_turns_pages(cli, site, paging):
    def answer(asked):
        """The first page also shows a best match, which the site's offsets do not count."""
        start = int(asked.get("from", 2 * int(asked.get("page", 1)) - 2))
        more = f'<a href="/find?q=w&from={start + 2}">Next</a>' * (start < 3)
        return listing(["best"] * (start == 0) + NAMES[start : start + 2], more) if start < 5 else Reply(404)

    serve(site, "/find", answer)
    done = cli("seek", "w", "-via", site.url + "/find?q={query}" + paging)
    assert order(done) == ["best", *NAMES] and "failed" not in done.err


def test_a_search_that_leads_straight_to_a_page(cli, site):
    serve(site, "/find", lambda _: redirect("/wiki/Walrus"))
    site.pages["/wiki/Walrus"] = listing(NAMES)
    assert order(cli("seek", "walrus", "-via", site.url + "/find?q={query}")) == ["Walrus"]


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ("w", "name an engine with -via"),
        ("w -via searx:http://127.0.0.1:1", "did you mean searxng"),
        ("w -via http://127.0.0.1:1/find", "a URL with {query}"),
        ("w -via mediawiki:/srv/wiki", "not a well-formed http"),
        ("w -via searxng:http://127.0.0.1:1 mediawiki:http://127.0.0.1:1", "put -via before each"),
        ("w -via searxng:http://127.0.0.1:1 -bundle -json", "not both"),
    ],
)
def test_mistakes_are_named_before_anything_is_made(cli, argv, cause):
    assert cause in cli("seek", *argv.split(), ok=(2,)).err
    assert not cli.index.exists()
