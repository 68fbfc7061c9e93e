"""Copies of a page make one hit: its mirrors, its other addresses and its other versions. See also `views`."""

from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain
from typing import NamedTuple

from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.store.content.copy_keys import Keys, canonical_of, keys_of
from wfind_index.store.content.profiles import likeness
from wfind_index.store.signals import Entry, Identity
from wfind_index.text.words import words
from wfind_index.urls.addresses import address_of, recency

_COMPARED = 200  # hits at least; further down, until a page of results reaches them, the keys alone decide
_ALIKE = 0.3  # for pages with one address and title, which may be far apart as versions
_ALIKE_WITHOUT_TITLE = 0.6
_MOST_RIVALS = 8  # unlike pages with the same key, with which one more is compared

# Of a copy and the best-ranked one: whether it may stand in for that, or a number for how well, such as 2 for the
# version that was asked for. The highest is shown.
StandsIn = Callable[[Entry, Entry], float]


class Group(NamedTuple):
    score: float
    entry: Entry
    copies: list[Entry]


def in_order(groups: list[Group]) -> list[Group]:
    """Ties go by URL, so that every page of results cuts the same list."""
    return sorted(groups, key=lambda group: (-group.score, group.entry.url))


def fold_addresses(
    catalog: Catalog, ranked: list[Group], stands_in: StandsIn = lambda *_: True, depth: int = 0
) -> list[Group]:
    """Each group takes the place of its best copy, and shows the preferred one. The first `depth` are final."""
    keys = _shared_keys(catalog, [group.entry for group in ranked])
    bundles = _bundles([group.entry for group in ranked if group.entry.url in keys], keys) if keys else {}
    leaders = [group.entry.url for group in ranked if group.entry.url in bundles or group.entry.url not in keys]
    compared = [bundles.pop(url) for url in leaders[: max(depth, _COMPARED)] if url in bundles]
    identities = catalog.identities({entry.content_id for bundle in compared for entry in bundle})
    for family in chain.from_iterable(_families(bundle, identities) for bundle in compared):
        bundles[family[0].url] = _by_preference(family, identities, stands_in) if family[1:] else family
    return [
        Group(group.score, shown[0], shown[1:]) if shown else group
        for group in ranked
        if (shown := bundles.get(group.entry.url)) or group.entry.url not in keys
    ]


def _shared_keys(catalog: Catalog, entries: list[Entry]) -> dict[str, Keys]:
    """By URL, of those that have a key in common with another."""
    rows: list[tuple[str, tuple[int, ...]]] = []
    for lookup in catalog.lookups:
        own = entries if len(catalog.lookups) == 1 else [one for one in entries if catalog.lookup_of(one) is lookup]
        urls = {one.url_id: one.url for one in own}
        rows += [(urls[row[0]], row[1:]) for row in keys_of(lookup.store, urls)]
    counts = Counter(chain.from_iterable(keys for _, keys in rows))
    shared = {key for key, count in counts.items() if count > 1 and key}
    return {url: Keys(*keys) for url, keys in rows if not shared.isdisjoint(keys)}


def _bundles(entries: Iterable[Entry], keys: dict[str, Keys]) -> dict[str, list[Entry]]:
    """Under the URL of its first, each lot that keys tie together, in the order given."""
    leaders: dict[int, int] = {}

    def leader(key: int) -> int:
        while (above := leaders.setdefault(key, key)) != key:
            leaders[key], key = leaders[above], above
        return key

    for own in keys.values():
        for key in filter(None, (own.text, own.canonical)):
            leaders[leader(key)] = leader(own.page)
    bundles: dict[int, list[Entry]] = {}
    for entry in entries:
        bundles.setdefault(leader(keys[entry.url].page), []).append(entry)
    return {bundle[0].url: bundle for bundle in bundles.values()}


def _families(bundle: list[Entry], identities: dict[int, Identity]) -> list[list[Entry]]:
    """The bundle, split where its pages are not alike after all."""
    families: list[list[Entry]] = []

    def is_alike(one: Entry, other: Entry) -> bool:
        least = _ALIKE if one.title_key == other.title_key != 0 else _ALIKE_WITHOUT_TITLE
        ours, theirs = identities[one.content_id].sketch, identities[other.content_id].sketch
        return one.content_id == other.content_id or likeness(ours, theirs) >= least

    for entry in bundle:
        if family := next((one for one in families[-_MOST_RIVALS:] if is_alike(one[0], entry)), None):
            family.append(entry)
        else:
            families.append([entry])
    return families


def _by_preference(family: list[Entry], identities: dict[int, Identity], stands_in: StandsIn) -> list[Entry]:
    canonical = {canonical_of(entry.url, identities[entry.content_id].canonical) for entry in family}

    def merit(entry: Entry) -> tuple[object, ...]:
        identity, address = identities[entry.content_id], address_of(entry.url)
        is_titled = words(address.name.partition(".")[0]) == words(identity.title.partition("(")[0])  # not an alias
        return (
            stands_in(entry, family[0]),
            entry.url in canonical,
            recency(address.version),
            "html" in identity.type,
            is_titled,
            -len(entry.url),
        )

    return sorted(sorted(family, key=lambda entry: entry.url), key=merit, reverse=True)
