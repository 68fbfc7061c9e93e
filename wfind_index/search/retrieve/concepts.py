"""The things that a search is about: each word or phrase with its other forms, weighed by its rarity."""

from collections.abc import Iterable
from itertools import islice
from math import log
from typing import NamedTuple

from wfind_index.search.request import Sought
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.store.content.tokens import Words

OTHER_FORM = 0.7  # what an occurrence of another form of a word counts for

_MOST_FORMS = 12


class Concept(NamedTuple):
    forms: dict[Words, float]  # with what each counts for; those that count most, and the commonest, come first
    weight: float  # its share of the search
    common: bool  # most documents have it
    holders: set[int]  # the contents that have it in some form, within a name, or in the file's name
    trust: float = 1.0  # the part of its weight that comes from how it was asked, not from its rarity

    @property
    def typed(self) -> list[Words]:
        return [form for form, value in self.forms.items() if value == 1]


def concepts_of(catalog: Catalog, sought: Iterable[Sought]) -> list[Concept]:
    """Those that the index lacks are left out."""
    return shared_out([concept for one in dict.fromkeys(sought) if (concept := concept_of(catalog, one))])


def concept_of(catalog: Catalog, sought: Sought) -> Concept | None:
    typed = catalog.spellings(sought.phrase)
    values = dict.fromkeys(typed, 1.0)
    holders: set[int] = set()
    if sought.loose and typed:
        holders |= catalog.related(typed[0])
        if len(typed[0]) == 1:
            values |= {(form,): OTHER_FORM for form in catalog.forms(typed[0][0])[1:]}
    counts = {form: len(catalog.holders(form)) for form in islice(values, 20 * _MOST_FORMS)}
    holders.update(*(catalog.holders(form) for form in counts if values[form] == 1))
    if not holders:
        return None
    present = [
        form
        for form, count in counts.items()
        if count or (sought.loose and (values[form] == 1 or catalog.labelled("parts", [form])))
    ]
    best = sorted(present, key=lambda form: (-values[form], -counts[form]))[:_MOST_FORMS]
    total = catalog.content_count
    rarity = log(1 + (total - len(holders) + 0.5) / (len(holders) + 0.5))
    return Concept({form: values[form] for form in best}, rarity, 2 * len(holders) > total, holders)


def shared_out(concepts: list[Concept]) -> list[Concept]:
    """With weights that add up to 1."""
    whole = sum(concept.weight for concept in concepts)
    return [concept._replace(weight=concept.weight / whole) for concept in concepts]
