"""Tells a page that has moved from one that is sent to a wall, or to the home page."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from wfind_index.crawl.good_copies import signs, walls
from wfind_index.crawl.good_copies.outages import MOST_HELD
from wfind_index.crawl.good_copies.pages import Edits, Page
from wfind_index.errors import StoreError
from wfind_index.store import moves
from wfind_index.store.database import Store
from wfind_index.store.history import versions
from wfind_index.store.records.documents import Document, Record
from wfind_index.store.writing import Writer

_Pair = tuple[Record, Record]  # a stored page, and the one that it now redirects to


def follow_moves(writer: Writer) -> None:
    """A redirect alone proves little, so the old copy stays, stale, unless the target is plainly the same page."""
    store = writer.store
    pairs = list(moves.redirected(store))
    doubted = _shared_targets(store, pairs) | _walls(store, pairs)
    for old, new in pairs:
        same_title = bool(old.title) and old.title == new.title
        plausible = new.url not in doubted and (same_title or moves.is_successor(store, old, new))
        if plausible or versions.same_text(store, old.content_id, new.content_id):
            moves.settle(writer, old, new)


def _shared_targets(store: Store, pairs: Sequence[_Pair]) -> set[str]:
    """Those at which different pages end up as one: the same bytes, or one path and title, as in /login?next=."""
    groups: dict[object, list[_Pair]] = {}
    for old, new in pairs:
        for sameness in (new.content_id, (new.url.partition("?")[0], new.title)):
            groups.setdefault(sameness, []).append((old, new))
    return {
        new.url
        for group in groups.values()
        if not all(versions.same_text(store, group[0][0].content_id, old.content_id) for old, _ in group)
        for _, new in group
    }


def _walls(store: Store, pairs: Sequence[_Pair]) -> set[str]:
    """The targets that are no edit of their page, and are a notice or like the target of another page."""
    edits, found = Edits(store), set[str]()
    suspects: deque[tuple[str, walls.Print, tuple[str, ...]]] = deque(maxlen=MOST_HELD)
    for pair in pairs:
        with suppress(StoreError):  # a damaged copy is no good one
            old, new = (Page.stored(Document(store, record)) for record in pair)
            if edits.is_edit(old, new):
                continue
            furniture = edits.furniture(old.url)
            said, name = walls.print_of(old, new, furniture), walls.name_of(old)
            alike = [url for url, other, its_name in suspects if its_name != name and walls.is_alike(said, other)]
            if alike or signs.notice(old, new, furniture):
                found.update(alike, [new.url])
            suspects.append((new.url, said, name))
    return found
