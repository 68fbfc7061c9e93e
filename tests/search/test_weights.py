"""The weights, on model-labelled searches of two small manuals."""

from functools import cache

import pytest

from tests.support.manual import BY_MEANING, PAGES, QUESTIONS, SHORT
from wfind_index.search.rank import index_features, page_features, passage_features, weights

ROWS = {"WORDS": SHORT, "QUESTION": QUESTIONS, "WITH_MEANING": QUESTIONS | BY_MEANING}


@pytest.fixture(scope="module")
def hits_of(indexed):
    index = indexed(PAGES)
    return cache(lambda text, row: list(index.search(text, meaning=row == "WITH_MEANING", explain=True, max=None)))


@pytest.fixture(params=ROWS)
def row(request):
    if request.param == "WITH_MEANING":
        request.getfixturevalue("with_model")
    return request.param


def test_every_answer_comes_first(hits_of, row):
    firsts = {text: hits_of(text, row)[0].link for text in ROWS[row]}
    assert {text: link for text, link in firsts.items() if not link.partition(":~:")[0].endswith(ROWS[row][text])} == {}


def test_every_weight_speaks_for_some_answer(hits_of, row):
    """So none can be zeroed unnoticed, and no feature can stop working."""
    speaking = {
        feature
        for answer, *others in (hits_of(text, row) for text in ROWS[row])
        for feature, part in answer.explanation.items()
        if any(part > other.explanation.get(feature, 0) for other in others)
    }
    assert getattr(weights, row).keys() - speaking == set()


def test_a_score_is_the_sum_of_its_parts(hits_of, row):
    for hits in (hits_of(text, row) for text in ROWS[row]):
        assert [hit.score for hit in hits] == pytest.approx([sum(hit.explanation.values()) for hit in hits], abs=0.01)
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_the_rows_have_every_feature_and_few_weights():
    stages = page_features.LISTED, page_features.COUNTED, page_features.READ, passage_features.ROUGH
    features = {one.__name__ for stage in (index_features.FEATURES, *stages, passage_features.CLOSE) for one in stage}
    assert weights.WORDS.keys() | weights.QUESTION.keys() == features
    assert weights.WITH_MEANING.keys() == weights.QUESTION.keys() | {"meaning"}  # words choose what the model sees
    for row in (getattr(weights, name) for name in ROWS):
        assert len(row) <= 25 and 2 * row["exact"] > sum(row.values())
