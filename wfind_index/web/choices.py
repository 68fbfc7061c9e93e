"""What the source, folder and type filters offer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.api.catalog import Catalog, Folder
from wfind_index.web.display import last_name, type_name, where

MOST_CHOICES = 1000  # in a filter; the overview links to all
_LABEL_WIDTH = 32  # characters that the closed filter shows on a phone


class Choice(NamedTuple):
    value: str
    label: str
    documents: int


def source_choices(catalog: Catalog) -> list[Choice]:
    """By name. A value has the version only where it must, so that a bookmark outlasts an upgrade."""
    documents: Counter[tuple[str, str]] = Counter()
    for source in sorted(catalog.sources, key=lambda source: source.name.casefold()):
        documents[source.name, source.version] += source.documents
    versions = Counter(name.casefold() for name, _ in documents)
    return [
        Choice(f"{name}@{version}" if versions[name.casefold()] > 1 else name, f"{name} {version}".strip(), count)
        for (name, version), count in documents.items()
        if count
    ][:MOST_CHOICES]


def folder_choices(catalog: Catalog, chosen: Sequence[str]) -> list[Choice]:
    """The folders of the chosen sources. With none chosen, those of an only source, and the sites that have no name."""
    sources = [one for one in catalog.sources if one.name in chosen or f"{one.name}@{one.version}" in chosen]
    if not chosen and len(catalog.sources) == 1:
        sources = list(catalog.sources)
    roots = [catalog.roots[prefix] for one in sources for prefix in one.prefixes if prefix in catalog.roots]
    sites = () if chosen else catalog.unnamed
    folders = {folder.prefix: folder for root in (*roots, *sites) for folder in root.folders}
    names = Counter(map(last_name, folders))
    inner = [
        Choice(prefix, f"{last_name(prefix) if names[last_name(prefix)] == 1 else label}/", folder.documents)
        for (prefix, folder), label in zip(folders.items(), site_labels(list(folders)), strict=True)
    ]
    return [*site_choices(sites), *inner][:MOST_CHOICES]


def site_choices(sites: Sequence[Folder]) -> list[Choice]:
    labels = site_labels([site.prefix for site in sites])
    return [Choice(site.prefix, label, site.documents) for site, label in zip(sites, labels, strict=True)]


def type_choices(catalog: Catalog) -> list[Choice]:
    return [Choice(mime, type_name(mime), count) for mime, count in catalog.types.items()]


def site_labels(prefixes: Sequence[str]) -> list[str]:
    """Short names that keep each segment at which a site parts from another."""
    paths = [tuple(where(prefix).rstrip("/").split("/")) for prefix in prefixes]
    beginnings = {path[: length + 1] for path in paths for length in range(len(path))}
    branches = Counter(beginning[:-1] for beginning in beginnings)
    labels = [_shortened(path, {at for at in range(len(path)) if branches[path[:at]] > 1}) or "/" for path in paths]
    uses = Counter(labels)  # two may still be alike, as when only their schemes differ
    return [label if uses[label] == 1 else prefix.rstrip("/") for label, prefix in zip(labels, prefixes, strict=True)]


def _shortened(segments: Sequence[str], telling: set[int]) -> str:
    """The telling segments and the last stay. The host and those nearest the end stay if there is room."""

    def label(kept: set[int]) -> str:
        shown = (at for at in range(len(segments)) if at in kept or at + 1 in kept)
        return "/".join(segments[at] if at in kept else "…" for at in shown)

    kept = telling | {len(segments) - 1}
    if len(label(kept | {0})) <= _LABEL_WIDTH:
        kept.add(0)
    for at in reversed(range(len(segments))):
        if len(label(kept | {at})) > _LABEL_WIDTH:
            break
        kept.add(at)
    return label(kept)
