import pytest

from wfind_index.urls.groups import UrlGroup


@pytest.mark.parametrize(
    ("entry", "inside", "outside"),
    [
        ("Example.org", "https://a.b.example.org:8/x", "http://badexample.org/"),
        ("*.example.org", "ftp://ann@example.org./", "http://h/example.org"),
        ("bücher.example", "http://xn--bcher-kva.example/", "http://example/"),
        ("HTTP://H:80/%7ea b*", "http://h/~a%20bc", "https://h/~a%20b"),
        ("http://ads.*", "http://ads.example.org/", "http://adsl.example.org/"),
        ("http://h:81", "http://h:81/a", "http://h:8100/"),
        ("http://h/.", "http://h/.git", "http://h/a"),
        ("ftp://h/pub", "ftp://ann@h/pub/a", "ftp://h/etc"),
        ("ftp://", "ftp://h/", "http://h/"),
        ("file:///a b/", "file:///a%20b/c", "file:///a"),
        ("example.org/ads/", "https://example.org/ads/1", "https://example.org/"),
    ],
)
def test_membership(entry, inside, outside):
    group = UrlGroup(["", entry])
    assert inside in group
    assert outside not in group
