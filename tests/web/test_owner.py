import os
import socket
import subprocess
import sys
import threading
from urllib.parse import urljoin, urlsplit

import pytest
import requests
from lxml import html

from wfind_index.web import owner
from wfind_index.web.app import create_app
from wfind_index.web.server import Server

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who connects")


@pytest.fixture
def serve(cli, docs):
    def start():
        told = []
        server = Server(create_app(str(cli.index)), 0, told.append)
        threading.Thread(target=server.run, daemon=True).start()
        return server.url, told

    return start


@on_linux
@pytest.mark.parametrize("host", ["127.0.0.1", "::ffff:127.0.0.1"])
def test_the_owner_needs_no_token(serve, host):
    address = urlsplit(serve()[0])
    assert address.path == "/"
    if ":" in host and not os.path.exists("/proc/net/tcp6"):
        pytest.skip("no IPv6")
    with socket.create_connection((host, address.port), 30) as client:
        client.sendall(b"GET /api/search?q=walrus HTTP/1.0\r\nHost: localhost\r\n\r\n")
        assert b"manual.pdf" in client.makefile("rb").read()


@on_linux
@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another account")
def test_another_account_is_refused_and_the_owner_is_told_the_token_once(serve):
    url, told = serve()

    def as_nobody(path):
        request = rf"GET {path}api/search?q=walrus HTTP/1.0\r\nHost: localhost\r\n\r\n"
        script = f"exec 3<>/dev/tcp/127.0.0.1/{urlsplit(url).port}; printf '{request}' >&3; cat <&3"
        return subprocess.run(["bash", "-c", script], user=65534, cwd="/", capture_output=True, text=True).stdout

    for path in "/", f"/{'0' * 32}/":
        assert as_nobody(path).startswith("HTTP/1.0 403")
    [offer] = told
    assert "manual.pdf" in as_nobody(urlsplit(offer.split()[-1]).path)


@on_linux
def test_a_client_that_has_gone_is_not_taken_for_root():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with socket.create_connection(listener.getsockname()) as client:
            ends = client.getsockname(), client.getpeername()
            assert owner._account_of(*ends) == os.geteuid()
        assert owner._account_of(*ends) is None


def test_elsewhere_the_address_has_a_token_that_every_link_keeps(serve, monkeypatch):
    monkeypatch.setattr(owner, "_TABLES", {"/no/such/table": b""})
    url, _ = serve()
    for path in "/", "/api/search?q=walrus", "/static/base.js", "/é/":
        assert requests.get(urljoin(url, path), timeout=30).status_code == 403
    assert requests.get(url + "api/search?q=walrus", timeout=30).json()["total"] == 1

    waiting, seen = [url + "?q=timeout", url + "?q=absent", url + "missing"], set()
    while waiting:
        response = requests.get(waiting.pop(), timeout=30)
        assert not response.cookies
        for link in (
            html.fromstring(response.text).xpath("//@href | //@src | //@action") if "<html" in response.text else ()
        ):
            target = urljoin(response.url, link)
            assert target.startswith(url) or not link.startswith("/"), f"{link} needs address()"
            if target.startswith(url) and (route := urlsplit(target).path) not in seen:
                seen.add(route)
                waiting.append(target)
    assert {"read", "overview", "changes"} <= {route.rpartition("/")[2] for route in seen}
