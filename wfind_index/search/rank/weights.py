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
    "whole_title": 3.2,
    "whole_heading": 3.5,
    "heading_words": 1.6,
    "named_id": 2.5,
    "phrase": 0.5,
    "exact_often": 4.0,
    "pairs": 1.8,
    "source": 7.0,
    "prose": 3.5,
    "version": 7.0,
    "page_words": 3.0,
    "guide": 4.0,
    "cited": 2.5,
    "not_code": 2.5,
    "same_spelling": 3.1,
    "member": 4.0,
    "place_words": 5.1,
    "definition": 1.5,
    "subject": 2.3,
    "early": 0.7,
}
QUESTION: Row = {
    "exact": 100.0,
    "has_words": 2.0,
    "title_words": 2.0,
    "summary_words": 2.3,
    "whole_heading": 5.7,
    "phrase": 5.0,
    "pairs": 2.7,
    "source": 7.0,
    "prose": 2.5,
    "short_page": 1.8,
    "version": 7.0,
    "page_words": 8.7,
    "guide": 4.0,
    "leads": 3.4,
    "cited": 3.2,
    "not_code": 2.5,
    "place_words": 6.0,
    "typed_forms": 1.4,
    "in_a_row": 2.5,
    "subject": 3.3,
    "term": 0.6,
    "mentioned": 1.8,
}
WITH_MEANING: Row = {
    "exact": 100.0,
    "has_words": 2.5,
    "title_words": 2.0,
    "whole_heading": 5.5,
    "summary_words": 2.3,
    "phrase": 5.0,
    "source": 7.0,
    "pairs": 2.5,
    "prose": 1.9,
    "short_page": 2.1,
    "version": 7.0,
    "page_words": 10.0,
    "guide": 4.0,
    "leads": 2.8,
    "cited": 3.6,
    "not_code": 1.2,
    "place_words": 5.0,
    "typed_forms": 1.1,
    "in_a_row": 1.7,
    "subject": 3.4,
    "term": 0.6,
    "mentioned": 1.5,
    "meaning": 10,
}
