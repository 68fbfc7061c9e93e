"""The links that only a page drawn by JavaScript has: its routes, and the description of an API that it shows."""

import re

from wfind_index.extract.model import SCRIPT_SHELL, Extracted
from wfind_index.store.content.prepared import Edges
from wfind_index.urls.normalize import fragment, resolve_all
from wfind_index.urls.routes import split_route

RENDERED = b"<!DOCTYPE html><!-- as a browser drew it for wfind-index -->\n"  # how a rendered page begins
ROUTE = ("a.href", "route")
API_DESCRIPTION = ("link.href", "service-desc")  # RFC 8631

_API_VIEWER = re.compile(rb"(?i)swagger-?ui|redoc|rapi-?doc|api-reference|elements-api")
_ITS_ADDRESS = re.compile(
    rb"""(?i)(?:(?<![\w$.-])url["']?\s*:|\b(?:spec-url|data-url|apiDescriptionUrl)\s*=|Redoc\.init\()\s*["']([^"'\s]+)"""
)


def script_edges(url: str, data: bytes, page: Extracted) -> Edges:
    if page.problem == SCRIPT_SHELL and _API_VIEWER.search(data):
        hrefs = [href.decode(errors="replace") for href in _ITS_ADDRESS.findall(data)]
        return {API_DESCRIPTION: list(filter(None, resolve_all(url, page.base, hrefs)))}
    # The routes of an API's viewer only unfold parts of its description.
    if not data.startswith(RENDERED) or any((link.tag, link.rel) == API_DESCRIPTION for link in page.links):
        return {}
    routes = {link.href: split_route(fragment(link.href))[0] for link in page.links if link.tag == "a.href"}
    targets = zip(resolve_all(url, page.base, routes), routes.values(), strict=True)
    return {ROUTE: list(dict.fromkeys(target + route for target, route in targets if target and route))}
