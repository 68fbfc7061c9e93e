"""Features of single pages, from 0 to 1. Each function takes all the pages that reached its stage."""

import re
from collections import Counter
from collections.abc import Callable
from functools import wraps
from math import log

from wfind_index.search.rank import side_matter
from wfind_index.search.retrieve import definitions
from wfind_index.search.retrieve.matches import Matches
from wfind_index.search.retrieve.named import BEFORE_A_NOUN
from wfind_index.store.content.profiles import title_parts, unnumbered
from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry
from wfind_index.text.folding import flatten
from wfind_index.text.words import words
from wfind_index.urls.addresses import address_of

Feature = Callable[[Matches, list[Entry]], list[float]]

_SATURATION, _LENGTH_EFFECT = 14.0, 0.93  # of BM25; high, since a long page has every common word many times
_MOST_FORMS = 3  # of a word, that are counted
_USUAL_LINKS, _ALL_LINKS = 12, 42  # percent of the text
_PROSE = [1 - min(max(share - _USUAL_LINKS, 0) / (_ALL_LINKS - _USUAL_LINKS), 1) for share in range(101)]
_FEWEST_CITERS = 20


def prose(matches: Matches, entries: list[Entry]) -> list[float]:
    """It is no list of links, such as an index, which has every word and explains none."""
    return [_PROSE[entry.link_share] for entry in entries]


def short_page(matches: Matches, entries: list[Entry]) -> list[float]:
    """Among many passages, one is likelier to match by chance."""
    return [max(1 - log(1 + entry.words / 1000, 1000), 0.0) for entry in entries]


def version(matches: Matches, entries: list[Entry]) -> list[float]:
    """The search names its version."""
    return list(map(float, map(matches.named.has_version, entries)))


def page_words(matches: Matches, entries: list[Entry]) -> list[float]:
    """BM25 of the whole page."""
    catalog, lengths = matches.catalog, {entry.content_id: entry.words for entry in entries}
    scores = dict.fromkeys(lengths, 0.0)
    for concept in matches.concepts:
        counts: Counter[int] = Counter()
        for form, value in list(concept.forms.items())[:_MOST_FORMS]:
            counts.update({one: count * value for one, count in catalog.counts(form, lengths).items()})
        for one, count in counts.items():
            norm = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * lengths[one] / catalog.average_words
            scores[one] += concept.weight * count / (count + _SATURATION * norm)
    return [scores[entry.content_id] for entry in entries]


def guide(matches: Matches, entries: list[Entry]) -> list[float]:
    """It is no changelog, source listing, test or built asset, unless the search asks for one."""
    text = matches.request.text

    def is_aside(entry: Entry) -> bool:
        root = matches.catalog.root_of(entry)
        path = entry.url[root.prefix.rfind("/") if root else 0 :]
        in_package = bool(root and root.kind == "package") and side_matter.is_unasked_in_package(path, text)
        return in_package or side_matter.is_unasked(path, text)

    return [float(not is_aside(entry)) for entry in entries]


def leads(matches: Matches, entries: list[Entry]) -> list[float]:
    """The text begins with its name, as "tar extract one file" does. In "sort a list" the first word is a verb."""
    typed = words(matches.request.text)
    rare = {form[0] for concept in matches.concepts for form in concept.forms if not concept.common}

    def length(name: list[str]) -> int:
        begins = name == typed[: len(name)] and not BEFORE_A_NOUN.intersection(typed[len(name) :][:1])
        return len(name) if begins and not rare.isdisjoint(name) else 0

    named = matches.catalog.named_by(tuple(typed[:1])) if typed else set()
    # The section of a manual page is no part of its name.
    names = (re.sub(r"\.\d\w*$", "", address_of(one.url).name) if one.content_id in named else "" for one in entries)
    lengths = [length(words(name)) if name else 0 for name in names]
    longest = max(lengths, default=0) or 1
    return [one / longest for one in lengths]


def cited(matches: Matches, entries: list[Entry]) -> list[float]:
    """Pages that mention a thing link to the page that explains it."""
    counts = Counter(matches.catalog.citations(entries))
    most = 1 + max(len(entries), _FEWEST_CITERS)
    return [log(1 + counts[entry.url], most) * _PROSE[entry.link_share] ** 2 for entry in entries]


def _of_documents(feature: Callable[[Matches, Document], bool | float]) -> Feature:
    @wraps(feature, ("__name__", "__doc__"))
    def of_each(matches: Matches, entries: list[Entry]) -> list[float]:
        return [float(feature(matches, matches.catalog.document(entry))) for entry in entries]

    return of_each


@_of_documents
def not_code(matches: Matches, document: Document) -> float:
    """It is no program or data."""
    return 1 - side_matter.code_likeness(document)


@_of_documents
def same_spelling(matches: Matches, document: Document) -> bool:
    """Its title, a heading or an id is the text, with the same case and punctuation."""
    text, name = matches.request.text, matches.request.name
    if not text or text in title_parts(document.record.title):
        return bool(text)
    ends = f".{name}", f"-{name}"
    if name and any(anchor == name or anchor.endswith(ends) for anchor, _ in document.details.anchors):
        return True
    first_word = text.partition(" ")[0]
    headings = (document.text[start:end] for _, start, end in document.details.headings)
    labels = (flatten(one).rstrip("¶#§ ") for one in headings if first_word in one or not one.rstrip("¶").isascii())
    return any(text in (label, label[-len(unnumbered(label)) :]) for label in labels)


@_of_documents
def member(matches: Matches, document: Document) -> bool:
    """For Vec::push, its title is Vec and it defines push."""
    name = matches.request.name
    places = definitions.places_of(document, name) if definitions.owner_and_member(name)[0] else []
    return any(place.doubt == definitions.MEMBER for place in places)


LISTED = (prose, short_page, version)  # from its entry alone
COUNTED = (page_words, guide, leads, cited)  # with a look-up
READ = (not_code, same_spelling, member)  # from its text
