import gzip
import select
import socket
import zlib

import pytest
import trustme

from tests.support import server
from tests.support.server import Reply, Site, head, raw
from wfind_index.errors import UsageError
from wfind_index.fetch import body
from wfind_index.fetch.policy import DEFAULT_UAGENT
from wfind_index.fetch.reasons import Reason

DATE = "Sun, 06 Nov 1994 08:49:37 GMT"
TEXT = b"quince and medlar " * 50_000
GZIP = {"Content-Encoding": "gzip"}
CHUNKED = head(200, {"Transfer-Encoding": "chunked"})


def test_document(client, site):
    site.pages["/a%2Fb?k=%2541"] = Reply(200, {"Last-Modified": DATE, "ETag": '"1"', "X-Twice": ["a", "b"]}, "pear")
    response = client().get(f"{site.url}/a%2Fb?k=%2541")
    assert (response.outcome, response.status, response.body, response.size) == ("ok", 200, b"pear", 4)
    assert (response.etag, response.last_modified, response.modified) == ('"1"', DATE, 784111777)
    assert [value for name, value in response.headers if name == "X-Twice"] == ["a", "b"]
    assert site.log[0].headers["User-Agent"] == DEFAULT_UAGENT


def test_target_is_sent_as_it_is(client, site):
    targets = ["//a//b", "/a?", "/100%25?x=%5B%5D"]
    client(jobs=1).all([site.url + target for target in targets])
    assert site.gets() == targets


def test_one_connection_serves_every_kind_of_answer(client, site):
    site.pages = {"/a": "a", "/e": "", "/r": server.redirect("/a"), "/t": server.with_etag("t")}
    site.pages["/z"] = Reply(200, GZIP, gzip.compress(TEXT))
    web = client(jobs=1)
    for path in ("/a", "/e", "/r", "/missing", "/t", "/z", "/a"):
        web.get(site.url + path, etag='"1"')
        web.get(f"{site.url}/a", head=True)
    assert len({seen.port for seen in site.log}) == 1


@pytest.mark.parametrize(
    ("status", "outcome", "tries"),
    [(404, "gone", 1), (410, "gone", 1), (403, "failed", 1), (503, "failed", 3), (429, "deferred", 3)]
    + [(odd, "failed", 1) for odd in (206, 302, 304, 999)],
)
def test_statuses(client, site, status, outcome, tries):
    site.fallback = Reply(status)
    response = client().get(f"{site.url}/")
    assert (response.outcome, response.status, response.body, len(site.log)) == (outcome, status, None, tries)
    assert response.cause.startswith(str(status))


def test_conditional_request(client, site):
    site.pages["/"] = server.with_etag("pear", 7)
    response = client(endvalidate=True).get(f"{site.url}/", etag='"7"', last_modified=DATE)
    assert (response.outcome, response.etag, response.last_modified) == ("unchanged", '"7"', DATE)
    assert (site.log[0].headers["If-Modified-Since"], site.log[0].headers["Cache-Control"]) == (DATE, "no-cache")


@pytest.mark.parametrize(
    ("location", "outcome", "target"),
    [
        ("../b c#x", "redirect", "/b%20c"),
        ("/grün", "redirect", "/gr%C3%BCn"),
        ("/caf\udce9", "redirect", "/caf%E9"),
        ("file:///nowhere", "refused", ""),
        ("mailto:a@b", "refused", ""),
        ("http://[", "failed", ""),
    ],
)
def test_redirects_are_outcomes(client, site, location, outcome, target):
    site.fallback = server.redirect(location)
    response = client().get(f"{site.url}/a/")
    assert (response.outcome, response.location.removeprefix(site.url), len(site.log)) == (outcome, target, 1)


def test_head(client, site):
    site.pages["/"] = "pear"
    response = client().get(f"{site.url}/", head=True)
    assert (response.outcome, response.body, response.size, site.gets()) == ("ok", None, 4, [])


@pytest.mark.parametrize("refusal", [Reply(405), Reply(404), server.reset()])
def test_failed_head_is_confirmed_without_reading_the_body(client, site, refusal):
    site.pages["/"] = lambda seen: refusal if seen.method == "HEAD" else server.stall(head(200, {"Content-Length": 9}))
    response = client().get(f"{site.url}/", head=True)
    assert (response.outcome, response.body, response.size) == ("ok", None, 9)


@pytest.mark.parametrize(
    ("coding", "packed"),
    [
        ("gzip", gzip.compress(TEXT)),
        ("X-GZIP", gzip.compress(TEXT[:9]) + gzip.compress(TEXT[9:]) + b"\0\0\0"),
        ("deflate", zlib.compress(TEXT)),
        ("deflate", zlib.compress(TEXT, wbits=-15)),
        ("deflate, gzip", gzip.compress(zlib.compress(TEXT))),
        ("UTF-8", TEXT),
    ],
    ids=range(6),
)
def test_content_encoding(client, site, coding, packed):
    site.fallback = Reply(200, {"Content-Encoding": coding}, packed)
    response = client().get(f"{site.url}/")
    assert response.body == TEXT and response.size == len(TEXT)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (server.short_body(), "cut short"),
        (raw(CHUNKED + b"9\r\nhalf"), "cut short"),
        (raw(CHUNKED + b"4\r\nhalf\r\n"), "cut short"),
        (Reply(200, GZIP, gzip.compress(TEXT)[:-5]), "cut short"),
        (Reply(200, GZIP, gzip.compress(b"") * (body.MAX_GZIP_MEMBERS + 1)), "limit"),
        (Reply(200, GZIP, "plain after all"), "not the gzip"),
        (Reply(200, {"Content-Encoding": "br"}, "x"), "br"),
        (Reply(200, {"Content-Length": [4, 5]}, "half"), "not valid HTTP"),
        (raw("HTTP/1.1 200 OK\r\nContent-Ty"), "middle of the headers"),
        (raw("hello\r\n\r\n"), "not valid HTTP"),
        (raw(""), "broke off"),
        (server.reset(head() + b"half"), "broke off"),
        (server.stall(), "-timeout"),
        (server.stall(head() + b"half"), "-timeout"),
        (server.trickle(), "-timeout"),
        (server.trickle(in_headers=True), "-timeout"),
    ],
)
def test_broken_answers_are_never_documents(client, site, answer, cause):
    site.pages = {"/": answer, "/next": "whole"}
    web = client(tries=1, timeout=0.3 if cause == "-timeout" else 20)
    response = web.get(f"{site.url}/")
    assert (response.outcome, response.body) == ("failed", None)
    assert cause in response.cause
    assert web.get(f"{site.url}/next").body == b"whole"


def test_steady_download_outlasts_the_timeout(client, site):
    site.fallback = server.trickle(b"x" * 2000, every=0.05, count=20)
    assert len(client(timeout=0.5, tries=1).get(f"{site.url}/").body) == 40_000


@pytest.mark.parametrize(("answer", "truncated"), [("<p>ag", False), ("<p>aga", True), (server.endless_body(), True)])
def test_maxsize(client, site, answer, truncated):
    site.fallback = answer
    response = client(maxsize=5).get(f"{site.url}/")
    assert (response.outcome, response.body, response.truncated) == ("ok", b"<p>ag", truncated)


@pytest.mark.parametrize("answer", [server.endless_body(), Reply(200, GZIP, gzip.compress(TEXT * 4))])
def test_body_limit(client, site, monkeypatch, answer):
    monkeypatch.setattr(body, "HUGE_BODY", 2**20)
    monkeypatch.setattr(body, "MAX_BODY", 2**21)
    site.fallback = answer
    response = client().get(f"{site.url}/")
    assert (response.outcome, len(site.log)) == ("failed", 1) and "limit of 2 MiB" in response.cause


def test_live_stream_ends(client, site, monkeypatch):
    monkeypatch.setattr(body, "MAX_UNSIZED_SECONDS", 0.05)
    site.fallback = server.trickle(b"x" * 2000)
    assert "no end" in client().get(f"{site.url}/").cause


def test_huge_unreadable_body_is_left_unread(client, site):
    noise = bytes(range(256)) * 64
    site.fallback = server.stall(head(200, {"Content-Length": 10**10}) + noise)
    response = client().get(f"{site.url}/")
    assert (response.outcome, response.body, response.sample, response.size) == ("ok", None, noise[:8192], 10**10)


def test_tls_is_verified(client, tmp_path):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    with Site(tls=authority) as site:
        site.fallback = "pear"
        assert "-cacert" in client().get(f"{site.url}/").cause
        web = client(cacert=str(tmp_path / "ca.pem"), tries=1)
        assert "mismatch" in web.get(f"https://localhost:{site.port}/").cause.replace("doesn't match", "mismatch")
        assert site.log == []
        assert web.get(f"{site.url}/").body == b"pear"


def test_tls_through_a_proxy(client, site, tmp_path, monkeypatch):
    def tunnel(near, stopped):
        with socket.create_connection(("127.0.0.1", secure.port)) as far:
            near.sendall(head())
            while not stopped.is_set():
                for source in select.select([near, far], [], [], 0.05)[0]:
                    if not (data := source.recv(2**16)):
                        return
                    (far if source is near else near).sendall(data)

    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("https_proxy", f"http://ann:pw@127.0.0.1:{site.port}")
    with Site(tls=authority) as secure:
        site.fallback, secure.fallback = server.Raw(tunnel), "pear"
        assert "-cacert" in client().get(f"{secure.url}/").cause
        assert client(cacert=str(tmp_path / "ca.pem")).get(f"{secure.url}/a").body == b"pear"
    assert {seen.method for seen in site.log} == {"CONNECT"} and secure.gets() == ["/a"]
    assert site.log[1].headers["Proxy-Authorization"] and not secure.log[0].headers["Proxy-Authorization"]


def test_bad_cacert(client, tmp_path):
    (tmp_path / "text").write_text("not a certificate")
    for name in ("text", "missing"):
        with pytest.raises(UsageError, match=f"-cacert.*{name}"):
            client(cacert=str(tmp_path / name))


def test_proxies(client, site, other_site, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://ann:s3cret@127.0.0.1:{site.port}")
    monkeypatch.setenv("ftp_proxy", f"127.0.0.1:{site.port}")
    monkeypatch.setenv("no_proxy", "localhost")
    site.fallback, other_site.fallback = "proxied", "direct"
    urls = [f"{other_site.url}/a", f"ftp://127.0.0.1:{other_site.port}/b", f"http://localhost:{other_site.port}/"]
    web = client()
    assert [web.get(url).body for url in urls] == [b"proxied", b"proxied", b"direct"]
    assert site.gets() == urls[:2]
    assert site.log[0].headers["Proxy-Authorization"] == "Basic YW5uOnMzY3JldA=="


@pytest.mark.parametrize("proxy", ["http://ann:s3cret@{}", "socks5://ann:s3cret@{}", "http://ann:s3cret@[{}"])
def test_proxy_failures_name_no_password(client, site, other_site, monkeypatch, proxy):
    monkeypatch.setenv("https_proxy", proxy.format(f"127.0.0.1:{site.port}"))
    site.fallback = Reply(407)
    response = client(tries=1).get(f"https://127.0.0.1:{other_site.port}/")
    assert "proxy" in response.cause.lower() and "s3cret" not in repr(response)


@pytest.mark.parametrize("interim", [[103], [100, 102, 103, 103], [199]])
def test_interim_replies_are_passed_over(client, site, interim):
    hints = b"".join(head(status, {"Link": "</s.css>; rel=preload"}) for status in interim)
    site.pages["/"] = raw(hints + head(200, {"Content-Length": 5}) + b"apple")
    response = client().get(f"{site.url}/")
    assert (response.status, response.body, response.headers) == (200, b"apple", [("Content-Length", "5")])


@pytest.mark.parametrize("answer", [head(101), head(103) * 101, head(103)])
def test_interim_replies_that_lead_nowhere(client, site, answer):
    site.pages["/"] = raw(answer)
    assert client(tries=1).get(f"{site.url}/").outcome == "failed"


@pytest.mark.parametrize("packings", [1, 2])
def test_a_gz_file_stays_packed_once(client, site, packings):
    file = gzip.compress(TEXT)
    site.fallback = Reply(200, GZIP, file if packings == 1 else gzip.compress(file))
    response = client().get(f"{site.url}/a.tar.gz")
    assert (response.body, response.size) == (file, len(file))


def test_a_304_with_an_older_date_is_asked_again(client, site):
    older = {"Last-Modified": "Sat, 05 Nov 1994 08:49:37 GMT"}
    site.pages["/"] = lambda seen: Reply(304, older) if seen.headers["If-Modified-Since"] else Reply(200, older, "old")
    assert client().get(f"{site.url}/", last_modified=DATE).body == b"old"


@pytest.mark.parametrize(
    "answer",
    [
        Reply(403, {"cf-mitigated": "challenge"}),
        Reply(202, {"x-amzn-waf-action": "challenge"}),
        Reply(503, GZIP, gzip.compress(b"<html><title>Just a moment...</title>")),
    ],
)
def test_a_bot_check_is_named_and_not_tried_again(client, site, answer):
    site.fallback = answer
    assert (client().get(f"{site.url}/").reason, len(site.log)) == (Reason.BOT_CHECK, 1)
    assert client().get(f"{site.url}/", head=True).reason is Reason.BOT_CHECK
