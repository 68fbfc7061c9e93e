import pytest

from wfind_index.urls.domains import is_search_engine, registered_domain


@pytest.mark.parametrize(
    ("host", "domain"),
    [
        ("en.example.org.", "example.org"),
        ("a.b.example.co.uk", "example.co.uk"),
        ("one.github.io", "one.github.io"),
        ("a.b.xn--55qx5d.cn", "b.xn--55qx5d.cn"),
        *((same, same) for same in ("127.0.0.1", "::1", "localhost", "co.uk", "")),
    ],
)
def test_registered_domain(host, domain):
    assert registered_domain(host) == domain


def test_search_engines():
    engines = ["www.google.co.uk", "html.duckduckgo.com", "uk.search.yahoo.com", "www.dogpile.com"]
    others = ["developers.google.com", "google.example.org", "ask.example.org", "127.0.0.1"]
    assert [host for host in engines + others if is_search_engine(f"https://{host}/?q=a")] == engines
