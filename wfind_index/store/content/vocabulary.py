"""Every word that has been indexed, for globs, soundex and edit distance to expand over.

Words are kept in pages of text, since scanning a string is many times quicker than scanning rows, and adding a page
costs the same however many there are. Each document's new words are a page of their own, until `tidy` sorts them in.
A word may repeat, and may outlive its last document: expanding to it finds nothing.

A run that adds much of the index lets the pages fall behind, as making them afresh at its end is quicker. Until then
they are read from the postings.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import filterfalse, islice

from wfind_index.store.base.connection import Connection
from wfind_index.store.content.tokens import CUT_MARK

_LAST = "\U0010ffff"  # after every word
FEW_BYTES = 4 << 20  # a vocabulary up to this size is held in memory while writing
_MOST_REMEMBERED = 500_000
_PAGE_WORDS = 2000
_BULK = 200  # contents
_BEHIND = "vocabulary is behind"


def add(store: Connection, terms: str) -> None:
    """The words of one content, with spaces between them."""
    store.begin()
    store.caches["contents added"] = added = store.caches.get("contents added", 0) + 1
    if added % _BULK == 0 and added > store.value("SELECT count(*) / 10 FROM contents"):
        store.set_meta(_BEHIND, True)
    if store.meta(_BEHIND):
        return
    if "terms" not in store.caches:
        store.caches["terms"] = set(_words(store) if size(store) <= FEW_BYTES else ())
    known: set[str] = store.caches["terms"]
    if new := list(filterfalse(known.__contains__, terms.split())):
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        known.update(new[:_MOST_REMEMBERED])
        _add_page(store, "", _LAST, new)


def _add_page(store: Connection, first: str, last: str, words: list[str]) -> None:
    text = _joined(words)
    store.write("INSERT INTO vocabulary VALUES (?, ?, ?, ?)", first, last, len(text), text)


def _joined(words: list[str]) -> str:
    return "\n".join(["", *words, ""])


def size(store: Connection) -> int:
    """In characters."""
    return int(store.value("SELECT total(size) FROM vocabulary"))


def pages(store: Connection, prefix: str = "") -> Iterator[str]:
    """Words with a newline on each side: all of them, or at least those that begin so."""
    if store.meta(_BEHIND):
        return map(_joined, _in_pages(_indexed(store, prefix)))
    rows = store.db.execute("SELECT words FROM vocabulary WHERE last >= ? AND first < ?", (prefix, prefix + _LAST))
    return (page for (page,) in rows)


def _words(store: Connection) -> Iterator[str]:
    return (word for page in pages(store) for word in page.split())


def holding(page: str, piece: str) -> list[str]:
    """The words of a page that hold a piece, which may begin or end with the newline beside them."""
    if len(piece) == 1 and piece != "\n":  # which so many words hold that splitting is quicker
        return [word for word in page.split() if piece in word]
    found, place = [], page.find(piece)
    while 0 <= place < len(page) - 1:
        end = page.find("\n", place + 1)
        found.append(page[page.rfind("\n", 0, place + 1) + 1 : end])
        place = page.find(piece, end)
    return found


def globbed(store: Connection, pattern: str, most: int) -> list[str]:
    """Words that match a pattern of letters, `*` and `?`; the shortest first."""
    pieces = f"\n{pattern}\n".replace("?", "*").split("*")
    piece = max(pieces, key=lambda piece: (len(piece), len(piece.strip())))
    found = {word for page in pages(store, pieces[0].strip()) for word in holding(page, piece)}
    if f"\n{pattern}\n".replace("\n*", "").replace("*\n", "") != piece:
        from fnmatch import filter as matching

        found = set(matching(found, pattern))
    return sorted(sorted(found), key=len)[:most]


def followed_by(store: Connection, start: str, ending: str) -> list[str]:
    """Words that begin so, and go on as a pattern says that matches no ASCII."""
    some = (page for page in pages(store, start) if not page.isascii() and f"\n{start}" in page)
    found = {word for page in some for word in holding(page, f"\n{start}") if not word.isascii()}
    return sorted(word for word in found if re.fullmatch(ending, word[len(start) :]))


def with_long_words(store: Connection) -> set[int]:
    """Contents that hold a word too long for the vocabulary."""
    return {content_id for (content_id,) in store.db.execute("SELECT id FROM contents WHERE long_words")}


def clear(store: Connection) -> None:
    store.write("DELETE FROM vocabulary")
    store.set_meta(_BEHIND, False)
    store.caches.pop("terms", None)
    store.caches.pop("contents added", None)


def tidy(store: Connection) -> None:
    """Sort the new pages in, once they are many enough to slow a look-up."""
    if store.meta(_BEHIND):
        drop_unused(store)
    count, unsorted = store.db.execute("SELECT count(*), total(size) FROM vocabulary WHERE first = ''").fetchone()
    total = size(store)
    if count <= 100 + total / 16_000 and unsorted <= 64_000 + total / 8:
        return
    if total > FEW_BYTES:
        drop_unused(store)  # the postings have them in order
    else:
        _fill(store, sorted(set(_words(store))))


def has_doubled(store: Connection) -> bool:
    """Since it was last known to hold no unused words."""
    if (trimmed := store.meta("vocabulary trimmed")) is None:
        store.set_meta("vocabulary trimmed", trimmed := size(store))
    return bool(size(store) > 2 * trimmed + 64_000)


def drop_unused(store: Connection) -> None:
    _fill(store, _indexed(store))
    store.set_meta("vocabulary trimmed", size(store))


def _indexed(store: Connection, prefix: str = "") -> Iterator[str]:
    """In order."""
    store.db.execute("CREATE VIRTUAL TABLE IF NOT EXISTS temp.indexed USING fts5vocab (main, postings, row)")
    select = "SELECT term FROM temp.indexed WHERE term >= ? AND term < ? AND NOT instr(term, ?)"
    for (term,) in store.db.execute(select, (prefix, prefix + _LAST, CUT_MARK)):
        yield term


def _in_pages(words: Iterable[str]) -> Iterator[list[str]]:
    rest = iter(words)
    while page := list(islice(rest, _PAGE_WORDS)):
        yield page


def _fill(store: Connection, words: Iterable[str]) -> None:
    """`words` are in order."""
    clear(store)
    for page in _in_pages(words):
        _add_page(store, page[0], page[-1], page)


def count_missing(store: Connection, table: str) -> int:
    """How many words of a table's column `term` are not where a look-up would find them."""
    if store.meta(_BEHIND):
        return 0
    store.db.execute("DROP TABLE IF EXISTS temp.listed")
    store.db.execute("CREATE TEMP TABLE listed (term TEXT)")
    for first, last, page in store.db.execute("SELECT first, last, words FROM vocabulary"):
        store.db.executemany("INSERT INTO listed VALUES (?)", [(one,) for one in page.split() if first <= one <= last])
    unlisted = f"SELECT count(*) FROM {table} WHERE term NOT IN listed AND NOT instr(term, ?)"
    return int(store.value(unlisted, CUT_MARK))
