"""The sources of an index by name: listing them, and keeping to some."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.errors import UsageError
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.prefixes import settled
from wfind_index.store.records.sources import Root, Roots
from wfind_index.urls.normalize import host
from wfind_index.urls.prefixes import holds, stem

_MOST_NAMED = 30  # in an error


class NamedSource(NamedTuple):
    name: str
    version: str  # or empty
    kind: str  # site, folder, feed or package
    documents: int
    prefixes: list[str]  # of its documents' URLs
    index: str = ""  # type: ignore[assignment]

    @property
    def label(self) -> str:
        """What -source takes for it alone."""
        return _label(self.name, self.version)


def listed(store: Store, only: Sequence[Root] = ()) -> list[NamedSource]:
    """By name. A document counts for the deepest source that holds it."""
    roots = Roots(store)
    counts = dict.fromkeys(roots, 0)
    for row in documents.listed(store, None, [root.prefix for root in only]):
        if root := roots.of(row.url):
            counts[root] += 1
    groups: dict[tuple[str, str], list[Root]] = {}
    for root in sorted(set(roots).intersection(only or roots)):
        groups.setdefault((root.name, root.version), []).append(root)
    return [
        NamedSource(*key, own[0].kind, sum(map(counts.__getitem__, own)), [root.prefix for root in own], store.name)
        for key, own in sorted(groups.items(), key=lambda group: (group[0][0].casefold(), group[0]))
    ]


def described(stores: Sequence[Store], names: Sequence[str]) -> list[NamedSource]:
    wanted = roots_named(stores, names)
    return [source for store in stores for source in listed(store, wanted)]


def roots_named(stores: Sequence[Store], names: Sequence[str]) -> list[Root]:
    """Each name is NAME or NAME@VERSION, in any letter case, or a site's host. NAME@ is the one without a version."""
    roots = [root for store in stores for root in Roots(store)]
    chosen = []
    for name in names:
        found = [root for root in roots if _plain(name) in (_plain(root.name), _plain(f"{root.name}@{root.version}"))]
        found = found or [root for root in roots if _is_called(root, name)]
        if not found:
            labels = sorted({_label(root.name, root.version) for root in roots}, key=str.casefold)
            known = ", ".join(labels[:_MOST_NAMED] + ["..."] * (len(labels) > _MOST_NAMED))
            raise UsageError(f"no source is named '{name}'" + (f"; there are: {known}" if known else ""))
        chosen += found
    return chosen


def narrowed(stores: Sequence[Store], prefixes: Sequence[str], names: Sequence[str]) -> list[str]:
    """The prefixes of what lies both in one of these sources and under one of these prefixes, if there are any."""
    wanted, own = settled(stores, prefixes), [root.prefix for root in roots_named(stores, names)]
    both = [one for one in own if holds(wanted, one)] + [one for one in wanted if holds(own, stem(one))]
    if not both:
        raise UsageError(f"nothing of {', '.join(names)} lies under that prefix")
    return list(dict.fromkeys(both))


def _is_called(root: Root, typed: str) -> bool:
    name, wanted = _plain(root.name), _plain(typed)
    if root.version and wanted.startswith((f"{name}@", f"{name}-", f"{name} ")):
        return f"{_plain(root.version).removeprefix('v')}-".startswith(wanted[len(name) + 1 :].removeprefix("v") + "-")
    return root.kind == "site" and typed.lower().removeprefix("www.") == host(root.prefix).removeprefix("www.")


def _plain(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name.strip().casefold())


def _label(name: str, version: str) -> str:
    return f"{name}@{version}" if version else name
