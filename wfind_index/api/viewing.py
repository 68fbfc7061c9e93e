"""A stored document with all that a rich view of it needs: its tree, its matches and where its links lead."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wfind_index.api.browsing.contents import Contents, contents
from wfind_index.api.browsing.past import as_it_was, last_moment
from wfind_index.api.browsing.targets import Finder, Target, leading_away
from wfind_index.api.browsing.trees import outline_of, stretch_of, tree_of
from wfind_index.api.changes import find_version
from wfind_index.api.documents import find_document
from wfind_index.api.hits import Hit, describe
from wfind_index.api.searching import Syntax, text_matches
from wfind_index.api.session import Sessions
from wfind_index.api.staleness import stale_cause
from wfind_index.extract.model import Extracted
from wfind_index.query.lines import shown
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents, members
from wfind_index.store.records.documents import Document
from wfind_index.store.records.structured import moved
from wfind_index.structure.nodes import Hyperlink, Image
from wfind_index.structure.sections import Span
from wfind_index.text.folding import flatten, lower
from wfind_index.text.reading import Reading


class View(NamedTuple):
    hit: Hit
    content: Extracted  # with its blocks; the offsets below count in its text
    matches: list[Span]
    line_start: int | None
    targets: dict[str, Target]  # by each href and image source, as written
    stale_cause: str
    has_original: bool
    contents: Contents = Contents()  # of its site; an earlier version has none
    members: Sequence[Target] = ()  # of an archive, a mail or an Office file
    moved_to: str | None = None  # of a removed page, the stored one that its URL now redirects to
    # Set where `lazy` left a long page with only its headings: gives `content` and `targets` between two offsets.
    stretch: Callable[[int, int], tuple[Extracted, dict[str, Target]]] | None = None


class Matches(NamedTuple):
    hit: Hit
    text: str  # as `show` prints it
    marks: list[Span]


def view(
    sessions: Sessions, url: str, version: int | None, search: str, syntax: Syntax, find: str, line: int, lazy: bool
) -> View:
    with sessions.reading() as stores:
        document = find_version(stores, url, version) if version else find_document(stores, url)
        today = documents.find(document.store, document.url)
        then = None if today and today.record == document.record else last_moment(document)
        outline = outline_of(document) if lazy else None
        content, finder = outline or tree_of(document), Finder(stores)
        # An earlier release may have stored another text than today's reader gives.
        current = document if content.text == document.text else document.as_read(content)
        return View(
            hit=describe(Subject(document.url, document=document)),
            content=content,
            matches=_found(content.text, find) if find.strip() else _matches(current, search, syntax),
            line_start=moved(document, content, _line_start(document, line)) if line else None,
            targets=_targets(stores, finder, document, content, then),
            stale_cause="" if then else stale_cause(document),
            has_original=document.record.original_id is not None,
            contents=Contents() if then else contents(finder, document),
            members=_members(stores, document, then),
            moved_to=None if today else _moved_to(document),
            stretch=partial(_stretch, sessions, document.url, version, outline, then) if outline else None,
        )


def _stretch(
    sessions: Sessions, url: str, version: int | None, outline: Extracted, then: float | None, start: int, end: int
) -> tuple[Extracted, dict[str, Target]]:
    with sessions.reading() as stores:
        document = find_version(stores, url, version) if version else find_document(stores, url)
        content = stretch_of(document, outline, start, end)
        return content, _targets(stores, Finder(stores), document, content, then)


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


def _targets(
    stores: Sequence[Store], finder: Finder, document: Document, content: Extracted, then: float | None
) -> dict[str, Target]:
    """Links lead to today's pages, but images are part of a version."""
    found = list(leading_away(content.blocks))
    sources = [node.source for node in found if isinstance(node, Image) and node.source]
    targets = finder.targets(document, [*(node.href for node in found if isinstance(node, Hyperlink)), *sources])
    if then:
        targets |= {source: as_it_was(stores, targets[source], then) for source in targets.keys() & sources}
    return targets


def _members(stores: Sequence[Store], container: Document, then: float | None) -> list[Target]:
    if then:
        return [as_it_was(stores, Target(url, "", None), then) for url in members.listed(container, is_earlier=True)]
    found = (documents.find(container.store, url) for url in members.listed(container))
    return [Target(member.url, "", member.record.type) for member in found if member]


def _moved_to(document: Document) -> str | None:
    end = attempts.final_url(document.store, document.url)
    return end if end != document.url and documents.find(document.store, end) else None
