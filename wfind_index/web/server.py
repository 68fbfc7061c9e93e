"""The HTTP server, on loopback only."""

import logging
import os
import socket

from flask import Flask
from waitress.server import create_server

from wfind_index.errors import UsageError

ADDRESS = "127.0.0.1"


class Server:
    """Listens from construction; `run` answers until Ctrl-C."""

    def __init__(self, app: Flask, port: int) -> None:
        try:
            listener = socket.create_server((ADDRESS, port))
        except OSError as error:
            cause = os.strerror(error.errno).lower() if error.errno else error
            raise UsageError(
                f"cannot listen on port {port}: {cause}; choose another with -port N, or any free one with -port 0"
            ) from error
        self.url = f"http://{ADDRESS}:{listener.getsockname()[1]}/"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # fast typing makes requests wait; no fault
        logging.getLogger("waitress").setLevel(logging.ERROR)
        # Only with look-ahead does waitress notice that a client has given up.
        self._server = create_server(
            app, sockets=[listener], ident="wfind-index", channel_request_lookahead=1, max_request_body_size=4096
        )

    def run(self) -> None:
        self._server.run()
