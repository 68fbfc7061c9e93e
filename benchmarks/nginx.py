"""A real web server on loopback."""

import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_SETTINGS = """
daemon off; master_process off; pid nginx.pid; error_log error.log;
events {{}}
http {{
    include /etc/nginx/mime.types;
    log_format plain '$status $uri'; access_log access.log plain;
    sendfile on; keepalive_requests 100000;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{ listen 127.0.0.1:{port}; root "{root}"; {directives} }}
}}
"""


@contextmanager
def serving(root: Path, scratch: Path, directives: str = "") -> Iterator[str]:
    """Gives the site's URL. The log is `scratch`/access.log."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (scratch / "nginx.conf").write_text(_SETTINGS.format(port=port, root=root, directives=directives))
    server = subprocess.Popen(["nginx", "-p", scratch, "-e", "error.log", "-c", "nginx.conf"])
    try:
        while not (scratch / "nginx.pid").exists() and server.poll() is None:
            time.sleep(0.05)
        yield f"http://127.0.0.1:{port}/"
    finally:
        server.terminate()
        server.wait()
