import socket

import pytest

from tests.support.server import page
from wfind_index.fetch import sites


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """Real host names appear in these tests, but only a stand-in proxy ever hears of them."""
    lookup = socket.getaddrinfo

    def guarded(host, *rest, **named):
        if not host.startswith("127."):
            raise socket.gaierror(socket.EAI_NONAME, "not on loopback")
        return lookup(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setattr(sites, "FIRST_BACKOFF", 0.01)


@pytest.fixture
def chain(site):
    """0.html links to 1.html, and so on up to 5.html, which is missing."""
    site.pages = {f"/{n}.html": page(f"fruit page{n}", f"{n + 1}.html") for n in range(5)}
    site.start = f"{site.url}/0.html"
    return site


@pytest.fixture
def web(cli, site, monkeypatch):
    """A proxy that stands in for the whole web: its pages are keyed by URL."""
    monkeypatch.setenv("http_proxy", site.url)
    cli.folder({"wfindrc": "holdoff 0\nallowprivate\n"}, "home/.wfind")
    return site
