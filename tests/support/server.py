"""A loopback web server that can behave well, or stall, drop and lie.

with Site() as site:
    site.pages = {"/": page("hello", "a.html"), "/a.html": stall()}
"""

import contextlib
import socket
import socketserver
import ssl
import struct
import threading
import time
from email.message import Message
from http.client import parse_headers, responses
from typing import NamedTuple


class Seen(NamedTuple):
    """A request, as the log keeps it and as a page that is a function receives it."""

    method: str
    path: str
    headers: Message
    at: float  # time.monotonic()
    port: int  # the client's, which tells connections apart


class Reply(NamedTuple):
    """Content-Type and Content-Length are filled in. Give another value to lie, or None to leave one out."""

    status: int = 200
    headers: dict | None = None
    body: str | bytes = b""


class Raw(NamedTuple):
    """A page that writes to the socket itself: `act(connection, stopped)`. The connection is closed afterwards."""

    act: object


class Site:
    """`pages` maps a path to a body, a Reply, a misbehaviour, or a function from the request to one of them.

    With `tls`, a `trustme.CA`, it speaks HTTPS. It serves from construction until `close`.
    """

    def __init__(self, address="127.0.0.1", tls=None):
        self.pages = {}
        self.fallback = Reply(404, body="no such page")
        self.log = []
        self._stopped = threading.Event()
        self._connections = set()
        self._tls = None
        if tls:
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.issue_cert(address).configure_cert(self._tls)
        self._server = _Server((address, 0), lambda connection, client, _: self._serve(connection, client[1]))
        self.port = self._server.server_address[1]
        self.url = f"{'https' if tls else 'http'}://{address}:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def gets(self):
        """The paths fetched with GET, in order, robots.txt aside."""
        return [seen.path for seen in self.log if seen.method == "GET" and seen.path != "/robots.txt"]

    def close(self):
        self._stopped.set()
        self._server.shutdown()
        self._server.server_close()
        for connection in list(self._connections):
            with contextlib.suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    def _serve(self, connection, port):
        with contextlib.suppress(OSError):  # clients hang up, which is often what is being tested
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            if self._tls:
                connection = self._tls.wrap_socket(connection, server_side=True)
            self._connections.add(connection)
            with connection, connection.makefile("rb") as incoming:
                while (line := incoming.readline().decode("latin-1").split()) and not self._stopped.is_set():
                    seen = Seen(line[0], line[1], parse_headers(incoming), time.monotonic(), port)
                    if not self._answer(connection, seen):
                        break
        self._connections.discard(connection)

    def _answer(self, connection, seen):
        """Whether the connection can take another request."""
        self.log.append(seen)
        answer = self.pages.get(seen.path, self.fallback)
        while callable(answer):
            answer = answer(seen)
        if isinstance(answer, Raw):
            answer.act(connection, self._stopped)
            return False
        status, headers, body = answer if isinstance(answer, tuple) else Reply(body=answer)
        body = _bytes(body)
        kind = _TYPES.get(seen.path.partition("?")[0].rpartition(".")[2], "text/html")
        headers = {"Content-Type": kind, "Content-Length": len(body), **(headers or {})}
        connection.sendall(head(status, headers) + (b"" if seen.method == "HEAD" else body))
        return str(headers["Content-Length"]) == str(len(body))


class _Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 128


_TYPES = {"txt": "text/plain", "css": "text/css", "xml": "application/xml", "pdf": "application/pdf"}


def _bytes(text):
    return text.encode() if isinstance(text, str) else text


def head(status=200, headers=None):
    """A status line and headers, as bytes. A list as a value repeats its header."""
    lines = [f"HTTP/1.1 {status} {responses.get(status, 'Unknown')}"]
    for name, values in (headers or {}).items():
        lines += [f"{name}: {v}" for v in (values if isinstance(values, list) else [values]) if v is not None]
    return "\r\n".join([*lines, "", ""]).encode("utf-8", "surrogateescape")


def page(text="", *links, title=""):
    anchors = "".join(f'<li><a href="{link}">link</a></li>' for link in links)
    return (
        f"<!DOCTYPE html>\n<html><head><title>{title}</title></head><body><p>{text}</p><ul>{anchors}</ul></body></html>"
    )


def redirect(location, status=302):
    return Reply(status, {"Location": location})


def with_etag(body, version=1):
    """A page that answers 304 to a client that has this version."""
    tag = {"ETag": f'"{version}"'}
    return lambda seen: Reply(304, tag) if seen.headers["If-None-Match"] == tag["ETag"] else Reply(200, tag, body)


def in_turn(*answers):
    """Each answer once, and the last from then on."""
    left = list(answers)
    return lambda _: left.pop(0) if len(left) > 1 else left[0]


def raw(data):
    """Exactly these bytes, then the end of the connection."""
    return Raw(lambda connection, _: connection.sendall(_bytes(data)))


def stall(after=b""):
    """Sends `after`, then nothing until the site closes."""
    return Raw(lambda connection, stopped: (connection.sendall(after), stopped.wait()))


def reset(after=b""):
    """Sends `after`, then a TCP reset."""

    def act(connection, _):
        connection.sendall(after)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))

    return Raw(act)


def short_body(body="<html>half"):
    return lying_headers(body, {"Content-Length": len(_bytes(body)) + 1000})


def lying_headers(body, headers):
    return Reply(200, headers, body)


def trickle(piece=b"x", every=0.02, count=None, in_headers=False):
    """Sends a piece at each interval, `count` times or for ever, as the body or inside a header."""

    def act(connection, stopped):
        length = None if count is None else count * len(piece)
        start = head(200, {"Content-Type": "text/html", "Content-Length": length})
        connection.sendall(start[:-2] + b"X-Slow: " if in_headers else start)
        sent = 0
        while sent != count and not stopped.wait(every):
            connection.sendall(piece)
            sent += 1

    return Raw(act)


def endless_body(piece=b"<p>again and again\n"):
    return trickle(piece * (2**16 // len(piece) + 1), every=0)


def redirect_loop(growing=False):
    """Redirects to itself, or with `growing` to a new URL each time (use that as the fallback)."""
    return lambda seen: redirect(seen.path + "x" * growing)
