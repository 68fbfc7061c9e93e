"""Who may read through the server: the account that runs it, or whoever has the secret in its address."""

import os
import platform
import secrets
import socket
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from wfind_index.web.guard import refusal

Address = tuple[str, int]

# Linux's lists of sockets, and what stands before an IPv4 address in each. Java, for one, connects through IPv6.
_TABLES = {"/proc/net/tcp": b"", "/proc/net/tcp6": bytes(10) + b"\xff\xff"}


class OwnerOnly:
    """Wraps an application, which then also answers under /TOKEN/.

    The token stays in the path, because a browser would send a cookie to every port of this machine.
    """

    def __init__(self, app: WSGIApplication, server: Address, on_refusal: Callable[[], None]) -> None:
        self._app, self._server, self._on_refusal = app, server, on_refusal
        self.token = secrets.token_hex(16)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        first, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        if secrets.compare_digest(first.encode(), self.token.encode()):
            environ.update(SCRIPT_NAME=f"/{first}", PATH_INFO=slash + rest)
        elif not _is_ours((environ["REMOTE_ADDR"], int(environ["REMOTE_PORT"])), self._server):
            self._on_refusal()
            message = "This server answers only its owner. Open the address that `wfind-index serve` printed."
            return refusal(message)(environ, start_response)
        return self._app(environ, start_response)


def knows_its_owner(listener: socket.socket) -> bool:
    """Whether the system tells who connects, as a trial shows. Under WSL a browser comes through a relay of root's."""
    with socket.create_connection(listener.getsockname()) as trial:
        return "microsoft" not in platform.release().lower() and _is_ours(trial.getsockname(), trial.getpeername())


def _is_ours(client: Address, server: Address) -> bool:
    # A table is read in pieces, so a row can be missed while others come and go.
    accounts = (_account_of(client, server) for _ in range(3))
    return next((account == os.geteuid() for account in accounts if account is not None), False)


def _account_of(client: Address, server: Address) -> int | None:
    for table, mapped in _TABLES.items():
        ends = f" {_as_listed(client, mapped)} {_as_listed(server, mapped)} "
        with suppress(OSError), open(table, encoding="ascii") as rows:
            for account, _, inode in (row.split()[7:10] for row in rows if ends in row):
                if inode != "0":  # a socket that has been closed is listed as root's
                    return int(account)
    return None


def _as_listed(address: Address, mapped: bytes) -> str:
    packed = mapped + socket.inet_aton(address[0])
    words = (int.from_bytes(packed[at : at + 4], sys.byteorder) for at in range(0, len(packed), 4))
    return "".join(f"{word:08X}" for word in words) + f":{address[1]:04X}"
