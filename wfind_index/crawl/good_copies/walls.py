"""A wall is one page that a site gives in place of many: a maintenance notice, a bot check, a parked domain."""

import json
import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit
from zlib import crc32

from wfind_index.crawl.good_copies.pages import Page
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.database import Store
from wfind_index.store.history.survival import tally
from wfind_index.structure.sections import main_text
from wfind_index.text.words import words

MOST_VARYING = 12  # words, besides numbers and ids, in which two copies of one wall may differ
_FEWEST_WORDS = 4  # of a text from which anything is left out, unless the old one was far longer
_KEPT_WALLS = 4  # for each site
_ID_IN_QUERY = re.compile(r"(?<=[?&=])(?:[\w.~%-]{16,}|\w*\d\w*$)")

Print = frozenset[int]  # checksums of words


def print_of(old: Page, new: Page, furniture: Iterable[str]) -> Print:
    """What the new copy says, less what a wall varies: numbers, ids, and the address and title of the old page."""
    if not new.facts.readable:
        return frozenset([crc32(new.data)])
    path = unquote(old.url[old.url.index("/", old.url.index("//") + 2) :])
    text = unquote(unquote(main_text(new.text, new.details)))
    for echo in (path, title_parts(old.facts.title)[0]):
        text = text.replace(echo, " ") if len(echo) > 1 else text
    said = set(tally(words(text))) - {"0"}
    if len(said) < _FEWEST_WORDS and len(old.words) < 3 * _FEWEST_WORDS:
        said = set(new.words)
    # Pages that say only "Redirecting" are not alike if they lead to different places.
    place = " ".join(_ID_IN_QUERY.sub("", url) for url in new.onward)
    return frozenset(crc32(f"{word} {place}".encode()) for word in said.difference(furniture) or [""])


def is_alike(one: Print, other: Print) -> bool:
    shared = len(one & other)
    return max(len(one), len(other)) - shared <= min(MOST_VARYING, shared // 5)


def name_of(page: Page) -> tuple[str, ...]:
    """The same for the editions of one page, such as /stable/install.html and /3.1/install.html."""
    address = urlsplit(page.url)
    file_name = re.sub(r"/(?:index\.\w+)?$", "", address.path).rpartition("/")[2]
    return file_name, address.query, address.fragment, *tally(words(title_parts(page.facts.title)[0]))


def known_walls(store: Store, site: str) -> list[Print]:
    return list(map(frozenset, json.loads(store.meta(f"walls {site}") or "[]")))


def remember_wall(store: Store, site: str, wall: Print) -> None:
    """A later run may meet too few pages to know it: a resumed crawl, or a search of one URL."""
    store.set_meta(f"walls {site}", json.dumps(list(map(list, [wall, *known_walls(store, site)][:_KEPT_WALLS]))))
