"""Putting matches in order: every one by the index, then the best few by a closer look."""

from collections import Counter
from heapq import nlargest
from itertools import chain
from math import log
from operator import itemgetter
from typing import NamedTuple

from wfind_index.query.search.lookup import Lookup
from wfind_index.query.search.request import Request
from wfind_index.query.search.scoring import Concept, Scorer, concepts_of
from wfind_index.query.search.snippets import definition
from wfind_index.store import signals
from wfind_index.store.documents import Document
from wfind_index.store.profiles import likeness, title_parts, unnumbered
from wfind_index.store.signals import Entry
from wfind_index.text.folding import flatten
from wfind_index.text.words import words
from wfind_index.urls.files import url_name

EXACT = 10.0  # more than all the rest together
LIST_PENALTY = 0.6  # for a page that is nothing but links
TITLE_SHARE = 0.5
FILE_NAME = 0.3
SPELLED_ALIKE = 0.3
DEFINED = 0.4
CITED = 0.5
COPY_FACTOR = 0.3

_LIST_SHARE = 50  # an index that has the exact text only points to the page that is wanted, unless it is its title
_LOOKED_AT = 24  # the same for every page of results, so that paging is consistent
_CITERS = 100
_COPY_LIKENESS = 0.5
_MOST_READ = 200_000  # words; a page larger than this is not read


class Ranking(NamedTuple):
    order: list[tuple[float, int]]  # score and URL id, best first
    concepts: list[Concept]


def rank(lookup: Lookup, request: Request, entries: list[Entry]) -> Ranking:
    if not entries:
        return Ranking([], [])
    concepts = concepts_of(lookup, request.sought)
    scorer = Scorer(lookup, request, concepts, {entry.content_id for entry in entries})
    texts, labels = scorer.text_scores, scorer.label_scores
    exact = lookup.occurrences(request.exact).keys() | scorer.members if request.exact else set()
    scores = {
        url_id: texts[content_id] * _PROSE[share] + labels.get(content_id, 0.0) for url_id, content_id, share in entries
    }
    firsts = {
        url_id: EXACT
        for url_id, content_id, share in entries
        if content_id in exact and (share < _LIST_SHARE or content_id in scorer.titled)
    }

    def total(entry: Entry) -> float:
        return scores[entry.url_id] + firsts.get(entry.url_id, 0.0)

    leaders = nlargest(_CITERS, entries, key=total)
    best = {entry: signals.document(lookup.store, entry.url_id) for entry in leaders[:_LOOKED_AT]}
    cited = _citations(lookup, leaders)
    for entry, document in best.items():
        text_score = texts[entry.content_id] * _PROSE[entry.link_share]
        scores[entry.url_id] += _naming(document, request, concepts, entry.content_id in labels)
        scores[entry.url_id] -= text_score * _in_navigation(document, concepts)
        scores[entry.url_id] *= 1 + CITED * cited.get(entry.url_id, 0.0)
    for entry in _copies(lookup, {entry: best[entry] for entry in sorted(best, key=total, reverse=True)}):
        scores[entry.url_id] *= COPY_FACTOR
    for url_id in firsts:
        scores[url_id] += EXACT
    return Ranking(sorted(zip(scores.values(), scores, strict=True), key=itemgetter(0), reverse=True), concepts)


# Lists of links, such as indexes, tables of contents and cross-references, have every word and explain none.
_PROSE = [1 - LIST_PENALTY * min(max(share - 12, 0) / 30, 1) for share in range(101)]


def _naming(document: Document, request: Request, concepts: list[Concept], labelled: bool) -> float:
    """How well the title, the file's name, a heading or an id is a name for what was asked."""
    wanted = {word for concept in concepts for form in concept.forms for word in form}

    def share(label: str) -> float:
        found = words(unnumbered(label))
        covered = sum(concept.weight for concept in concepts if any(form[0] in found for form in concept.forms))
        return covered * sum(word in wanted for word in found) / len(found) if found else 0.0

    parts = title_parts(document.record.title)
    score = TITLE_SHARE * max(map(share, parts[:2]))
    score += FILE_NAME * share(url_name(document.url).rsplit(".", 1)[0]) ** 2
    if labelled and (request.text in parts or _has_label(document, request)):
        score += SPELLED_ALIKE
    if request.name and document.record.words < _MOST_READ and definition(document.text, request.name) >= 0:
        score += DEFINED
    return score


def _has_label(document: Document, request: Request) -> bool:
    """With the same case and punctuation."""
    text = request.text
    if name := request.name:
        ends = f".{name}", f"-{name}"
        if any(anchor == name or anchor.endswith(ends) for anchor, _ in document.details.anchors):
            return True
    first_word = text.partition(" ")[0]
    for _, start, end in document.details.headings:
        heading = document.text[start:end]
        if first_word in heading or not heading.isascii():
            heading = flatten(heading).rstrip("¶#§ ")
            if text in (heading, heading[-len(unnumbered(heading)) :]):
                return True
    return False


def _in_navigation(document: Document, concepts: list[Concept]) -> float:
    """The share of the search that the page has only in its menus."""
    if document.record.words > _MOST_READ or not document.record.title or not document.details.navigation:
        return 0.0
    text, pieces, done = document.text, [], 0
    for start, end in sorted(document.details.navigation):
        pieces.append(text[done:start])
        done = max(done, end)
    menus = " ".join(text[start:end] for start, end in document.details.navigation).lower()
    lost = 0.0
    for concept in concepts:
        spellings = [max(form, key=len).rstrip("*") for form in concept.forms]
        if any(spelling in menus for spelling in spellings):
            body = (*pieces, text[done:])
            # Putting a long text in lower case takes time, and is seldom needed to find a word in it.
            elsewhere = any(one in piece for piece in chain(body, map(str.lower, body)) for one in spellings)
            lost += concept.weight * (not elsewhere)
    return lost


def _citations(lookup: Lookup, entries: list[Entry]) -> dict[int, float]:
    """From 0 to 1: pages that mention a thing link to the page that explains it."""
    citers = [entry.url_id for entry in entries]
    links = signals.links_between(lookup.store, citers, citers[:_LOOKED_AT])
    counts = Counter(target for _, target in links)
    prose = {entry.url_id: _PROSE[entry.link_share] for entry in entries[:_LOOKED_AT]}
    most = log(1 + max(len(citers), 20))
    return {url_id: log(1 + count) / most * prose[url_id] ** 2 for url_id, count in counts.items()}


def _copies(lookup: Lookup, documents: dict[Entry, Document]) -> list[Entry]:
    """Those with much the same words as a better one, and no other title: a source, a print view, a mirror."""
    originals: list[tuple[str, bytes]] = []
    copies = []
    for entry, document in sorted(documents.items(), key=lambda item: not item[1].record.title):
        title = document.record.title
        hashes = signals.sketch(lookup.store, entry.content_id)
        if any(title in ("", other) and _likeness(hashes, known, title, other) for other, known in originals):
            copies.append(entry)
        else:
            originals.append((title, hashes))
    return copies


def _likeness(first: bytes, second: bytes, title: str, other_title: str) -> bool:
    return likeness(first, second) >= (0.9 if title == other_title else _COPY_LIKENESS)
