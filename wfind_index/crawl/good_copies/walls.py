"""A wall is one page that a site gives in place of many: a maintenance notice, a bot check, a parked domain."""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from wfind_index.store.database import Store
from wfind_index.urls.normalize import origin

MOST_VARYING = 12  # words, such as a request's id, in which two copies of one wall may differ
_KEPT_WALLS = 4  # for each site

# The time changes too slowly to be found out by asking twice.
_TIME = re.compile(r"\d:\d\d|\b1\d{9}(?:\d{3})?\b")
_DIGIT = re.compile(r"\d")
# JSON, addresses and Chinese or Japanese set an id off with these, and not with spaces.
_AROUND_AN_ID = re.compile(r"""(["',?&<>{}\[\]()\x80-\U0010ffff]+)""")
_ECHO = "\0"

Words = Sequence[str]


class Wall(NamedTuple):
    """Checksums of its words, with None for each that varies."""

    words: list[int | None]

    @classmethod
    def of(cls, words: Words, varying: Sequence[bool] | None) -> "Wall":
        return cls([None if varying and varying[place] else _checksum(word) for place, word in enumerate(words)])

    def matches(self, words: Words) -> bool:
        return len(words) == len(self.words) and all(
            own is None or own == _checksum(word) for own, word in zip(self.words, words, strict=True)
        )


def comparable(url: str, new: Words, old: Words) -> list[str]:
    """The new words, with a blank for the time and for the page's own address, unless the old copy had them too."""
    site, known = origin(url), {*old, *pieces(old)}
    path = url[url.index("/", url.index("//") + 2) :]
    echoes = re.compile("|".join(re.escape(one) for one in (site, path, unquote(path)) if one != "/"))

    def varies(piece: str) -> bool:
        return piece not in known and bool(_TIME.search(piece) or piece == path or _ECHO in piece)

    marked = [word if word in known else echoes.sub(_ECHO, word) for word in new]
    return ["" if varies(piece) else piece for piece in pieces(marked)]


def pieces(words: Words) -> list[str]:
    """The words, cut so that an id or a time stands alone."""
    return [piece for word in words for piece in _AROUND_AN_ID.split(word) if piece]


def is_alike(one: Words, other: Words) -> bool:
    if len(one) != len(other):
        return False
    return sum(map(str.__ne__, one, other)) <= min(MOST_VARYING, len(one) // 2)


def differs_only_in_numbers(one: Words, other: Words) -> bool:
    one, other = pieces(one), pieces(other)
    return len(one) == len(other) and all(
        a == b or (_DIGIT.search(a) and _DIGIT.search(b)) for a, b in zip(one, other, strict=True)
    )


def known_walls(store: Store, site: str) -> list[Wall]:
    return [Wall(words) for words in json.loads(store.meta(f"walls {site}") or "[]")]


def remember_wall(store: Store, site: str, wall: Wall) -> None:
    """A later run may meet too few pages to know it: a resumed crawl, or a search of one URL."""
    walls = [wall, *known_walls(store, site)][:_KEPT_WALLS]
    store.set_meta(f"walls {site}", json.dumps([one.words for one in walls]))


def _checksum(word: str) -> int:
    return crc32(word.encode())
