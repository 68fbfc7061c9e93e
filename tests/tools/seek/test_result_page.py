import pytest

from wfind_index.tools.seek.result_page import read_page

URL = "https://example.org/find?q=big+walrus"
FURNITURE = (
    '<nav><ul><li><a href="/about">About</a></ul></nav><div class="site-footer"><a href="/legal">Legal</a></div>'
)
CONTROLS = '<ul><li><a href="/find?q=big%20walrus&sort=date">By date</a><li><a href="#top">Top</a></ul>'


@pytest.mark.parametrize(
    "results",
    [
        '<div class="search-result"><a href="/tag">tag</a><h3><a href="/a">A</a></h3></div>'
        '<div class="hit"><a href="/img"><img></a><a href="/b">B</a><a href="/cached">cached</a></div>',
        '<ul class="search-result"><li><a href="/a">A</a><li><a href="/b">B</a></ul>',
        '<article><header><h2><a href="/a">A</a></h2></header><ul><li><a href="/tag">t</a></ul></article>'
        '<h2><a href="/b">B</a></h2>',
        '<ol><li><a href="a">A</a> by <a href="/ann">ann</a><li><a href="b#x">B</a><li><a href="mailto:a@b">m</a></ol>',
        '<p><a href="/a">A</a><br><a href="/b">B</a> <a href="https://help.example.net/">Help</a>',
        '<ul><li><a href="/other">Other</a></ul><main><a href="/a">A</a><a href="/b">B</a></main>',
    ],
)
def test_results_are_told_from_other_links(results):
    links = read_page(f"<html><body>{FURNITURE}{CONTROLS}{results}", URL, "big walrus").links
    assert links == ["https://example.org/a", "https://example.org/b"]


def test_a_page_without_results():
    offer = '<p>None. <a href="/find?title=Big_walrus&action=edit">Create it</a>'
    assert read_page(FURNITURE + CONTROLS + offer, URL, "big walrus") == ([], "", False)
    assert read_page("", URL, "big walrus") == ([], "", False)


@pytest.mark.parametrize(
    "link", ['<link rel="next" href="{}">', '<a href="{}">Next »</a>', '<a class=pg-next href="{}">']
)
def test_the_next_page(link):
    found = read_page(link.format("?q=big+walrus&p=2") + '<a href="/steps">Next steps</a>', URL, "big walrus")
    assert (found.next_page, found.links) == (URL + "&p=2", ["https://example.org/steps"])
