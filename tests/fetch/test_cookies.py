from email.message import Message
from types import SimpleNamespace

import pytest

from tests.support.server import Reply
from wfind_index.errors import UsageError
from wfind_index.fetch.cookies import Cookies

FILE = """\
#HttpOnly_.wide.test\tTRUE\t/\tFALSE\t0\twide\t1

own.test\tFALSE\t/in\tTRUE\t99999999999\town\t2
own.test\tFALSE\t/\tFALSE\t1\texpired\t3
localhost:81\tFALSE\t/\tFALSE\t\tempty\t
"""


@pytest.mark.parametrize(
    "saved",
    [
        f"# Netscape HTTP Cookie File\n{FILE}".encode(),
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("\t\t", "\t0\t").replace("\t", "  ").lower().replace("#httponly_", "").encode("utf-16"),
    ],
)
def test_cookies_go_only_where_the_file_says(tmp_path, saved):
    (tmp_path / "jar").write_bytes(saved)
    cookies = Cookies(str(tmp_path / "jar"))
    assert cookies.header("http://a.wide.test/") == "wide=1"
    assert cookies.header("https://own.test/in/a") == "own=2"
    assert cookies.header("http://localhost:81/") == "empty="
    for url in ("http://notwide.test/", "http://own.test/in/a", "https://own.test/", "https://a.own.test/in/a"):
        assert cookies.header(url) is None


def test_session_cookie(client, site):
    site.fallback = Reply(302, {"Location": "/in", "Set-Cookie": ["a=1", "b=2"]})
    web = client()
    for url in (f"{site.url}/", f"{site.url}/in", f"http://localhost:{site.port}/in"):
        web.get(url)
    assert [seen.headers["Cookie"] for seen in site.log] == [None, "a=1; b=2", None]


def test_no_cookie_for_a_public_suffix():
    headers = Message()
    headers["Set-Cookie"] = "all=1; Domain=github.io"
    headers["Set-Cookie"] = "own=1; Domain=one.github.io"
    cookies = Cookies("")
    cookies.keep("http://www.one.github.io/", SimpleNamespace(info=lambda: headers))
    assert (cookies.header("http://two.github.io/"), cookies.header("http://one.github.io/")) == (None, "own=1")


def test_bad_file(client, tmp_path):
    with pytest.raises(UsageError, match="-cookies: cannot read"):
        client(cookies=str(tmp_path / "jar"))
    (tmp_path / "jar").write_text("# comment\nid=s3cret\n")
    with pytest.raises(UsageError, match="line 2") as error:
        client(cookies=str(tmp_path / "jar"))
    assert "s3cret" not in str(error.value)
