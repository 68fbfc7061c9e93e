"""Putting matches in order: every one by the index, then the best few by a closer look."""

from collections import Counter
from itertools import chain, islice
from math import log, sqrt

from wfind_index.search.present.copies import Group, fold_addresses, in_order
from wfind_index.search.rank.prose import not_a_list, not_code
from wfind_index.search.rank.scoring import Scorer
from wfind_index.search.request import Request
from wfind_index.search.retrieve import definitions
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.concepts import Concept
from wfind_index.store.content.profiles import title_parts, unnumbered
from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry
from wfind_index.text.folding import flatten
from wfind_index.text.words import words
from wfind_index.urls.files import url_name

EXACT = 20.0  # more than all the rest together
TITLE_SHARE = 0.5
FILE_NAME = 0.3
SPELLED_ALIKE = 0.7
DEFINED = 0.9
MEMBER = 1.0
CITED = 0.5

_LIST_SHARE = 50  # an index that has the exact text only points to the page that is wanted, unless it is its title
_LOOKED_AT = 24  # the same for every page of results, so that paging is consistent
_CITERS = 100
_SKIMMED, _MOST_DEFINERS = 120, 8  # of the matches after those
_MOST_READ = 200_000  # words; a page larger than this is not read


def rank(
    catalog: Catalog, request: Request, concepts: list[Concept], entries: list[Entry], each_copy: bool
) -> list[Group]:
    scorer = Scorer(catalog, request, concepts, entries)
    texts, labels = scorer.text_scores, scorer.label_scores
    exact = catalog.occurrences(request.exact) if request.exact else {}

    def lead(entry: Entry) -> float:
        one = entry.content_id
        return EXACT if one in exact and (entry.link_share < _LIST_SHARE or one in scorer.titled) else 0.0

    def first_score(entry: Entry) -> float:
        one = entry.content_id
        return texts[one] * not_a_list(entry) + labels.get(one, 0.0)

    # A page that may define the member is looked at as if it had the exact text.
    groups = in_order(
        [
            Group(first_score(one) + (EXACT if one.content_id in scorer.members else lead(one)), one, [])
            for one in entries
        ]
    )
    if not each_copy:
        groups = fold_addresses(catalog, groups)
    name, name_share = (request.name, 1.0) if scorer.titled or scorer.headed else _chief_name(request, concepts)
    best = groups[:_LOOKED_AT] + _definers(catalog, groups[_LOOKED_AT : _LOOKED_AT + _SKIMMED], name)
    doubts = {group.entry.url: _doubt(catalog.document(group.entry), name) for group in best}
    defined = DEFINED * name_share / sqrt(1 + sum(doubt >= 0 for doubt in doubts.values()) / 8)
    cited = citations(catalog, [group.entry for group in groups[:_CITERS]], [group.entry for group in best])

    def closer_score(group: Group) -> float:
        entry, document = group.entry, catalog.document(group.entry)
        score = max(map(first_score, (entry, *group.copies)))
        is_member = doubts[entry.url] == definitions.MEMBER
        if doubts[entry.url] >= 0:
            score += MEMBER if is_member else defined * not_a_list(entry) ** 2
        score += _naming(document, request, concepts, entry.content_id in labels)
        score -= texts[entry.content_id] * not_a_list(entry) * _in_navigation(document, concepts)
        return score * not_code(document) * (1 + CITED * cited.get(entry.url, 0.0)) + (
            EXACT if is_member else lead(entry)
        )

    rest = [group for group in groups if group.entry.url not in doubts]
    if scorer.members:
        rest = [group._replace(score=first_score(group.entry) + lead(group.entry)) for group in rest]
    return in_order([group._replace(score=closer_score(group)) for group in best] + rest)


def _chief_name(request: Request, concepts: list[Concept]) -> tuple[str, float]:
    """The name, or the piece of the text that has most of its weight, as in "port setting"; with that weight."""
    pieces = [piece.strip("(),") for piece in request.text.split()]
    if request.name and (len(pieces) == 1 or "(" in pieces[0]) or not pieces:
        return request.name, 1.0
    shares = {piece: sum(one.weight * one.value_among(words(piece)) for one in concepts) for piece in pieces}
    return max(shares.items(), key=lambda item: item[1])


def _definers(catalog: Catalog, groups: list[Group], name: str) -> list[Group]:
    """The first few that seem to define the name without an id, which the index cannot tell."""

    def defines(group: Group) -> bool:
        if group.entry.words >= _MOST_READ or not (document := catalog.document(group.entry)).record.readable:
            return False
        return f"\n\n{name}".encode() in document.encoded and definitions.block_defining(document.text, name) >= 0

    return list(islice(filter(defines, groups), _MOST_DEFINERS)) if name.isidentifier() else []


def _doubt(document: Document, name: str) -> int:
    """How the page defines the name, other than by an id, which the index has told already; or -1."""
    if not name or not document.record.readable or document.record.words >= _MOST_READ:
        return -1
    found = {place.doubt for place in definitions.places_of(document, name)} & {definitions.MEMBER, definitions.TERM}
    return min(found) if found else definitions.BLOCK if definitions.block_defining(document.text, name) >= 0 else -1


def _naming(document: Document, request: Request, concepts: list[Concept], labelled: bool) -> float:
    """How well the title, the file's name, a heading or an id is a name for what was asked."""
    wanted = {word for concept in concepts for form in concept.forms for word in form}

    def share(label: str) -> float:
        found = words(unnumbered(label))
        covered = sum(concept.weight * concept.value_among(found) for concept in concepts)
        return covered * sum(word in wanted for word in found) / len(found) if found else 0.0

    parts = title_parts(document.record.title)
    score = TITLE_SHARE * max(map(share, parts[:2]))
    score += FILE_NAME * share(url_name(document.url).rsplit(".", 1)[0]) ** 2
    if labelled and (request.text in parts or _has_label(document, request)):
        score += SPELLED_ALIKE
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


def citations(catalog: Catalog, citers: list[Entry], targets: list[Entry]) -> dict[str, float]:
    """By URL, from 0 to 1: pages that mention a thing link to the page that explains it."""
    counts = Counter(catalog.citations(citers, targets))
    most = log(1 + max(len(citers), 20))
    return {one.url: log(1 + counts[one.url]) / most * not_a_list(one) ** 2 for one in targets}
