"""The private-address guard. Look-ups and connections are stubbed: every connection ends at the test's own site."""

import socket
from types import SimpleNamespace

import pytest

from tests.support import server
from wfind_index.fetch import addresses

PUBLIC, PRIVATE = "100.128.0.1", "10.0.0.1"
FROM_PUBLIC = {"referrer": "http://public.test/"}


@pytest.fixture
def net(site, monkeypatch):
    net = SimpleNamespace(
        asked=[], names={"public.test": [PUBLIC], "inner.test": [PRIVATE], "127.0.0.1": ["127.0.0.1"]}
    )
    real = addresses.open_socket

    def look_up(host, port, **_):
        if host not in net.names:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port)) for address in net.names[host]]

    def connect(_, address, timeout):
        net.asked.append(address[0])
        return real(socket.AF_INET, ("127.0.0.1", site.port), timeout)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(addresses, "open_socket", connect)
    site.fallback = "x"
    return net


def test_which_addresses_are_public():
    private = ["127.0.0.1", "0.0.0.0", "10.0.0.1", "192.168.0.1", "169.254.0.1", "100.64.0.1", "224.0.0.1"]
    private += ["::", "::1", "fe80::1%lo", "fd00::1", "fec0::1", "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"]
    public = [PUBLIC, f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}", "2a00::1"]
    assert [address for address in private + public if addresses.is_public(address)] == public


@pytest.mark.parametrize("url", ["http://inner.test/", "https://inner.test/", "ftp://inner.test/", "http://127.0.0.1/"])
@pytest.mark.parametrize("more", [{}, {"head": True}, {"robots": True}])
def test_public_page_leads_to_no_private_address(client, net, url, more):
    response = client(robots=True).get(url, paced=False, **more, **FROM_PUBLIC)
    assert (response.outcome, net.asked) == ("refused", []) and "-allowprivate" in response.cause


@pytest.mark.parametrize(
    ("referrer", "private"),
    [("", False), ("http://127.0.0.1/", False), ("file:///a.html", False), ("http://public.test/", True)],
)
def test_who_may_reach_a_private_address(client, net, referrer, private):
    assert client(private=private).get("http://inner.test/", referrer=referrer).outcome == "ok"
    assert net.asked == [PRIVATE]


def test_only_public_addresses_of_a_mixed_host_are_tried(client, net):
    net.names["mixed.test"] = [PRIVATE, PUBLIC]
    assert client().get("http://mixed.test/", **FROM_PUBLIC).outcome == "ok"
    assert net.asked == [PUBLIC]


def test_neither_an_open_connection_nor_a_refusal_carries_over(client, net):
    web = client(robots=True, holdoff=0)
    referrers = ["http://public.test/", "", "http://public.test/", "http://unknown.test/"]
    outcomes = [web.get("http://inner.test/", robots=True, referrer=referrer).outcome for referrer in referrers]
    assert outcomes == ["refused", "ok", "refused", "refused"]


def test_host_that_changes_its_address_stays_public(client, net):
    web = client(holdoff=0)
    web.get("http://public.test/")
    net.names["public.test"] = [PRIVATE]
    assert web.get("http://public.test:81/", **FROM_PUBLIC).outcome == "refused"


def test_redirect_of_robots_txt_is_guarded(client, net, site):
    site.pages["/robots.txt"] = server.redirect("http://inner.test/")
    assert client(robots=True).get("http://public.test/a", robots=True).outcome == "forbidden"
    assert net.asked == [PUBLIC]


def test_private_proxy_serves_public_targets_only(client, net, site, monkeypatch):
    monkeypatch.setenv("http_proxy", site.url)
    web = client(holdoff=0)
    outcomes = [web.get(f"http://{name}.test/", **FROM_PUBLIC).outcome for name in ("inner", "public")]
    assert (outcomes, site.gets()) == (["refused", "ok"], ["http://public.test/"])


def test_unknown_host(client, net):
    response = client().get("http://unknown.test/")
    assert (response.outcome, response.cause) == ("failed", "cannot find the host unknown.test")
