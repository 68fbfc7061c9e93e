"""The source and the version that a search names: "postgres insert or update", "fastify v4 hooks"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wfind_index.search.request import Request
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.lookup import Lookup
from wfind_index.store import manuals
from wfind_index.store.content.tokens import Words
from wfind_index.store.records.sources import roots_of
from wfind_index.store.signals import Entry
from wfind_index.text.words import words
from wfind_index.urls.addresses import address_of
from wfind_index.urls.files import url_name

# Names of folders and indexes that say what kind of thing is in them, not what it is about.
_GENERIC = frozenset(
    """api app assets book build cache com default deps dev dist doc docs documentation en example examples guide guides
    html index info io js lib man manpages manual manuals net org pages pdf py ref reference share site sites source src
    static test tests text tutorial txt usr www""".split()  # noqa: SIM905
)
_ENDINGS = ("", "js", "ql", "db", "lang")  # postgres stands for postgresql, and nodejs for node
_SHORTEST_STEM = 4
_BEFORE_A_NAME = ("in", "with", "using", "for", "on", "from", "under", "does", "can")
BEFORE_A_NOUN = frozenset(["a", "an", "the", "my", "this", "each", "every", "all", "two"])
_VERSION = re.compile(r"v?(\d{1,4}(?:\.\d+)*)(?:\.x)?")
_IN_PASSING = 0.5  # how surely a name in the midst of a sentence means the source


class _Source(NamedTuple):
    lookup: Lookup
    prefix: str  # empty for a whole index
    name: str
    within: str = ""  # the root of a folder that may be a manual of its own, or only a chapter


class Named:
    """A page counts as having the word that names its source or version, as it has those of its file's name."""

    def __init__(self, catalog: Catalog, request: Request) -> None:
        self.words: set[Words] = set()  # that name either
        self.of_source: dict[int, float] = {}  # by content, how surely its source is meant
        self.of_version: set[int] = set()
        self._catalog, self._version = catalog, ""
        pieces = [piece.strip(",.:;?!()[]").removesuffix("'s") for piece in request.text.lower().split()]
        if len(pieces) < 2 or request.evaluated:
            return
        sources = [(source, _aliases(source.name)) for lookup in catalog.lookups for source in _sources(lookup)]
        for place, piece in enumerate(pieces):
            before = pieces[place - 1] if place else ""
            if version := _VERSION.fullmatch(piece):
                if not piece.isdigit() or before == "version" or tuple(words(before)) in self.words:
                    self._take_version(piece, version[1])
            elif before not in BEFORE_A_NOUN:
                is_plain = place in (0, len(pieces) - 1) or before in _BEFORE_A_NAME
                spellings = _spellings(piece)
                meant = [source for source, aliases in sources if not spellings.isdisjoint(aliases)]
                self._take_sources(piece, meant, 1.0 if is_plain else _IN_PASSING)

    def _take_sources(self, piece: str, sources: list[_Source], sureness: float) -> None:
        found = {
            one + lookup.base
            for lookup, prefix, _, within in sources
            if not within or manuals.stands_alone(lookup.store, prefix, within)
            for one in manuals.contents_under(lookup.store, prefix)
        }
        if found and not found >= self._catalog.everything:
            self.of_source |= dict.fromkeys(found, sureness)
            self._note(piece, found)
        elif found and sureness == 1:  # there is no other source, so it tells nothing
            self.words.add(tuple(words(piece)))

    def _take_version(self, piece: str, number: str) -> None:
        for lookup in self._catalog.lookups:
            store = lookup.store
            own = {one for url, one in manuals.in_folders_like(store, number) if _is(address_of(url).version, number)}
            own.update(
                *(manuals.contents_under(store, one.prefix) for one in roots_of(store) if _is(one.version, number))
            )
            self.of_version |= {one + lookup.base for one in own}
        if self.of_source:  # another product's version 4 is not meant
            self.of_version &= self.of_source.keys()
        if self.of_version:
            self._version = number
            self._note(piece, self.of_version)

    def _note(self, piece: str, contents: set[int]) -> None:
        self.words.add(phrase := tuple(words(piece)))
        for some in {phrase, *((word,) for word in phrase)}:
            self._catalog.count_as_related(some, contents)

    def has_version(self, entry: Entry) -> bool:
        """Two versions of a page may be one content, which only their addresses tell apart."""
        if entry.content_id not in self.of_version:
            return False
        root = self._catalog.root_of(entry)
        return _is(address_of(entry.url).version, self._version) or bool(root and _is(root.version, self._version))


def _is(version: str, number: str) -> bool:
    """4 stands for v4, 4.x and 4.29.1."""
    found = re.search(r"\d+(?:\.\d+)*", version)
    return bool(found and f"{found[0]}.".startswith(f"{number}."))


def _sources(lookup: Lookup) -> Iterator[_Source]:
    store = lookup.store
    yield _Source(lookup, "", store.name.rstrip("/").rpartition("/")[2])
    for root in roots_of(store):
        yield _Source(lookup, root.prefix, root.name)
        if root.kind != "package" and root.prefix.endswith("/"):
            yield from (
                _Source(lookup, one, url_name(one[:-1]), root.prefix) for one in manuals.folders(store, root.prefix)
            )


@lru_cache(maxsize=1024)
def _aliases(name: str) -> set[str]:
    """python3.11-doc is python, and so is docs.python.org. A name of several telling words is typed whole."""
    parts = [part for part in re.findall(r"[^\W\d_]+", name.lower()) if part not in _GENERIC]
    if not parts:
        return set()
    return _spellings("".join(parts)) | _spellings(name.lower()) | (_spellings(parts[-1]) if "." in name else set())


def _spellings(name: str) -> set[str]:
    plain = re.sub(r"[\W_]+", "", name).rstrip("0123456789")
    stems = {plain.removesuffix(ending) for ending in _ENDINGS} | {plain.removeprefix("lib")}
    return {stem for stem in stems if stem == plain or len(stem) >= _SHORTEST_STEM} - {""}
