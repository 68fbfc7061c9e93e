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


WORDS: Row = {'exact': 100.0, 'as_typed': 1.5, 'title_words': 1.5, 'summary_words': 1, 'heading_words': 0.9, 'defines_words': 1.5, 'whole_title': 2.7, 'whole_heading': 3, 'heading_near': 1.6, 'id_ending': 1, 'whole_id': 1.2, 'phrase': 0.7, 'source': 4.0, 'prose': 3.3, 'version': 4.0, 'page_words': 3, 'guide': 1.5, 'file_named': 1.2, 'cited': 1.2, 'names': 2.0, 'not_code': 1.4, 'same_spelling': 2.0, 'member': 3.0, 'place_words': 2.4, 'definition': 1.5, 'covered': 2.5}
QUESTION: Row = {'exact': 100.0, 'has_words': 2.5, 'title_words': 1.4, 'file_words': 0.8, 'summary_words': 2.6, 'whole_heading': 4, 'phrase': 2.9, 'source': 4.0, 'prose': 1.2, 'short_page': 2, 'version': 4.0, 'page_words': 8, 'guide': 3.1, 'leads': 2, 'cited': 2.8, 'not_code': 1.3, 'place_words': 4, 'typed_forms': 1.7, 'in_a_row': 3.5, 'together': 2, 'subject': 1.0, 'subject_share': 0.8, 'mentioned': 2.1, 'explains': 0.4, 'pairs': 2, 'triples': 1}
WITH_MEANING: Row = {**QUESTION, "meaning": 8}
