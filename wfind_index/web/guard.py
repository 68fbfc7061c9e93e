"""What keeps other sites, and the documents themselves, away from the index."""

from flask import Flask, Response, request
from werkzeug.exceptions import SecurityError

# Any port, so that a forwarded one works. Another name could be a stranger's, pointed at 127.0.0.1.
HOSTS = ["127.0.0.1", "localhost"]

# An <img> runs no script and loads nothing. This holds the same for an SVG that is opened by itself.
IMAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"

HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-DNS-Prefetch-Control": "off",
}


def guard(app: Flask) -> None:
    app.config["TRUSTED_HOSTS"] = HOSTS
    app.register_error_handler(SecurityError, _foreign_host)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)


def refusal(message: str) -> Response:
    return Response(message + "\n", 403, mimetype="text/plain")


def _foreign_host(_: SecurityError) -> Response:
    return refusal(f"This server answers only to the names {' and '.join(HOSTS)}.")


def _refuse_other_sites() -> Response | None:
    """Another site cannot read an answer, but by timing searches it could learn what the index holds."""
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
    if foreign and request.headers.get("Sec-Fetch-Dest") != "document":
        return refusal("Other sites may link to this server, but not load from it.")
    return None


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
