"""-lines finds phrases in the stored bytes. It must mark what a word-by-word reading of the flat text would."""

import itertools
import os
import random
import shlex

import pytest

from tests.query import random_queries
from tests.support.stores import SITE, fill, names
from wfind_index import Index
from wfind_index.extract.model import Extracted
from wfind_index.language.parser import parse_expression
from wfind_index.language.tree import Phrase
from wfind_index.query import lines
from wfind_index.query.terms import word_test
from wfind_index.store.database import Store
from wfind_index.text import reading
from wfind_index.text.folding import LINE_HYPHEN, flatten, fold, lower
from wfind_index.text.offsets import OffsetMap
from wfind_index.text.word_view import HARMLESS_BYTES
from wfind_index.text.words import shape, word_spans

SEEDS = int(os.environ.get("WFIND_TEST_SEEDS", 4))


def word_by_word(phrase, text):

    spans = []
    for form in {text, text.replace(LINE_HYPHEN, "-")}:
        flat, offsets = flatten(form), OffsetMap(form, flatten)
        places = word_spans(flat)
        words = [flat[start:end] if phrase.cased else lower(flat[start:end]) for start, end in places]
        for first in range(len(words) - len(phrase.terms) + 1):
            if all(word_test(term)(words[number]) for number, term in enumerate(phrase.terms, first)):
                spans.append(offsets.to_text(places[first][0], places[first + len(phrase.terms) - 1][1]))
    found, start = {}, 0
    for number, line in enumerate(lines.shown(text, False).split("\n"), 1):
        end = start + len(line)
        marks = [(max(a, start) - start, min(b, end) - start) for a, b in lines.merged(spans) if a < end and b > start]
        if marks and line.strip():
            found[number] = (line, marks)
        start = end + 1
    return found


@pytest.mark.parametrize("seed", range(SEEDS))
def test_phrases_are_marked_as_word_by_word(tmp_path, monkeypatch, seed):
    rng, telling = random.Random(seed), 0
    monkeypatch.setattr(lines, "_BATCH", rng.choice([1, 3, 5000]))
    texts = {f"d{number}": random_queries.text(rng) for number in range(15)}
    index = Index(fill(tmp_path, texts))
    for _ in range(150):
        argv = random_queries.primitive(rng)
        if isinstance(phrase := parse_expression(argv), Phrase):
            expected = {SITE + name: found for name, text in texts.items() if (found := word_by_word(phrase, text))}
            hits = index.query([*argv, "-lines"])
            ours = {hit.url: {line.number: (line.text, line.marks) for line in hit.lines} for hit in hits}
            assert ours == expected, argv
            telling += bool(expected)
    assert telling > 30


def page(*parts):
    """Every other part, from the first, is a menu."""
    text, menus = "\n\n".join(parts), []
    for menu in parts[::2]:
        menus.append((text.index(menu), text.index(menu) + len(menu)))
    return Extracted("text/html", 9, text, navigation=menus)


@pytest.mark.parametrize(
    "expression, expected",
    [
        ("vacuum", ["plain", "topic"]),
        ("-not vacuum", ["other"]),
        ("/vacu+m/", ["plain", "topic"]),
        ("/vacuum/", ["plain", "topic"]),
        ("'red barn'", []),
        ("red barn", ["other"]),
        ("red barn -wordnear 9", []),
    ],
)
def test_main_leaves_out_menus_and_does_not_join_what_they_part(tmp_path, expression, expected):
    texts = {"topic": page("Café menu", "vacuum"), "other": page("Vacuum", "red", "see", "barn"), "plain": "vacuum"}
    with Store(fill(tmp_path, texts)) as store:
        argv = [*shlex.split(expression), "-main"]
        assert names(store, argv) == names(store, [*argv, "-scan"]) == expected


def test_main_lines_keep_their_numbers(tmp_path):
    index = Index(fill(tmp_path, {"a": page("Café vacuum", "one\nthé vacuum", "vacuum footer")}))
    [hit] = index.query("vacuum -main -context 3")
    assert [(line.number, line.marks) for line in hit.lines] == [(3, []), (4, [(4, 10)])]


@pytest.mark.parametrize("frame", ["/{}/", "/({})/", r"/\b({})\b/", r"/(?:{})\b/I"])
def test_a_long_list_of_words_is_answered_by_the_index(tmp_path, frame):
    words = [f"{first}or{last}" for first in "bcdfgh" for last in "klmnpt"]
    texts = {"whole": "a fork", "inside": "Airports forms", "ending": "unborn", "joined": "cork_x", "none": "nothing"}
    argv = [frame.format("|".join(words))]
    with Store(fill(tmp_path, texts)) as store:
        assert names(store, argv) == names(store, [*argv, "-scan"]) != []
    [plan] = Index(tmp_path).explain(argv).values()
    assert "possible: all" not in plan.splitlines()[0]


def test_characters_of_harmless_bytes_only_part_words():
    for size in (2, 3):
        for encoded in itertools.product(HARMLESS_BYTES, repeat=size):
            if len(text := bytes(encoded).decode(errors="ignore")) == 1:
                assert shape(fold(text)).isspace(), text


def test_slices_map_the_flat_text_as_the_whole_text_does(monkeypatch):
    monkeypatch.setattr(reading, "_SLICE", 7)
    rng = random.Random(1)
    for _ in range(20):
        plain = reading.Reading.of(random_queries.text(rng))
        for one in (plain, plain.with_hyphens()):
            spans = [(offset, offset + 1) for offset in range(len(one.flat) + 1)]
            whole = reading.encoded_spans(plain.text, [one.to_text(*span) for span in spans])
            assert list(one.to_encoded(spans)) == list(whole)
