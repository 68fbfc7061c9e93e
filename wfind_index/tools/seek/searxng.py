"""SearXNG's JSON API."""

from itertools import count

from wfind_index.tools.seek.inquiry import Dialogue, EngineError, Inquiry, asking, json_in, objects

_HINTS = {
    403: "this SearXNG has JSON switched off; its owner can add json to search.formats in settings.yml",
    429: "this SearXNG's limiter allows programs only a few requests",
    400: "SearXNG does not accept the query, or a parameter in its address",
}


def ask(address: str, inquiry: Inquiry) -> Dialogue:
    """It gives no reliable total and no mark on the last page, so pages are turned until one has nothing new."""
    place, mark, own_parameters = address.partition("?")
    endpoint = place.rstrip("/").removesuffix("/search") + "/search" + mark + own_parameters
    for page in count(1):
        response = yield asking(endpoint, q=inquiry.words, format="json", pageno=page)
        if response.status in _HINTS:
            raise EngineError(f"{response.cause}: {_HINTS[response.status]}")
        reply = json_in(response, "a SearXNG instance")
        if "error" in reply:
            raise EngineError(str(reply["error"]))
        silent = reply.get("unresponsive_engines")
        for engine in silent if isinstance(silent, list) else ():
            named = ": ".join(map(str, engine)) if isinstance(engine, list) else engine
            inquiry.warn(f"one of its own engines did not answer ({named})")
        links = [str(result["url"]) for result in objects(reply.get("results")) if result.get("url")]
        if not inquiry.add(response.url, links):
            return
