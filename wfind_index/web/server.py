"""The HTTP server, on loopback and for its owner only."""

import logging
import os
import socket
from collections.abc import Callable

from flask import Flask
from waitress.server import create_server

from wfind_index.errors import UsageError
from wfind_index.web.owner import OwnerOnly, knows_its_owner

ADDRESS = "127.0.0.1"


class Server:
    """Listens from construction; `run` answers until Ctrl-C."""

    def __init__(self, app: Flask, port: int, tell: Callable[[str], None]) -> None:
        try:
            listener = socket.create_server((ADDRESS, port))
        except OSError as error:
            cause = os.strerror(error.errno).lower() if error.errno else error
            raise UsageError(
                f"cannot listen on port {port}: {cause}; choose another with -port N, or any free one with -port 0"
            ) from error
        guarded = OwnerOnly(app, listener.getsockname(), self._offer_token)
        plain_url = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        secret_url = f"{plain_url}{guarded.token}/"
        self.url = plain_url if knows_its_owner(listener) else secret_url
        self._tell = tell
        self._offer = f"refused a request that may be another account's; if it was yours, open {secret_url}"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # fast typing makes requests wait; no fault
        logging.getLogger("waitress").setLevel(logging.ERROR)
        # Only with look-ahead does waitress notice that a client has given up.
        self._server = create_server(
            guarded, sockets=[listener], ident="wfind-index", channel_request_lookahead=1, max_request_body_size=4096
        )

    def run(self) -> None:
        self._server.run()

    def _offer_token(self) -> None:
        """Once. A port that a container forwards makes its owner look like a stranger."""
        offer, self._offer = self._offer, ""
        if offer:
            self._tell(offer)
