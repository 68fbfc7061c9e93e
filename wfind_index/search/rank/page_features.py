"""Features of single pages, from 0 to 1. Each function takes the pages that reached its stage."""

import re
from collections import Counter
from collections.abc import Callable
from math import log

from wfind_index.search.retrieve import definitions
from wfind_index.search.retrieve.matches import Matches
from wfind_index.store.content.profiles import title_parts, unnumbered
from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry
from wfind_index.text.folding import flatten
from wfind_index.text.words import words
from wfind_index.urls.addresses import address_of

Feature = Callable[[Matches, list[Entry]], list[float]]

_SATURATION, _LENGTH_EFFECT = 3.0, 0.8  # of BM25
_MOST_FORMS = 3
_USUAL_LINKS, _ALL_LINKS = 12, 42  # percent of the text
_USUAL_MARKS, _ALL_CODE = 0.02, 0.045  # the share of braces and the like in a manual, and in source code
_SAMPLE = 6000  # bytes
_LONGEST_LINE = 3000
_SIDE_ADDRESS = re.compile(
    r"/(?:change-?_?logs?|changes|release(?:s|log|[-_]?notes)|relnotes|whats-?_?new|news|history|tests?|__tests__"
    r"|testdata|fixtures|conftest|_modules|_sources|dist|assets|_static|vendor)(?:[/.]|$)"
    r"|/release-\d|/test_[^/]*$|[._-](?:test|spec|min|bundle)\.\w+$|_source\.html$|\.(?:rs|[ch]|cpp|py|java)\.html$"
)


def prose(matches: Matches, entries: list[Entry]) -> list[float]:
    """It is no list of links, such as an index, which has every word and explains none."""
    return [_PROSE[entry.link_share] for entry in entries]


_PROSE = [1 - min(max(share - _USUAL_LINKS, 0) / (_ALL_LINKS - _USUAL_LINKS), 1) for share in range(101)]


def short_page(matches: Matches, entries: list[Entry]) -> list[float]:
    """Among many passages, one is likelier to match by chance."""
    return [max(1 - log(1 + entry.words / 1000) / 7, 0.0) for entry in entries]


def version(matches: Matches, entries: list[Entry]) -> list[float]:
    """The search names its version."""
    return [float(matches.named.has_version(entry)) for entry in entries]


def _pw(matches, entries, k, b):
    catalog, lengths = matches.catalog, {entry.content_id: entry.words for entry in entries}
    scores = dict.fromkeys(lengths, 0.0)
    memo = matches.__dict__.setdefault("memo", {})
    for n, concept in enumerate(matches.concepts):
        if n not in memo:
            memo[n] = counts = Counter()
            for form, value in list(concept.forms.items())[:_MOST_FORMS]:
                counts.update({one: count * (0.5 + value / 2) for one, count in catalog.counts(form, lengths).items()})
        for one, count in memo[n].items():
            norm = 1 - b + b * lengths[one] / catalog.average_words
            scores[one] += concept.weight * count / (count + k * norm)
    return [scores[entry.content_id] for entry in entries]


def page_words(m, e):
    return _pw(m, e, 8, 0.9)


def pw_a(m, e):
    return _pw(m, e, 2, 0.3)


def pw_b(m, e):
    return _pw(m, e, 20, 0.95)


def pw_c(m, e):
    return _pw(m, e, 12, 0.6)


def guide(matches: Matches, entries: list[Entry]) -> list[float]:
    """It is no changelog, source listing, test or built asset, unless the search asks for one."""
    asked = {word[:4] for word in words(matches.request.text)}

    def is_side_matter(entry: Entry) -> bool:
        root = matches.catalog.root_of(entry)
        found = _SIDE_ADDRESS.search(entry.url.lower(), root.prefix.rfind("/") if root else 0)
        return bool(found) and not asked.intersection(word[:4] for word in words(found[0]) if found)

    return [float(not is_side_matter(entry)) for entry in entries]


def _share(matches: Matches, label: str) -> tuple[float, float]:
    found = words(unnumbered(label))
    wanted = {word for concept in matches.concepts for form in concept.forms for word in form}
    found = [word for word in found if not word.isdigit() or word in wanted]
    covered = sum(concept.weight * concept.value_among(found) for concept in matches.concepts)
    return covered, (sum(word in wanted for word in found) / len(found) if found else 0.0)


def file_named(matches: Matches, entries: list[Entry]) -> list[float]:
    """The search has all of its file's name."""
    return [_share(matches, address_of(entry.url).name)[1] ** 2 for entry in entries]


def file_share(matches: Matches, entries: list[Entry]) -> list[float]:
    return [a * b for a, b in (_share(matches, address_of(entry.url).name) for entry in entries)]


def leads(matches: Matches, entries: list[Entry]) -> list[float]:
    """The text begins with the page's name, as "tar extract one file" does."""
    typed = words(matches.request.text)
    names = [words(re.sub(r"\.\d\w*$", "", address_of(entry.url).name)) for entry in entries]
    rarity = {form: concept.common for concept in matches.concepts for form in concept.forms}
    fits = [
        len(name) if name == typed[: len(name)] and not all(rarity.get((w,), True) for w in name) else 0
        for name in names
    ]
    longest = max(fits, default=0) or 1
    return [fit / longest for fit in fits]


def cited(matches: Matches, entries: list[Entry]) -> list[float]:
    """Pages that mention a thing link to the page that explains it."""
    counts = Counter(matches.catalog.citations(entries[:100], entries))
    most = log(1 + max(len(entries[:100]), 20))
    return [log(1 + counts[entry.url]) / most * _PROSE[entry.link_share] ** 2 for entry in entries]


def _of_documents(feature: Callable[[Matches, Document], float]) -> Feature:
    def of_each(matches: Matches, entries: list[Entry]) -> list[float]:
        return [feature(matches, matches.catalog.document(entry)) for entry in entries]

    of_each.__name__, of_each.__doc__ = feature.__name__, feature.__doc__
    return of_each


@_of_documents
def title_share(matches: Matches, document: Document) -> float:
    """Its title has the words, and little else."""
    return max(a * b for a, b in (_share(matches, part) for part in title_parts(document.record.title)[:2]))


@_of_documents
def title_named(matches: Matches, document: Document) -> float:
    return _share(matches, title_parts(document.record.title)[0])[1] ** 2


@_of_documents
def not_code(matches: Matches, document: Document) -> float:
    """It is no program or data. A page with sections is a manual, however many examples it has."""
    if len(document.details.headings) > 1:
        return 1.0
    middle = max(len(document.encoded) - _SAMPLE, 0) // 2
    sample = document.encoded[middle : middle + _SAMPLE]
    marks = 1 - len(sample.translate(None, b"{};=_\\")) / max(len(sample), 1)
    if len(sample) > _LONGEST_LINE and b"\n" not in sample and marks > 0:
        return 0.0
    return 1 - min(max(marks - _USUAL_MARKS, 0) / (_ALL_CODE - _USUAL_MARKS), 1)


@_of_documents
def same_spelling(matches: Matches, document: Document) -> float:
    """Its title, a heading or an id is the text with the same case and punctuation."""
    text, name = matches.request.text, matches.request.name
    if not text or text in title_parts(document.record.title):
        return float(bool(text))
    ends = f".{name}", f"-{name}"
    if name and any(anchor == name or anchor.endswith(ends) for anchor, _ in document.details.anchors):
        return 1.0
    first_word = text.partition(" ")[0]
    headings = (document.text[start:end] for _, start, end in document.details.headings)
    labels = (flatten(one).rstrip("¶#§ ") for one in headings if first_word in one or not one.isascii())
    return float(any(text in (label, label[-len(unnumbered(label)) :]) for label in labels))


@_of_documents
def member(matches: Matches, document: Document) -> float:
    """For Vec::push, its title is Vec and it defines push."""
    name = matches.request.name
    return float(bool(name) and any(one.doubt == definitions.MEMBER for one in definitions.places_of(document, name)))


def names(matches: Matches, entries: list[Entry]) -> list[float]:
    """It has the pieces of the text that have punctuation, exactly."""
    needles, among = matches.request.names, {entry.content_id for entry in entries}
    counts = [matches.catalog.occurrences(needle, among) for needle in needles]
    return [sum(1 - 2 / (some.get(one.content_id, 0) + 2) for some in counts) / (len(counts) or 1) for one in entries]


LISTED = (prose, short_page, version)
COUNTED = (page_words, pw_a, pw_b, pw_c, guide, file_named, file_share, leads, cited, names)
READ = (title_share, title_named, not_code, same_spelling, member)
