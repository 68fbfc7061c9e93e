"""What a hit is called, and where its copies lead."""

import re
from collections.abc import Iterable

from wfind_index.search.present.copies import Group
from wfind_index.search.present.markup import label
from wfind_index.search.present.snippets import Landing, link_at
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.passages import Heading
from wfind_index.search.retrieve.places import anchor_for, in_menu, labels_above
from wfind_index.store.content.copy_keys import version_of
from wfind_index.store.content.profiles import EDGE, title_parts, unnumbered
from wfind_index.store.records.documents import Document
from wfind_index.store.records.sources import root_of
from wfind_index.store.signals import Entry
from wfind_index.text.words import words
from wfind_index.urls.addresses import address_of

_LONGEST_LABEL = 120  # characters
_NAMESAKES = 30  # pages with the same title that are looked at
_COPIES_READ = 20
_KNOWN_BY = 40  # characters, by which a place is known again in a copy


def heading_at(document: Document, at: int) -> str:
    return heading_of(document, labels_above(document, at)) if document.record.readable else ""


def heading_of(document: Document, labels: Iterable[Heading]) -> str:
    """Of a section, from the headings and terms above it, outermost first. Terms in a row share a description."""
    heading, term_end = "", None
    for start, end, is_term in labels:
        if name := _name(document, start, end):
            is_alias = is_term and term_end is not None and not document.text[term_end:start].strip()
            heading += f"{', ' if is_alias else ' > '}{name}" if heading else name
        term_end = end if is_term else None
    return heading


def _name(document: Document, start: int, end: int) -> str:
    text = document.text
    if document.record.type == "text/plain":  # a definition in source code, which begins with its comment
        start = max(start, text.rfind("\n", start, end))
    return label(text, document.record.type, start, min(end, start + 10 * _LONGEST_LABEL))[:_LONGEST_LABEL].strip("# ")


def title_of(catalog: Catalog, entry: Entry) -> str:
    """The page's own heading, where it has no title or one that the other pages of its site have too."""
    document = catalog.document(entry)
    title = document.record.title
    if "html" not in document.record.type or not document.record.readable or not (heading := _own_heading(document)):
        return title
    name, *others = title_parts(title)
    if set(words(heading)) <= set(words(title)) or (others and set(words(name)[:1]) <= set(words(heading))):
        return title
    return heading if not title or _is_shared(catalog, entry, title) else title


def _own_heading(document: Document) -> str:
    """The one after the site's name, or else the first if it stands above all the rest."""
    main = (one for one in document.details.headings if not in_menu(document, one[1]))
    level, start, end = next(main, (0, 0, 0))
    if (name := _name(document, start, end)) == document.record.title:
        return next((_name(document, start, end) for _, start, end in main), "")
    peers = (one for one in document.details.headings if one[0] <= level and one[1] > start)
    return name if all(in_menu(document, one[1]) for one in peers) else ""


def _is_shared(catalog: Catalog, entry: Entry, title: str) -> bool:
    whole = (*(word for part in title_parts(title) for word in (EDGE, *words(part))), EDGE)
    others = catalog.entries(sorted(catalog.labelled("title", [whole]) - {entry.content_id})[:_NAMESAKES])
    name = address_of(entry.url).name
    alike = (one for one in others if one.title_key == entry.title_key and address_of(one.url).name != name)
    return any(catalog.document(one).record.title == title for one in alike)  # a module and its class differ in case


def other_versions(catalog: Catalog, group: Group) -> dict[str, Entry]:
    """By name, the first copy of each version but the hit's own. The folder tells it, or else the source."""

    def version(entry: Entry) -> str:
        document = catalog.document(entry)
        root = root_of(document.store, entry.url)
        return version_of(entry.url, document.record.title) or (root.version if root else "")

    found: dict[str, Entry] = {}
    for entry in (group.entry, *group.copies) if group.copies else ():
        found.setdefault(version(entry), entry)
    return {name: entry for name, entry in found.items() if name and entry != group.entry}


def copy_links(catalog: Catalog, group: Group, place: Landing) -> dict[str, str]:
    """By URL. Beyond the first few, a copy is not read, and is taken to have the same anchor."""
    page, fragment = catalog.document(group.entry), place.link.removeprefix(group.entry.url)
    links = {one.url: one.url + fragment * ("#" not in one.url) for one in group.copies}
    if fragment:
        links |= {one.url: _link_in(catalog.document(one), page, place) for one in group.copies[:_COPIES_READ]}
    return links


def _link_in(copy: Document, page: Document, place: Landing) -> str:
    """To the same section. Another version or form may give it another anchor, so its heading is what is sought."""
    if not copy.record.readable:
        return copy.url
    if copy.text == page.text:
        return link_at(copy, place.offset, anchor_for(copy, place.offset))
    innermost, *outer = [_name(page, one.start, one.end) for one in reversed(labels_above(page, place.offset))] or [""]
    starts = _starts_of(copy, innermost)
    found = copy.text.find(page.text[place.offset : place.offset + _KNOWN_BY], min(starts, default=0))
    if not starts:
        at = next((offset for name, offset in copy.details.anchors if name == place.anchor), found)
    elif found >= 0:  # "Examples" recurs
        at = max(start for start in starts if start <= found)
    else:
        parent = min(_starts_of(copy, outer[0]), default=0) if outer and starts[1:] else 0
        at = next((start for start in starts if start >= parent), starts[0])
    return link_at(copy, at, anchor_for(copy, at)) if at >= 0 else copy.url


def _starts_of(document: Document, name: str) -> list[int]:
    """Of the headings and terms with that name."""
    if not (wanted := words(unnumbered(name))):
        return []
    text, details, longest = document.text, document.details, max(re.findall(r"[^\W_]+", name), key=len, default="")
    labels = (*details.headings, *details.definitions)
    likely = {(one[1], one[2]) for one in labels if text.find(longest, one[1], one[2]) >= 0}
    return sorted(start for start, end in likely if words(unnumbered(_name(document, start, end))) == wanted)
