import pytest

from wfind_index.urls.addresses import address_of, recency


@pytest.mark.parametrize(
    "url",
    [
        "http://www.example.org/docs/care/",
        "https://example.org/docs/care/index.html",
        "https://example.org/docs/care.md",
        "https://example.org/docs/care?utm_source=mail&gclid=7",
        "https://example.org/docs/v2.1/care.html",
        "https://example.org/docs/15/care.html",
        "https://example.org/latest/docs/care",
    ],
)
def test_addresses_of_one_page(url):
    assert address_of(url).page == address_of("https://example.org/docs/care").page


@pytest.mark.parametrize(
    "pair", [("a?id=1", "a?id=2"), ("news/3.10.html", "news/3.11.html"), ("p/1/", "p/2/"), ("#/a", "#/b")]
)
def test_addresses_of_two_pages(pair):
    first, second = (address_of(f"https://example.org/{path}").page for path in pair)
    assert first != second


def test_which_version_is_preferred():
    versions = ["dev", "2.0rc1", "v1", "1.9", "1.10", "", "stable", "latest"]
    assert sorted(set(versions), key=recency) == versions
