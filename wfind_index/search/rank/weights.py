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
    "as_typed": 2,
    "title_words": 1,
    "defines_words": 1,
    "whole_title": 2.4,
    "whole_heading": 2.5,
    "heading_words": 1.5,
    "named_id": 2.5,
    "source": 4.0,
    "pairs": 2.0,
    "prose": 2.9,
    "version": 4.0,
    "page_words": 4.0,
    "guide": 2,
    "file_named": 1.1,
    "cited": 2.5,
    "not_code": 1.6,
    "same_spelling": 2.2,
    "member": 2.3,
    "place_words": 5.3,
    "definition": 1.4,
    "covered": 2.3,
    "subject": 2.6,
    "early": 1.5,
}
QUESTION: Row = {
    "exact": 100.0,
    "has_words": 2.5,
    "title_words": 0.8,
    "whole_heading": 5.5,
    "summary_words": 2.3,
    "phrase": 3.1,
    "source": 4.0,
    "pairs": 2.5,
    "prose": 1.9,
    "short_page": 2.1,
    "version": 4.0,
    "page_words": 10.0,
    "guide": 2,
    "leads": 2.8,
    "cited": 3.6,
    "not_code": 1.2,
    "place_words": 5.0,
    "typed_forms": 1.1,
    "in_a_row": 1.7,
    "together": 1.6,
    "subject": 3.4,
    "term": 0.6,
    "mentioned": 1.5,
    "explains": 0.9,
}
WITH_MEANING: Row = {
    "exact": 100.0,
    "has_words": 2.5,
    "title_words": 0.8,
    "whole_heading": 5.5,
    "summary_words": 2.3,
    "phrase": 3.1,
    "source": 4.0,
    "pairs": 2.5,
    "prose": 1.9,
    "short_page": 2.1,
    "version": 4.0,
    "page_words": 10.0,
    "guide": 2,
    "leads": 2.8,
    "cited": 3.6,
    "not_code": 1.2,
    "place_words": 5.0,
    "typed_forms": 1.1,
    "in_a_row": 1.7,
    "together": 1.6,
    "subject": 3.4,
    "term": 0.6,
    "mentioned": 1.5,
    "explains": 0.9,
    "meaning": 10,
}
