"""Features that the index gives for all contents at once, as values from 0 to 1 by content."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice, product
from math import sqrt

from wfind_index.search.rank.exact_names import exact
from wfind_index.search.retrieve.concepts import Concept
from wfind_index.search.retrieve.matches import Matches
from wfind_index.store.content.profiles import EDGE, unnumbered
from wfind_index.store.content.tokens import Words
from wfind_index.text.words import words

Values = Mapping[int, float]

_MOST_COMBINATIONS = 16
_OTHER_FORMS = 0.7  # what a label counts for that has the words in other forms
_SYMBOL = 0.2  # in __all__ or --force, the word alone says little


def has_words(matches: Matches) -> Values:
    """The page has the words, in any form."""
    return _by_concept(matches, lambda concept: concept.holders)


def as_typed(matches: Matches) -> Values:
    """It has them as they were typed: stems join what has little to do with each other, as GUID and guide."""
    holders = matches.catalog.holders
    return _by_concept(matches, lambda one: set().union(*(holders(form) for form in one.typed)))


def title_words(matches: Matches) -> Values:
    return _by_concept(matches, lambda one: matches.catalog.labelled("title", list(one.forms)))


def file_words(matches: Matches) -> Values:
    """The words are in the file's name."""
    return _by_concept(matches, lambda one: set().union(*map(matches.catalog.named_by, one.typed[:1])))


def summary_words(matches: Matches) -> Values:
    """The words are in its first lines, which say what all of it is about."""
    return _by_concept(matches, lambda one: matches.catalog.labelled("summary", list(one.forms)))


def heading_words(matches: Matches) -> Values:
    return _by_concept(matches, lambda one: matches.catalog.labelled("headings", list(one.forms)))


def term_words(matches: Matches) -> Values:
    """The words are in the terms that it defines."""
    return _by_concept(matches, lambda one: matches.catalog.labelled("terms", list(one.forms)))


def defines_words(matches: Matches) -> Values:
    def holders(concept: Concept) -> Set[int]:
        return matches.catalog.labelled("terms", [(*form, EDGE) for form in concept.typed])

    return _by_concept(matches, holders)


def whole_title(matches: Matches) -> Values:
    """The text is its title, or a part such as what comes before the site's name."""
    return _whole(matches, "title")


def whole_heading(matches: Matches) -> Values:
    return _whole(matches, "headings")


def heading_near(matches: Matches) -> Values:
    if not 1 < len(matches.concepts) < 5:
        return {}
    found = matches.catalog.labelled_near("headings", _combinations(matches.concepts), len(matches.concepts) + 1)
    return dict.fromkeys(found, 1.0)


def id_ending(matches: Matches) -> Values:
    """One of its ids ends with the text, as guc-work-mem does with work_mem."""
    run = _run(matches)
    return _labelled(matches, "anchors", [(*run, EDGE)] if run else [])


def whole_id(matches: Matches) -> Values:
    run = _run(matches)
    return _labelled(matches, "anchors", [(EDGE, *run, EDGE)] if run else [])


def whole_term(matches: Matches) -> Values:
    run = _run(matches)
    return _labelled(matches, "terms", [(*run, EDGE)] if run else [])


def phrase(matches: Matches) -> Values:
    """It has the whole text in a row, as a manual has the message that it explains."""
    run = tuple(words(matches.request.text))
    return dict.fromkeys(matches.catalog.holders(run), 1.0) if len(run) > 1 else {}


def _near(matches, size, gap, forms):
    if not matches.request.question and size > 2: return {}
    from math import log
    cs = [c for c in matches.concepts if c.trust > 0.3]
    values = defaultdict(float)
    groups = [cs[i : i + size] for i in range(len(cs) - size + 1)]
    total = sum(min(c.weight for c in g) for g in groups) or 1
    n = matches.catalog.content_count
    for g in groups:
        found = matches.catalog.near(list(product(*(list(c.forms)[:forms] for c in g))), gap)
        for one in found:
            values[one] += min(c.weight for c in g) / total * log(1 + n / len(found)) / log(1 + n)
    return values


def pairs(m):
    return _near(m, 2, 3, 2)


def pairs1(m):
    return _near(m, 2, 3, 1)


def triples(m):
    return _near(m, 3, 12, 2)


def source(matches: Matches) -> Values:
    """The search names its source."""
    return matches.named.of_source


FEATURES = (
    exact, has_words, as_typed, title_words, file_words, heading_words, term_words, defines_words, whole_title,
    whole_heading,
    summary_words, heading_near, id_ending, whole_id, whole_term, phrase, source,
    pairs, pairs1, triples,
)  # fmt: skip


def _trust(matches: Matches) -> float:
    request = matches.request
    return _SYMBOL if request.names and len(words(request.name)) == 1 and not request.name.isalnum() else 1.0


def _by_concept(matches: Matches, holders: Callable[[Concept], Iterable[int]]) -> Values:
    values: dict[int, float] = defaultdict(float)
    trust = _trust(matches)
    for concept in matches.concepts:
        weight = concept.weight * trust
        for content_id in holders(concept):
            values[content_id] += weight
    return values


def _labelled(matches: Matches, column: str, runs: list[Words]) -> dict[int, float]:
    """A label that many pages have, such as a site's name or "See also", says little of any."""
    found = matches.catalog.labelled(column, runs)
    return dict.fromkeys(found, _trust(matches) / sqrt(1 + len(found) / 20))


def _whole(matches: Matches, column: str) -> Values:
    typed, *others = _wholes(matches) or [()]
    loosely = _labelled(matches, column, [typed, *others]) if others else {}
    return {one: _OTHER_FORMS * value for one, value in loosely.items()} | _labelled(matches, column, [typed])


def _run(matches: Matches) -> Words:
    return tuple(words(matches.request.name or unnumbered(matches.request.text)))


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
