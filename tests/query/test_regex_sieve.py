import random

import pytest
import regex

from tests.support.stores import fill, names
from wfind_index.language.tree import Regex
from wfind_index.query.regex_sieve import sieve
from wfind_index.store.database import Store

PIECES = [
    r"\d", r"\d", r"\d+", r"\d{2}", r"\d{1,2}", r"\d?", "[0-3]", "[^0-9]", r"[\d.]", r"\D", "-", "-", "-?", "-+", r"\.",
    ".", ":", " ", "1", "a", r"\b", "$", "(?:-1)", "(?:-1)*", "|", "(?<=-)", "(?!1)", r"\K", "-{0}",
]  # fmt: skip


def test_no_match_is_sieved_out():
    rng, sieved = random.Random(1), 0
    texts = ["".join(rng.choices("112--.: a٣", k=12)) for _ in range(150)]
    for _ in range(1500):
        pattern = "".join(rng.choices(PIECES, k=rng.randint(2, 6)))
        if quick := sieve(Regex(pattern)):
            matched = [text for text in texts if regex.search(pattern, text, regex.DOTALL | regex.IGNORECASE)]
            assert all(map(quick.search, matched)), pattern
            sieved += bool(matched)
    assert sieved > 100


@pytest.mark.parametrize("pattern", [r"\d+", "word", r"a-1|b", r"(?x) - \d \d"])
def test_some_patterns_have_no_sieve(pattern):
    assert sieve(Regex(pattern)) is None


def test_long_texts_give_the_same_answers(tmp_path):
    texts = {"date": "on 2024-01-31", "digits": "on ٢٠٢٤-٠١-٣١", "near": "on 24-01-31", "none": "on 2024"}
    with Store(fill(tmp_path, {name: "word " * 300 + text for name, text in texts.items()})) as store:
        assert names(store, [r"/\b\d{4}-\d\d-\d\d\b/"]) == ["date", "digits"]
