import pytest

from tests.support.server import Reply, page
from wfind_index.urls.normalize import resolve_all


@pytest.mark.parametrize(
    ("charset", "href", "target"),
    [
        ("cp1252", "é?q=é€#é", "%C3%A9?q=%E9%80"),
        ("cp1252", "?q=日", "?q=%26%2326085%3B"),
        ("cp932", "?q=日本", "?q=%93%FA%96%7B"),
        ("utf-16-le", "?q=é", "?q=%C3%A9"),
        ("utf-8", "é?q=é€", "%C3%A9?q=%C3%A9%E2%82%AC"),
    ],
)
def test_a_query_is_in_the_charset_of_its_page(charset, href, target):
    assert resolve_all("http://h.test/", "", [href], charset) == [f"http://h.test/{target}"]


def test_every_command_asks_for_the_same_url(cli, site):
    home = Reply(200, {"Content-Type": "text/html; charset=iso-8859-1"}, page("home", "a?q=é").encode("latin-1"))
    site.pages = {"/": home, "/a?q=%E9": page("found")}
    for command in (["crawl"], ["check"], ["crawl", "-linktext", "link"]):
        cli(*command, f"{site.url}/")
    cli("mirror", f"{site.url}/", "copy")
    asked = {path for path in site.gets() if not path.startswith("/no-such-page-")}  # how check learns the 404 page
    assert asked == set(site.pages)
    assert "a?q=%E9" in cli("show", f"{site.url}/", "-markdown").out
