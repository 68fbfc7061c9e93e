"""The changes of links that a comparison of two texts does not show."""

from collections import defaultdict
from itertools import filterfalse, zip_longest
from typing import NamedTuple

from wfind_index.store.history.versions import seen_links
from wfind_index.store.records.documents import Document
from wfind_index.urls.normalize import fragment, resolve_all


class LinkChange(NamedTuple):
    text: str  # of a picture, its alt text
    before: str | None  # the URL that it led to; None if it is new
    after: str | None


def link_changes(before: Document, after: Document) -> list[LinkChange]:
    """Each link that leads elsewhere now. If the text is the same, also those that came or went."""
    old, new = _targets_by_text(before), _targets_by_text(after)
    found = [
        LinkChange(text, *pair)
        for text in new | old
        for pair in zip_longest(_without(old[text], new[text]), _without(new[text], old[text]))
    ]
    return found if before.text == after.text else [change for change in found if change.before and change.after]


def _targets_by_text(document: Document) -> dict[str, list[str]]:
    links = seen_links(document)
    pages = resolve_all(document.url, document.details.base, [href for _, href in links], document.record.charset)
    targets = defaultdict(list)
    for (text, href), page in zip(links, pages, strict=True):
        targets[text].append(f"{page}#{fragment(href)}".removesuffix("#") if page else href)
    return targets


def _without(some: list[str], others: list[str]) -> list[str]:
    return list(filterfalse(set(others).__contains__, some))
