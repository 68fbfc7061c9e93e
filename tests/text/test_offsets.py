import random

from wfind_index.text import offsets
from wfind_index.text.folding import flatten
from wfind_index.text.offsets import OffsetMap, WordMap
from wfind_index.text.words import word_spans

PARTS = [
    "red",
    "a",
    " ",
    " ",
    "  ",
    "\n",
    "\t",
    "\xa0",
    "-",
    "é",
    "e\u0301",
    "ß",
    "图书",
    "\u00ad",
    "\u200b",
    "ﬁ",
    "ता",
]


def texts():
    rng = random.Random(1)
    return ["".join(rng.choices(PARTS, k=rng.randrange(25))) for _ in range(400)]


def test_words_are_numbered_across_chunks(monkeypatch):
    monkeypatch.setattr(offsets, "CHUNK", 2)
    for flat in map(flatten, texts()):
        spans, words = word_spans(flat), WordMap(flat)
        assert [words.span(number) for number in range(len(spans))] == spans
        for start in range(len(flat) + 1):
            for end in range(start, min(start + 6, len(flat) + 1)):
                first, begun = sum(span[1] <= start for span in spans), sum(span[0] < end for span in spans)
                assert words.touched(start, end) == (first, max(first, begun - 1)), ascii(flat)


def test_chunks_do_not_change_where_a_character_comes_from(monkeypatch):
    def mapped(text):
        places = OffsetMap(text, flatten)
        there = [places.to_text(offset, offset + 1) for offset in range(len(flatten(text)))]
        return there, [places.from_text(offset, offset) for offset in range(len(text) + 1)]

    whole = list(map(mapped, texts()))
    monkeypatch.setattr(offsets, "CHUNK", 2)
    assert list(map(mapped, texts())) == whole
