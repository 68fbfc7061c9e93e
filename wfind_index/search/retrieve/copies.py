"""Copies of a page make one hit: its other addresses and versions, its source, and pages that print it with others."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import cache
from typing import NamedTuple

from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.store.content.profiles import EDGE, likeness, title_parts, unnumbered
from wfind_index.store.content.tokens import Words
from wfind_index.store.signals import Entry, Identity
from wfind_index.structure.sections import main_spans, main_text
from wfind_index.text.words import words
from wfind_index.urls.addresses import Address, address_of, recency

_ALIKE = 0.3  # for pages with one address and title, which may be far apart as versions
_UNTITLED_ALIKE = 0.6
_MIRRORED = 1.0

_LOOKED_AT = 16  # hits for which sources and all-in-one pages are sought
_CANDIDATES = 200  # hits among which a source is sought
_SAMPLES, _SAMPLE_WORDS = 10, 5
_IN_SOURCE = 0.4  # the share of a page's phrases that its source has, with markup breaking the rest
_IN_ALL_IN_ONE = 0.8
_ALL_IN_ONE_SIZE = 1.5
_NORMAL_URL = re.compile(r"(?:file://|https?://[a-z][a-z\d.-]*)(?:/(?!\.)[\w.-]*)+", re.ASCII)


class Group(NamedTuple):
    score: float
    entry: Entry
    copies: list[Entry]


def fold_addresses(
    catalog: Catalog, ranked: list[Group], stands_in: Callable[[Entry, Entry], bool] = lambda *_: True
) -> list[Group]:
    """Each group takes the place of its best copy, and shows the preferred one of those that `stands_in` for that."""
    titles = Counter(group.entry.title_key for group in ranked)
    doubles = [group.entry for group in ranked if titles[group.entry.title_key] > 1]
    identities = catalog.identities({entry.content_id for entry in doubles})
    known: dict[Hashable, tuple[Identity, list[Entry]]] = {}
    families: dict[str, list[Entry]] = {}
    for entry in doubles:
        identity = identities[entry.content_id]
        keys = list(_keys(entry, identity))
        alike = (known[key][1] for key, least in keys if key in known and _alike(known[key][0], identity, least))
        family = next(alike, None) or families.setdefault(entry.url, [])
        family.append(entry)
        for key, _ in keys:
            known.setdefault(key, (identity, family))
    groups = []
    for group in ranked:
        if titles[group.entry.title_key] == 1:
            groups.append(group)
        elif group.entry.url in families:
            family = families[group.entry.url]
            shown, *copies = _by_preference(family, identities, stands_in) if len(family) > 1 else family
            groups.append(Group(group.score, shown, copies))
    return groups


def _alike(first: Identity, second: Identity, least: float) -> bool:
    return first.original == second.original or likeness(first.sketch, second.sketch) >= least


def _keys(entry: Entry, identity: Identity) -> Iterator[tuple[Hashable, float]]:
    """Under each, how alike another page with that key must be."""
    if identity.original and entry.words:
        yield identity.original, 0
    address, least = address_of(entry.url), _ALIKE if entry.title_key else _UNTITLED_ALIKE
    yield (entry.title_key, address.page), least
    if canonical := _canonical(entry, identity):
        yield (entry.title_key, address_of(canonical).page), least if _same_name(canonical, address) else _MIRRORED
    if entry.words:
        yield identity.digest, _MIRRORED


def _same_name(url: str, address: Address) -> bool:
    """Some sites give their home page as the canonical address of every page."""
    other = address_of(url)
    return other.name == address.name or other.page.count("/") >= address.page.count("/") > 1


def _canonical(entry: Entry, identity: Identity) -> str:
    if not identity.canonical or _NORMAL_URL.fullmatch(identity.canonical):  # which spares importing the URL parser
        return identity.canonical
    from wfind_index.urls.normalize import resolve

    return resolve(entry.url, identity.canonical) or ""


def _by_preference(
    family: list[Entry], identities: dict[int, Identity], stands_in: Callable[[Entry, Entry], bool]
) -> list[Entry]:
    canonical = {_canonical(entry, identities[entry.content_id]) for entry in family}

    def merit(entry: Entry) -> tuple[object, ...]:
        identity, address = identities[entry.content_id], address_of(entry.url)
        is_page = "html" in identity.type
        is_titled = words(address.name.partition(".")[0]) == words(identity.title.partition("(")[0])  # not an alias
        version = recency(address.version)
        return stands_in(entry, family[0]), entry.url in canonical, version, is_page, is_titled, -len(entry.url)

    return sorted(sorted(family, key=lambda entry: entry.url), key=merit, reverse=True)


def fold_views(catalog: Catalog, groups: list[Group]) -> list[Group]:
    """Each of the best takes in its source, what names it as canonical, and a page that has all of it and more."""
    if len(groups) < 2:
        return groups
    views = _Views(catalog, groups)
    taken: set[int] = set()
    folded = list(groups)
    for place in range(min(len(groups), _LOOKED_AT)):
        if place in taken:
            continue
        for other, same_page in views.of(place, taken):
            taken.add(other)
            page, view = folded[place], folded[other]
            # An all-in-one page may owe its score to another chapter.
            score = max(page.score, view.score) if same_page else page.score
            folded[place] = Group(score, page.entry, [*page.copies, view.entry, *view.copies])
    return in_order([group for place, group in enumerate(folded) if place not in taken]) if taken else groups


def in_order(groups: list[Group]) -> list[Group]:
    """Ties go by URL, so that every page of results cuts the same list."""
    return sorted(groups, key=lambda group: (-group.score, group.entry.url))


class _Views:
    def __init__(self, catalog: Catalog, groups: list[Group]) -> None:
        self._catalog, self._groups = catalog, groups
        self._places = {group.entry.content_id: place for place, group in enumerate(groups)}
        self._near = [group.entry for group in groups[:_CANDIDATES]]
        self._identities = catalog.identities({entry.content_id for entry in self._near})
        self._by_name: dict[str, list[Entry]] = {}
        self._by_canonical: dict[str, list[Entry]] = {}
        for entry in self._near:
            self._by_name.setdefault(address_of(entry.url).name.lower(), []).append(entry)
            if (href := self._identities[entry.content_id].canonical) and not href.endswith(
                entry.url.rpartition("/")[2]
            ):
                self._by_canonical.setdefault(_canonical(entry, self._identities[entry.content_id]), []).append(entry)

    def of(self, place: int, taken: set[int]) -> Iterator[tuple[int, bool]]:
        """The places of the views of a page, and whether each shows that page alone."""
        group = self._groups[place]
        page = group.entry
        samples = cache(lambda: _samples(self._catalog, page))
        for candidates, share in (self._sources(page), _IN_SOURCE), (self._larger(group), _IN_ALL_IN_ONE):
            places = {self._places[one] for one in candidates} - taken - {place}
            if among := {self._groups[other].entry.content_id for other in places}:
                for one in sorted(self._holding(samples(), among, share)):
                    yield self._places[one], share == _IN_SOURCE

    def _is_page(self, entry: Entry) -> bool:
        return "html" in self._identities[entry.content_id].type

    def _sources(self, page: Entry) -> set[int]:
        found = [one for one in self._by_canonical.get(page.url, ()) if address_of(page.url).name]
        if self._is_page(page):
            found += [one for one in self._by_name[address_of(page.url).name.lower()] if not self._is_page(one)]
        return {one.content_id for one in found}

    def _larger(self, group: Group) -> set[int]:
        """Far larger pages that have its heading, unless they match far better."""
        page = group.entry
        heading = _own_heading(self._catalog, page)
        if not heading:
            return set()
        holders = self._catalog.labelled("headings", [(EDGE, *heading, EDGE)]) & self._places.keys()
        others = (self._groups[self._places[one]] for one in holders)
        return {
            other.entry.content_id
            for other in others
            if other.entry.words >= _ALL_IN_ONE_SIZE * page.words and other.score < 2 * group.score
        }

    def _holding(self, samples: list[Words], among: set[int], share: float) -> set[int]:
        misses = dict.fromkeys(among if samples else (), 0)
        for phrase in samples:
            holders = self._catalog.holders_among(phrase, misses)
            misses = {one: count + (one not in holders) for one, count in misses.items()}
            misses = {one: count for one, count in misses.items() if count <= (1 - share) * len(samples) + 1e-9}
        return set(misses)


def _own_heading(catalog: Catalog, page: Entry) -> list[str]:
    """The words of its first heading, or of an early one that its title repeats."""
    document = catalog.document(page)
    if not document.record.readable:
        return []
    main = main_spans(document.details, len(document.text))
    spans = [(start, end) for _, start, end in document.details.headings[:12] if any(a <= start < b for a, b in main)]
    headings = [words(unnumbered(document.text[start:end])) for start, end in spans[:3]]
    title = words(unnumbered(title_parts(document.record.title)[0]))
    return title if title in headings else next(iter(headings), [])


def _samples(catalog: Catalog, page: Entry) -> list[Words]:
    """Phrases from all over its main content, the title aside."""
    document = catalog.document(page)
    text = main_text(document.text, document.details).removeprefix(document.record.title)
    lines = list(dict.fromkeys(line for line in text.split("\n") if line.count(" ") >= 2))
    step = max(len(lines) / _SAMPLES, 1)
    chosen = [words(lines[int((number + 0.5) * step)]) for number in range(min(len(lines), _SAMPLES))]
    phrases = [line[:_SAMPLE_WORDS] for line in chosen]
    if len(lines) < _SAMPLES:
        phrases += [line[-_SAMPLE_WORDS:] for line in chosen]
    return list(dict.fromkeys(tuple(phrase) for phrase in phrases if phrase))
