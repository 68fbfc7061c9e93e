"""What a page asks of robots, in a meta tag or an X-Robots-Tag header."""

from collections.abc import Iterable, Sequence

from wfind_index.fetch.model import Response
from wfind_index.store.documents import Document
from wfind_index.store.packing import unpack_json
from wfind_index.store.prepared import Prepared


def _directives(fields: Iterable[Sequence[str]]) -> set[str]:
    # A header value with a colon is addressed to one named robot.
    values = [value for name, value in fields if name.lower() in ("robots", "x-robots-tag") and ":" not in value]
    found = set(" ".join(values).lower().replace(",", " ").split())
    return found | {"noindex", "nofollow"} if "none" in found else found


def of_new(response: Response, prepared: Prepared) -> set[str]:
    return _directives([*response.headers, *unpack_json(prepared.texts[1])["headers"]])


def of_stored(document: Document) -> set[str]:
    return _directives([*document.http_headers, *document.details.headers])
