import random

import pytest

from wfind_index.urls.normalize import (
    fragment,
    host,
    normalize,
    origin,
    plain_urls,
    resolve,
    resolve_all,
    split_login,
    without_password,
)

PIECES = [*"/\\.%?#:@ \t\n[]|'aB2e~é", "..", "%2e", "%2F", "%7e", "%25", "%41", "%00", "//", "C:", "\udce9", "ß"]
STARTS = ["http://h/", "HTTPS://", "ftp://u:p@h", "ftps://", "file:///", "file:", "mailto:", "x://", "http:", ""]


def odd_link(rng):
    return rng.choice(STARTS) + "".join(rng.choices(PIECES, k=rng.randrange(8)))


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("HTTP://Example.COM:80", "http://example.com/"),
        ("https://h:443/a/./b/../c#top", "https://h/a/c"),
        ("http://h/%7elab/x%2fy?k=%2541", "http://h/~lab/x%2Fy?k=%2541"),
        (" http://h/a b\n/ü ", "http://h/a%20b/%C3%BC"),
        ("http:\\\\h\\a", "http://h/a"),
        ("http://h/100%/a|b", "http://h/100%25/a%7Cb"),
        ("http://h/caf\udce9", "http://h/caf%E9"),
        ("http://Faß.example/", "http://xn--fa-hia.example/"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://[0:0::1]:8/", "http://[::1]:8/"),
        ("http://ann:s3cret@h/", "http://h/"),
        ("ftp://ann:s3cret@h:21/", "ftp://ann@h/"),
        ("FTPS://ann:s3cret@H", "ftps://ann@h/"),
        ("sftp://ann:s3cret@h/a", "sftp://h/a"),
        ("file://localhost/a//b,c/?q", "file:///a/b%2Cc/"),
        ("file:///a/b%2F..%2Fc", "file:///a/c"),
        ("mailto:ann@example.org", "mailto:ann@example.org"),
        *((bad, None) for bad in ("http://[your-host/", "http://", "http://h:99999/", "a.html", "#x", "file:///%00")),
    ],
)
def test_normalize(typed, url):
    assert normalize(typed) == url


def test_normalising_twice_changes_nothing():
    rng = random.Random(1)
    urls = [url for _ in range(20_000) if (url := normalize(odd_link(rng)))]
    assert len(urls) > 8000
    assert [url for url in urls if normalize(url) != url] == []


@pytest.mark.parametrize(
    ("base", "href", "url"),
    [
        ("http://h/a/b?q", "", "http://h/a/b?q"),
        ("http://h/a/b?q", "?r", "http://h/a/b?r"),
        ("https://h/a/b", "//o/x", "https://o/x"),
        ("http://h/a/b", " ../../../c ", "http://h/c"),
        ("ftps://ann@h/a/", "b", "ftps://ann@h/a/b"),
        ("ftps://h/a/", "ftp://o/", "ftp://o/"),
        ("file:///a/b.html", "c d.html?x#y", "file:///a/c%20d.html"),
    ],
)
def test_resolve(base, href, url):
    assert resolve(base, href) == url


def test_cached_resolution_equals_plain_resolution():
    rng = random.Random(2)
    hrefs = [odd_link(rng) for _ in range(3000)]
    steps = ["../", "../", "./", "/", "a", "b/", ".", "~", "-", "_", "C:", "é", "#x", "?", " ", "\n", "%2e"]
    hrefs += ["".join(rng.choices(steps, k=rng.randrange(6))) for _ in range(5000)]
    for page in (
        "http://h/",
        "file:///1",
        "ftp://ann@h/a%20b/c/",
        "mailto:a@b",
        "http://h/a/1",
        "http://h/a/2?x=/y",
        "http://h/a/",
        "file:///a/1",
        "file:///a/2",
        "ftps://h/a/1",
    ):
        assert resolve_all(page, "", hrefs) == [resolve(page, href) for href in hrefs]


def test_base_element():
    assert resolve_all("http://h/a/b", "/v2/", ["c", "#x"]) == ["http://h/v2/c", "http://h/v2/"]
    for useless in ("http://[", "javascript:void(0)"):
        assert resolve_all("http://h/a/b", useless, ["c"]) == ["http://h/a/c"]


def test_parts():
    assert [fragment(href) for href in ("a#b%20c ", "a", "#x#y")] == ["b%20c", "", "x#y"]
    urls = ["http://h:8/a@b", "ftp://ann@h/", "https://[::1]:8/", "file:///a", "mailto:a@b"]
    assert [origin(url) for url in urls] == ["http://h:8", "ftp://h", "https://[::1]:8", "file://", "mailto:"]
    assert [host(url) for url in urls] == ["h", "h", "::1", "", ""]


def test_split_login():
    assert split_login("http://ann:p%40ss:@x@h/a@b") == ("http://h/a@b", ("ann", "p@ss:@x"))
    assert split_login("ftp://ann:pw@h/") == ("ftp://ann@h/", ("ann", "pw"))
    assert split_login("http://h/a:b@c") == ("http://h/a:b@c", None)


@pytest.mark.parametrize("password", ["s3cret", "s3/cr#et", "s3 cret", "s3@cret", "1234", "s3[cret"])
def test_passwords_leave_messages(password):
    assert without_password(f"cannot read ftp://ann:{password}@[h/x: bad") == "cannot read ftp://ann@[h/x: bad"


@pytest.mark.parametrize("text", ["http://h:80/@ann", "http://h:80: ask a@b", "http://[::1]/@a", "mailto:a@b"])
def test_text_without_a_password_is_untouched(text):
    assert without_password(text) == text


def test_plain_urls():
    text = "See http://a/x. (Or https://b/y_(z)), <ftp://c/d>, 'HTTP://e/?q=1'; not gopher://f or http://..."
    assert plain_urls(text) == ["http://a/x", "https://b/y_(z)", "ftp://c/d", "HTTP://e/?q=1"]
