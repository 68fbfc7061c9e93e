"""What a page asks of robots, in a meta tag or an X-Robots-Tag header."""

import re
from collections.abc import Iterable, Iterator, Sequence

from wfind_index.fetch.model import Response
from wfind_index.store.base.packing import unpack_json
from wfind_index.store.content.prepared import Prepared
from wfind_index.store.records.documents import Document

_ADDRESS = re.compile(r"\s*([\w-]+)\s*:")
_VALUE = re.compile(r":\s*[^\s;]*")  # such as the "none" of max-image-preview
_TAKING_A_VALUE = ("max-snippet", "max-image-preview", "max-video-preview", "unavailable_after")


def _directives(fields: Iterable[Sequence[str]]) -> set[str]:
    found: set[str] = set()
    for name, value in fields:
        if name.lower() in ("robots", "x-robots-tag"):
            found.update(_for_every_robot(value.lower()))
    return found | {"noindex", "nofollow"} if "none" in found else found


def _for_every_robot(value: str) -> Iterator[str]:
    """What follows the name of one robot and a colon is for that robot alone."""
    for directive in value.split(","):
        if (address := _ADDRESS.match(directive)) and address[1] not in _TAKING_A_VALUE:
            return
        yield from _VALUE.sub("", directive).replace(";", " ").split()


def of_new(response: Response, prepared: Prepared) -> set[str]:
    return _directives([*response.headers, *unpack_json(prepared.texts[1])["headers"]])


def of_stored(document: Document) -> set[str]:
    return _directives([*document.http_headers, *document.details.headers])
