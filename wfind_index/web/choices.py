"""What the site and type filters offer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.api.catalog import Catalog
from wfind_index.web.display import last_name, type_name, where

MOST_SITES = 200  # in the filter; the overview links to all
_LABEL_WIDTH = 32  # characters that the closed filter shows on a phone


class Choice(NamedTuple):
    value: str
    label: str
    documents: int


def site_choices(catalog: Catalog) -> list[Choice]:
    """Each site is followed by its folders."""
    sites = catalog.sites[:MOST_SITES]
    folder_names = Counter(last_name(folder.prefix) for site in sites for folder in site.folders)
    choices: dict[str, Choice] = {}
    for site, label in zip(sites, site_labels([site.prefix for site in sites]), strict=True):
        choices[site.prefix] = Choice(site.prefix, label, site.documents)
        for folder in site.folders:
            name = last_name(folder.prefix)
            owner = f" in {label}" if folder_names[name] > 1 else ""
            choices.setdefault(folder.prefix, Choice(folder.prefix, f"\N{EM SPACE}{name}/{owner}", folder.documents))
    return list(choices.values())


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
