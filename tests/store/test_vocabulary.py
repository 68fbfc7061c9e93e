import random
from fnmatch import fnmatchcase

import pytest

from tests.support.stores import fill
from wfind_index import Index
from wfind_index.language.tree import Term
from wfind_index.query import expansion
from wfind_index.query.terms import word_test
from wfind_index.store.content import vocabulary
from wfind_index.store.database import Store
from wfind_index.store.upkeep import removing
from wfind_index.store.writing import Writer
from wfind_index.text.words import soundex

LETTERS = "aabcdeehlmnprstw1я"


def some_words(rng, count):
    return ["".join(rng.choices(LETTERS, k=rng.randint(1, 9))) for _ in range(count)]


@pytest.mark.parametrize("few_bytes", [0, vocabulary.FEW_BYTES])
def test_expansions_are_the_words_that_pass_the_test(tmp_path, monkeypatch, few_bytes):
    monkeypatch.setattr(vocabulary, "FEW_BYTES", few_bytes)
    monkeypatch.setattr(vocabulary, "_PAGE_WORDS", 50)
    rng = random.Random(few_bytes)
    texts = [some_words(rng, 12) for _ in range(160)]
    for run in (range(150), range(150, 160)):  # the first is sorted into pages, the second is not
        fill(tmp_path, {str(number): " ".join(texts[number]) for number in run})
    words = {word for text in texts for word in text}
    with Store(str(tmp_path)) as store:
        assert store.value("SELECT count(DISTINCT first = '') FROM vocabulary") == 2
        for word in some_words(rng, 30) + rng.sample(sorted(words), 30):
            pattern = "".join(rng.choice([letter, letter, letter, "*", "?"]) for letter in f"{word[:4]}*")
            for glob in (pattern, f"*{word[:2]}*", f"{word[:2]}*", f"*{word[-2:]}", word, "*"):
                assert set(vocabulary.globbed(store, glob, 9999)) == {one for one in words if fnmatchcase(one, glob)}
            terms = [Term("similar", word, 1), Term("similar", word, 25, percent=True, swaps=True)]
            for term in terms + [Term("soundex", code) for code in [soundex(word)] if code]:
                assert expansion.expand(store, term).words == sorted(filter(word_test(term), words))


def test_a_large_run_is_searched_whole_before_and_after_its_end(tmp_path, monkeypatch):
    monkeypatch.setattr(vocabulary, "_BULK", 5)
    with monkeypatch.context() as patch:
        patch.setattr(Writer, "finish", lambda _: None)
        fill(tmp_path, {str(number): f"word{number}x" for number in range(20)})
    for pages_are_behind in (True, False):
        with Store(str(tmp_path)) as store:
            assert (vocabulary.size(store) < 50) == pages_are_behind
            assert len(vocabulary.globbed(store, "word1*", 99)) == 11 and len(vocabulary.globbed(store, "*x", 99)) == 20
        assert not list(Index(tmp_path).verify())
        fill(tmp_path, {})


def test_a_rotating_log_does_not_grow_its_index(tmp_path):
    rng, sizes = random.Random(0), []
    for _ in range(30):
        newest = [rng.randbytes(16).hex() for _ in range(2000)]
        with Store(fill(tmp_path, {"app.log": " ".join(newest)})) as store:
            sizes.append(removing.used_bytes(store))
    assert max(sizes[20:]) < 1.1 * max(sizes[:10])
    assert len(list(Index(tmp_path).query(["-fuzzy", newest[0][:-1]]))) == 1
