"""A stored document with all that a rich view of it needs: its tree, its matches and where its links lead."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from wfind_index.api.changes import find_version
from wfind_index.api.documents import find_document
from wfind_index.api.hits import Hit, describe
from wfind_index.api.searching import Syntax, text_matches
from wfind_index.api.session import Sessions
from wfind_index.api.staleness import stale_cause
from wfind_index.errors import MissingDocumentError
from wfind_index.extract.model import Extracted
from wfind_index.query.lines import shown
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document
from wfind_index.store.records.structured import moved, structured
from wfind_index.structure.nodes import Hyperlink, Image, Node
from wfind_index.structure.sections import Span, anchor_offset
from wfind_index.text.folding import flatten, lower
from wfind_index.text.reading import Reading
from wfind_index.urls.normalize import fragment, resolve_all
from wfind_index.urls.routes import split_route


class Target(NamedTuple):
    """Where a link or an image leads."""

    url: str  # if it is stored, as it is stored: after redirects
    fragment: str
    type: str | None  # None if it is not stored


class View(NamedTuple):
    hit: Hit
    content: Extracted  # with its blocks; the offsets below count in its text
    matches: list[Span]
    line_start: int | None
    targets: dict[str, Target]  # by each href and image source, as written
    stale_cause: str
    has_original: bool


class Matches(NamedTuple):
    hit: Hit
    text: str  # as `show` prints it
    marks: list[Span]


def view(sessions: Sessions, url: str, version: int | None, search: str, syntax: Syntax, find: str, line: int) -> View:
    with sessions.reading() as stores:
        document = find_version(stores, url, version) if version else find_document(stores, url)
        content = structured(document)
        # An earlier release may have stored another text than today's reader gives.
        current = document if content.text == document.text else document.as_read(content)
        return View(
            hit=describe(Subject(document.url, document=document)),
            content=content,
            matches=_found(content.text, find) if find.strip() else _matches(current, search, syntax),
            line_start=moved(document, content, _line_start(document, line)) if line else None,
            targets=_targets(stores, document.url, content),
            stale_cause=stale_cause(document),
            has_original=document.record.original_id is not None,
        )


def matches(sessions: Sessions, url: str, search: str, syntax: Syntax) -> Matches:
    with sessions.reading() as stores:
        document = find_document(stores, url)
        hit = describe(Subject(document.url, document=document))
        return Matches(hit, shown(document.text, document.details.paged), _matches(document, search, syntax))


def _matches(document: Document, search: str, syntax: Syntax) -> list[Span]:
    return text_matches(document.store, document, search, syntax) if search.strip() else []


def _found(text: str, wanted: str) -> list[Span]:
    """As a browser finds: anywhere in a word, whatever the case, accents and white space."""
    reading, needle = Reading.of(text), lower(flatten(wanted))
    places = re.finditer(re.escape(needle), lower(reading.flat)) if needle else ()
    return [reading.to_text(*place.span()) for place in places]


def _line_start(document: Document, line: int) -> int:
    """Lines count as in `show`. Past the end, the last one."""
    text = shown(document.text, document.details.paged)
    return len(text) - len(text.split("\n", line - 1)[-1])


def _targets(stores: Sequence[Store], url: str, content: Extracted) -> dict[str, Target]:
    hrefs = list(dict.fromkeys(_addresses(content.blocks)))
    resolved = dict(zip(hrefs, resolve_all(url, content.base, hrefs, content.charset), strict=True))
    find = cache(partial(_stored, stores))
    targets = {}
    for href, page in resolved.items():
        if not page:
            continue
        whole = fragment(href)
        route, anchor = split_route(whole)
        document = find(url if href.startswith("#") and anchor == whole else page + route)
        if document and route and "#" not in document.url:  # no stored route, but perhaps an id that looks like one
            document, anchor = None if anchor_offset(document.details, whole) is None else document, whole
        targets[href] = Target(document.url, anchor, document.record.type) if document else Target(page, whole, None)
    return targets


def _addresses(blocks: Iterable[Node]) -> Iterator[str]:
    for node in blocks:
        if isinstance(node, Hyperlink):
            yield node.href
        elif isinstance(node, Image) and node.source:
            yield node.source
        yield from _addresses(node.children)


def _stored(stores: Sequence[Store], url: str) -> Document | None:
    """A folder and its index page stand for each other, as they do on a web server."""
    if "://" not in url:
        return None
    spellings = [url]
    if url.endswith("/index.html"):
        spellings.append(url.removesuffix("index.html"))
    elif url.endswith("/") or url.startswith("file:"):
        spellings.append(url.removesuffix("/") + "/index.html")
    for spelling in spellings:
        with suppress(MissingDocumentError):
            return find_document(stores, spelling)
    return None
