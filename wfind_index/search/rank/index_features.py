"""Features that the index gives for all contents at once, as values from 0 to 1 by content."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import islice, pairwise, product
from math import log, sqrt

from wfind_index.search.rank.exact_names import exact, exact_often
from wfind_index.search.retrieve.concepts import Concept
from wfind_index.search.retrieve.matches import Matches
from wfind_index.store.content.profiles import EDGE, unnumbered
from wfind_index.store.content.tokens import Words
from wfind_index.text.words import words

ByContent = Mapping[int, float]

_MOST_COMBINATIONS = 8  # of the forms of the words
_PARTLY = 0.6  # what a label counts for that has the words in other forms, or only ends with them
_SYMBOL = 0.2  # in __all__ or --force, the word alone says little
_NEAR = 3  # words between two
_IN_PASSING = 0.3  # a word with no more trust than this is left out of pairs


def has_words(matches: Matches) -> ByContent:
    """The page has the words, in any form."""
    return _by_concept(matches, lambda concept: concept.holders)


def as_typed(matches: Matches) -> ByContent:
    """It has them as they were typed: stems join what has little to do with each other, as GUID and guide."""
    catalog = matches.catalog
    return _by_concept(
        matches, lambda one: set().union(*map(catalog.named_by, one.typed[:1]), *map(catalog.holders, one.typed))
    )


def title_words(matches: Matches) -> ByContent:
    """They are in its title or its file's name."""
    catalog = matches.catalog
    return _by_concept(
        matches, lambda one: catalog.labelled("title", list(one.forms)).union(*map(catalog.named_by, one.typed[:1]))
    )


def summary_words(matches: Matches) -> ByContent:
    """They are in its first lines, which say what all of it is about."""
    return _by_concept(matches, lambda one: matches.catalog.labelled("summary", list(one.forms)))


def defines_word(matches: Matches) -> ByContent:
    """It defines one of them, as a term or by its title. The weightiest counts."""
    values: dict[int, float] = {}
    for concept in sorted(matches.concepts, key=lambda one: one.weight):
        found = matches.catalog.labelled("terms", [(*form, EDGE) for form in concept.typed])
        found |= matches.catalog.labelled("title", [(EDGE, *form, EDGE) for form in concept.typed])
        values |= dict.fromkeys(found, concept.weight * _trust(matches))
    return values


def whole_heading(matches: Matches) -> ByContent:
    """The text is one of its headings, or its title, or a part of that such as what comes before the site's name."""
    return _labelled(matches, "{title headings}", _wholes(matches))


def named_id(matches: Matches) -> ByContent:
    """The text is its title or one of its ids, or the end of one, as work_mem is of guc-work-mem."""
    run = tuple(words(matches.request.name or unnumbered(matches.request.text)))
    whole = (EDGE, *run, EDGE)
    return {**_labelled(matches, "anchors", [whole, (*run, EDGE)]), **_labelled(matches, "title", [whole])}


def phrase(matches: Matches) -> ByContent:
    """It has the whole text in a row, as a manual has a message that it explains."""
    run = tuple(words(matches.request.text))
    return dict.fromkeys(matches.catalog.holders(run), 1.0) if len(run) > 1 else {}


def pairs(matches: Matches) -> ByContent:
    """Words that were typed side by side stand close together in it, and in few other pages."""
    catalog = matches.catalog
    each = list(pairwise(one for one in matches.concepts if one.forms and one.trust > _IN_PASSING))
    whole = sum(min(first.weight, second.weight) for first, second in each)
    values: dict[int, float] = defaultdict(float)
    for first, second in each:
        found = catalog.near([(next(iter(first.forms)), next(iter(second.forms)))], _NEAR)
        rarity = min(log(1 + catalog.content_count / (len(found) or 1), 1 + catalog.content_count), 1)
        value = rarity * min(first.weight, second.weight) / whole
        for content_id in found:
            values[content_id] += value
    return values


def source(matches: Matches) -> ByContent:
    """The search names its source."""
    return matches.named.of_source


FEATURES = (
    exact, has_words, as_typed, title_words, summary_words, defines_word, whole_heading,
    named_id, phrase, exact_often, pairs, source,
)  # fmt: skip


def _trust(matches: Matches) -> float:
    return _SYMBOL if matches.request.symbol else 1.0


def _by_concept(matches: Matches, holders: Callable[[Concept], Iterable[int]]) -> ByContent:
    """The weights of the words that each content holds."""
    values: dict[int, float] = {}
    for concept in matches.concepts:
        weight, found = concept.weight * _trust(matches), dict.fromkeys(holders(concept), 0.0)
        sums = {one: values[one] + weight for one in found.keys() & values.keys()}
        values |= dict.fromkeys(found, weight)
        values |= sums
    return values


def _labelled(matches: Matches, column: str, labels: list[Words]) -> ByContent:
    """The first counts in full. One that many pages have, such as a site's name or "See also", says little of any."""

    def diluted(some: list[Words], value: float) -> dict[int, float]:
        found = matches.catalog.labelled(column, some)
        return dict.fromkeys(found, value * _trust(matches) / sqrt(1 + len(found) / 20))

    return (diluted(labels, _PARTLY) if labels[1:] else {}) | diluted(labels[:1], 1.0)


def _wholes(matches: Matches) -> list[Words]:
    """The text as a whole label; then the same in other forms of its words."""
    run = tuple(words(unnumbered(matches.request.text)))
    others = [sum(forms, ()) for forms in _combinations(matches.concepts)] if len(matches.concepts) == len(run) else []
    return [(EDGE, *some, EDGE) for some in dict.fromkeys([run, *others]) if some]


def _combinations(concepts: list[Concept]) -> list[tuple[Words, ...]]:
    """One form of each, the likeliest first."""
    ranked = [list(enumerate(concept.forms))[:3] for concept in concepts]
    choices = sorted(islice(product(*ranked), 256), key=lambda choice: sum(rank for rank, _ in choice))
    return [tuple(form for _, form in choice) for choice in choices[:_MOST_COMBINATIONS]]
