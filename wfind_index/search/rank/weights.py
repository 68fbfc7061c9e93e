"""What each feature counts for, in a row for each kind of request. `benchmarks/fitting.py` fits them."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

Row = Mapping[str, float]  # by the name of the feature, as are its values
Values = dict[str, float]
Feature = TypeVar("Feature", bound=Callable[..., object])


def used(features: Iterable[Feature], row: Row) -> list[tuple[Feature, float]]:
    """With their weights. A feature that the row lacks is never worked out."""
    return [(one, row[one.__name__]) for one in features if one.__name__ in row]


def weighted_sum(values: Values, row: Row) -> float:
    return sum([value * row.get(name, 0.0) for name, value in values.items()])


WORDS: Row = {
    "exact": 100.0,
    "as_typed": 3.0,
    "title_words": 2.0,
    "defines_word": 3.5,
    "whole_heading": 3.8,
    "named_id": 2.5,
    "phrase": 0.5,
    "exact_often": 4.0,
    "pairs": 1.4,
    "source": 7.0,
    "prose": 5.0,
    "version": 7.0,
    "page_words": 2.9,
    "guide": 4.0,
    "cited": 2.0,
    "not_code": 2.5,
    "same_spelling": 3.0,
    "member": 6.0,
    "place_words": 6.4,
    "definition": 1.5,
    "subject": 1.7,
    "early": 0.8,
}
QUESTION: Row = {
    "exact": 100.0,
    "has_words": 2.0,
    "title_words": 2.0,
    "summary_words": 2.2,
    "whole_heading": 5.3,
    "phrase": 5.0,
    "pairs": 2.7,
    "source": 7.0,
    "prose": 2.7,
    "short_page": 1.9,
    "version": 7.0,
    "page_words": 8.4,
    "guide": 4.0,
    "leads": 3.2,
    "cited": 3.2,
    "not_code": 2.5,
    "same_spelling": 2.2,
    "place_words": 5.9,
    "typed_forms": 1.6,
    "in_a_row": 2.3,
    "subject": 3.4,
    "term": 0.7,
    "mentioned": 1.6,
}
WITH_MEANING: Row = {
    "exact": 100.0,
    "has_words": 2.0,
    "title_words": 2.0,
    "summary_words": 2.1,
    "whole_heading": 5.7,
    "phrase": 5.0,
    "pairs": 3.2,
    "source": 7.0,
    "prose": 1.8,
    "short_page": 2.5,
    "version": 7.0,
    "page_words": 7.1,
    "guide": 4.0,
    "leads": 3.1,
    "cited": 3.0,
    "not_code": 2.5,
    "same_spelling": 2.3,
    "place_words": 4.3,
    "typed_forms": 1.3,
    "in_a_row": 2.1,
    "subject": 2.5,
    "term": 0.8,
    "mentioned": 1.3,
    "meaning": 6.5,
}
