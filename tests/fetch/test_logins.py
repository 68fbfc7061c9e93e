import base64

import pytest

from tests.support.server import Reply
from wfind_index.errors import UsageError
from wfind_index.fetch.logins import Logins
from wfind_index.fetch.policy import Policy


def basic(pair):
    return "Basic " + base64.b64encode(pair.encode()).decode()


def test_secrets_go_only_to_their_origin(client, site, other_site):
    site.fallback = Reply(200, {"Set-Cookie": "id=s3cret", "X-Pass": "s3cret", "Link": "<http://a:s3cret@h/>"})
    web = client(headers=[("x-pass", " s3cret "), ("User-Agent", "Mine")])
    web.trust(f"http://ann:p%40ß@127.0.0.1:{site.port}/start")
    assert "s3cret" not in repr(web.get(f"{site.url}/"))
    web.get(f"{other_site.url}/")
    mine, other = site.log[0].headers, other_site.log[0].headers
    assert (mine["X-Pass"], mine["Authorization"], mine.get_all("User-Agent")) == ("s3cret", basic("ann:p@ß"), ["Mine"])
    assert other["X-Pass"] is other["Authorization"] is None


def test_trust_follows_an_upgrade_but_no_downgrade():
    logins = Logins(Policy(headers=[("X-Pass", "1")]))
    logins.trust("http://ann:pw@plain.test")
    logins.trust("https://ann:pw@secure.test")
    assert logins.headers("https://plain.test/") and logins.login("https://plain.test/") == ("ann", "pw")
    for url in ("http://secure.test/", "http://sub.plain.test/", "http://plain.test:81/"):
        assert not logins.headers(url) and not logins.login(url)


@pytest.mark.parametrize("header", [("X", "s3cret\r\nY: 1"), ("Bearer s3cret", ""), ("", "s3cret")])
def test_bad_header(client, header):
    with pytest.raises(UsageError, match="-addheader") as error:
        client(headers=[header])
    assert "s3cret" not in str(error.value).lower()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_netrc(home, encoding):
    text = "machine Named.test\r\nlogin ann password pw\r\ndefault login bo password any\r\n"
    (home / ".netrc").write_bytes(text.encode(encoding))
    logins = Logins(Policy())
    logins.trust("http://start.test/")
    assert logins.login("https://named.test/") == logins.login("ftp://ann@named.test/") == ("ann", "pw")
    assert logins.login("ftp://cy@named.test/") == ("cy", "")
    assert logins.login("http://start.test/") is logins.login("http://default/") is None


def test_malformed_netrc_is_named_when_a_login_is_wanted(client, site, home):
    (home / ".netrc").write_text("machine 127.0.0.1 login ann password two s3cret")
    site.fallback = Reply(401)
    cause = client().get(f"{site.url}/").cause
    assert ".netrc is malformed" in cause and "s3cret" not in cause


def test_a_link_does_not_send_the_login_of_an_https_start_in_the_clear(home):
    (home / ".netrc").write_text("machine h.test login ann password pw")
    logins = Logins(Policy())
    logins.trust("https://h.test/")
    assert logins.login("https://h.test/a") and not logins.login("http://h.test/a")


def test_the_first_netrc_entry_that_fits_wins(home):
    entries = [f"machine h.test login {name} password {n}" for n, name in enumerate(["ann", "bo", "ann", "bo"])]
    (home / ".netrc").write_text("\n".join(entries))
    logins = Logins(Policy())
    assert (logins.login("http://h.test/"), logins.login("ftp://bo@h.test/")) == (("ann", "0"), ("bo", "1"))
