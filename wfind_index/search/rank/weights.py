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
    "has_words": 2.5,
    "as_typed": 2.0,
    "title_words": 3.5,
    "heading_words": 0.9,
    "defines_words": 2.0,
    "whole_title": 0.7,
    "whole_heading": 0.8,
    "loose_title": 1.7,
    "loose_heading": 2.8,
    "heading_near": 1.8,
    "id_ending": 1.5,
    "whole_id": 1.2,
    "source": 4.0,
    "prose": 3.5,
    "short_page": 1.3,
    "version": 4.0,
    "guide": 1.5,
    "file_named": 0.4,
    "leads": 0.5,
    "cited": 0.4,
    "names": 3.0,
    "not_code": 1.4,
    "same_spelling": 2.4,
    "member": 5.0,
    "passage_words": 1.6,
    "place_words": 2.4,
    "definition": 0.5,
    "own_heading": 0.7,
    "covered": 2.5,
    "subject": 0.9,
    "together": 1.0,
    "in_a_row": 1.0,
    "sentences": 1.0,
    "brief": 2.6,
    "early": 2.1,
    "example": 0.8,
}
QUESTION: Row = {
    "exact": 100.0,
    "has_words": 2.5,
    "title_words": 2.2,
    "file_words": 1.7,
    "whole_heading": 3.3,
    "loose_heading": 3.3,
    "phrase": 3.0,
    "source": 4.0,
    "prose": 2.1,
    "short_page": 3.2,
    "version": 4.0,
    "page_words": 8.4,
    "guide": 1.8,
    "leads": 2.3,
    "cited": 3.3,
    "not_code": 1.7,
    "place_words": 5.4,
    "typed_forms": 1.8,
    "subject": 3.0,
    "subject_share": 0.9,
    "in_a_row": 3.2,
    "together": 1.3,
    "summary_words": 2.6,
    "term": 0.7,
    "explains": 0.7,
    "mentioned": 1.7,
}
WITH_MEANING: Row = {**QUESTION, "meaning": 8}
