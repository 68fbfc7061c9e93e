"""MediaWiki's Action API."""

import re
from collections.abc import Generator

from wfind_index.extract.html.parsing import attribute, select
from wfind_index.fetch.model import Request, Response
from wfind_index.tools.seek.inquiry import Dialogue, EngineError, Inquiry, asking, json_in, objects, text_in
from wfind_index.urls.normalize import host, resolve

_LARGEST_PAGE = 50
_QUERY = {"action": "query", "format": "json", "formatversion": 2, "generator": "search", "prop": "info"}


def ask(address: str, inquiry: Inquiry) -> Dialogue:
    """The database's search looks in titles or in text, so both are asked. CirrusSearch has only text, for both."""
    place, mark, own_parameters = address.partition("?")
    guess = re.sub(r"(/(api|index)\.php)?/*$", "", place, count=1) + "/api.php"
    own = mark + own_parameters if place.endswith("/api.php") else ""
    endpoint, sure = asking(guess + own), False
    for field in ("title", "text"):
        search = {"gsrsearch": inquiry.words, "gsrwhat": field, "gsrlimit": inquiry.page_size(_LARGEST_PAGE)}
        parameters: dict[str, object] = {**_QUERY, "inprop": "url", **search}
        onward: object = {}
        while isinstance(onward, dict):
            request = asking(endpoint.url, **(parameters | onward))
            response = yield request._replace(referrer=endpoint.referrer)
            if not sure and (response.outcome == "gone" or (response.body or b"").lstrip().startswith(b"<")):
                endpoint, sure = (yield from _discover(address)), True
                continue
            sure = True
            reply = json_in(response, "a MediaWiki")
            if isinstance(error := reply.get("error"), dict):
                if error.get("code") == "search-title-disabled":
                    break
                raise EngineError(f"{error.get('info')} ({error.get('code')})")
            if not {"batchcomplete", "query", "continue"} & set(reply):
                raise EngineError("the reply is not one of MediaWiki's API")
            inquiry.add(response.url, _links(reply.get("query", {})))
            _pass_on_warnings(reply.get("warnings"), inquiry)
            onward = reply.get("continue")


def _links(query: object) -> list[str]:
    """With no result there is no "query" at all. Pages come in order of their ids, and "index" is their rank."""
    pages = objects(query.get("pages", []) if isinstance(query, dict) else None)
    pages.sort(key=lambda page: page["index"] if isinstance(page.get("index"), int) else 0)
    return [str(page["fullurl"]) for page in pages if "fullurl" in page]


def _pass_on_warnings(warnings: object, inquiry: Inquiry) -> None:
    for module in warnings.values() if isinstance(warnings, dict) else ():
        inquiry.warn(str(module.get("warnings") if isinstance(module, dict) else module))


def _discover(address: str) -> Generator[Request, Response, Request]:
    """Every page of a wiki names its api.php in <link rel="EditURI">."""
    response = yield asking(address)
    markup = text_in(response, markup=True) if response.outcome == "ok" else ""
    for link in select(markup, 'link[rel="EditURI" i][href]'):
        url = resolve(response.url, attribute(link, "href"))
        if url and host(url) == host(response.url):
            return Request(url.partition("?")[0], referrer=response.url)
    raise EngineError("there is no MediaWiki API here; give the URL of the wiki's api.php")
