"""Routes: fragments such as #/guide or #!guide, by which one page that JavaScript draws stands for many."""

import posixpath

from wfind_index.urls.files import quote_path, unquote_bytes

_KEPT = {"%3F": "?", "%3D": "=", "%26": "&", "%21": "!", "%3A": ":", "%40": "@", "%2C": ",", "%2B": "+"}


def split_route(fragment: str) -> tuple[str, str]:
    """The route in its one spelling, with its #, and the anchor within it. The home route is ""."""
    if not fragment.startswith(("/", "!")):
        return "", fragment
    route, _, anchor = fragment.partition("#")
    path, _, query = route.partition("?")
    fields = [field for field in query.split("&") if field and not field.startswith("id=")]
    anchor = anchor or next((field[3:] for field in query.split("&") if field.startswith("id=")), "")  # as in docsify
    if "./" in path and path.startswith("/"):
        path = posixpath.normpath(path) + ("/" if path.endswith("/") else "")
    route = quote_path(unquote_bytes(f"{path}?{'&'.join(fields)}" if fields else path))
    for escape, character in _KEPT.items():
        route = route.replace(escape, character)
    return f"#{route}" if route.strip("!/") else "", anchor


def with_anchor(url: str, anchor: str) -> str:
    """A link to a place in a document, whose URL may have a route."""
    route = url.partition("#")[2]
    return f"{url}{'#' if not route else '&id=' if '?' in route else '?id='}{anchor}" if anchor else url
