import pytest

from tests.support.server import page
from wfind_index.crawl.sitemaps.lists import read_listing

RSS = """<rss xmlns:atom="http://www.w3.org/2005/Atom"><channel><link>/home</link>
<item><atom:link href="/x"/><link> /docs/a </link></item><item><guid>http://h.test/docs/b</guid></item>
<item><guid isPermaLink="false">http://h.test/id</guid></item></channel></rss>"""
RDF = """<RDF xmlns="http://purl.org/rss/1.0/"><item><link>/docs/a</link></item><item><link>b</link></item></RDF>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/docs/"><link href="/home"/>
<entry><link href="a"/><link rel="edit" href="x"/></entry>
<entry><link rel="alternate" type="a/b" href="b"/></entry></feed>"""
LLMS = "\ufeff# Kettle\r\n\r\n- [A [1]](a 'title'): see http://h.test/docs/b.\r\n\r\n```\r\n[no](x)\r\n```\r\n"


@pytest.mark.parametrize(("name", "text"), [("feed", RSS), ("feed", RDF), ("feed", ATOM), ("llms.txt", LLMS)])
def test_listings(name, text):
    listing = read_listing(f"http://h.test/docs/{name}", text.encode())
    assert listing == (["http://h.test/docs/a", "http://h.test/docs/b"], [])


def test_a_comment_may_follow_a_sitemap_in_robots_txt():
    text = b"Sitemap: http://h.test/a.xml # the main one\n# Sitemap: http://h.test/old.xml\nsitemap : /b.xml#two"
    assert read_listing("http://h.test/robots.txt", text).sitemaps == ["http://h.test/a.xml", "http://h.test/b.xml"]


def test_a_crawl_finds_llms_txt_and_the_feeds_of_its_start(cli, site, other_site):
    site.pages = {f"/docs/{name}": page("listed") for name in "abc"}
    site.pages["/docs/"] = '<!doctype html><link rel="alternate" type="application/atom+xml" href="/news.php">'
    site.pages["/news.php"] = ATOM
    site.pages["/llms.txt"] = f"- [Part](/docs/part/llms.txt)\n- [Theirs]({other_site.url}/llms.txt)"
    site.pages["/docs/part/llms.txt"] = "- [C](../c)"
    assert "not found" not in cli("crawl", f"{site.url}/docs/", "-sitemap").err
    assert cli.query("listed") == ["a", "b", "c"] and not other_site.log


@pytest.mark.parametrize(("name", "text"), [("feed.xml", ATOM), ("llms.txt", "# T\n\n- [a](a)\n- [b](b)")])
def test_the_start_may_be_the_list(cli, site, name, text):
    site.pages = {"/docs/a": page("listed"), "/docs/b": page("listed"), f"/docs/{name}": text}
    cli("crawl", f"{site.url}/docs/{name}", "-sitemap")
    assert cli.query("listed") == ["a", "b"]
