import random
import sys
import unicodedata

import pytest
import regex

from wfind_index.text import folding
from wfind_index.text.folding import flatten, fold, lower
from wfind_index.text.reading import Reading
from wfind_index.text.terminal import printable, printable_field
from wfind_index.text.words import shape, soundex, spaced, word_spans, words


@pytest.mark.parametrize(
    "text, folded",
    [
        ("Ångström naïve Đorđe Łukasz Søren", "Angstrom naive Dorde Lukasz Soren"),
        ("Cæsar Œuvre Fuß ﬁne Ĳs", "Caesar OEuvre Fuss fine IJs"),
        ("ά ё й", "α е и"),
        ("e\u0301 so\u00adft a\u200db", "e soft ab"),
        ("“a” ‘b’ – — … x\u00a0y", "\"a\" 'b' - - ... x y"),
        ("か\u3099 が किताब 한글", "が が किताब 한글"),
        ("ＡＢＣ１ ｶﾞ", "ABC1 ガ"),
    ],
)
def test_folding(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    "text, expected",
    [
        ("spin_lock(x86-64)", "spin lock x86 64"),
        ("abc漢字def ไทย", "abc 漢 字 def ไ ท ย"),
        ("किताब ΟΔΟΣ οδός", "किताब οδοσ οδοσ"),
        ("note² a¶b 😀x", "note a b x"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split()


def test_soundex_uses_only_latin_letters():
    assert [soundex(word) for word in ("robert", "Ashcraft", "4robert2", "123", "кот")] == [
        "R163",
        "A261",
        "R163",
        "",
        "",
    ]


def test_a_regex_word_boundary_is_a_word_boundary():
    """The regex planner relies on it."""
    everything = "".join(map(chr, range(min(sys.maxunicode, 0x32000))))
    assert set(shape(regex.sub(r"\w", "", everything))) == {" "}


def test_index_and_evaluator_split_any_text_alike():
    rng = random.Random(1)
    alphabet = [
        *"aZ9 _-\n\té\u0301\u00ad\u200d\u00a0ßİΣ１—…漢が\u3099ไั किि²😀\ufe0f",
        *map(chr, rng.sample(range(0xD800), 60)),
    ]
    for _ in range(3000):
        text = "".join(rng.choices(alphabet[: rng.choice([32, 99])], k=rng.randint(0, 12)))
        flat = flatten(text)
        assert [lower(flat)[start:end] for start, end in word_spans(flat)] == spaced(lower(flat)).split(), ascii(text)
        assert len(spaced(flat).split()) == len(word_spans(flat)), ascii(text)
        assert flatten(f"{text} {text}") == f"{flat} {flat}".strip(), ascii(text)


def test_matches_map_back_to_the_text():
    reading = Reading.of("  Die Straße,\n\n  die wa\ufb04e\u00a0und cafe\u0301s… so\u00adft ")
    found = [reading.text[slice(*reading.to_text(*span))] for span in word_spans(reading.flat)]
    assert found == ["Die", "Straße", "die", "wa\ufb04e", "und", "cafe\u0301s", "so\u00adft"]
    start = reading.unfolded.index("und")
    assert reading.flat[slice(*reading.from_unfolded(start, start + 3))] == "und"


def test_control_characters_are_shown_as_text():
    assert printable("a\x1b[2J\tb\n\x9b\u202e") == "a\\x1b[2J\tb\n\\x9b\\u202e"
    assert printable_field("a\tb\nc") == "a\\tb\\nc"


def test_a_long_text_collapses_as_a_short_one_does(monkeypatch):
    monkeypatch.setattr(folding, "_MANY_WORDS", 0)
    everything = "".join(map(chr, range(0x110000)))
    assert folding.collapse(everything) == " ".join(everything.split())
    chance = random.Random(1)
    for _ in range(2000):
        text = "".join(chance.choices("abé \n\x1c\u2003", k=chance.randrange(30)))
        assert folding.collapse(text) == " ".join(text.split())


def test_a_long_text_with_a_few_signs_folds_as_its_short_pieces_do():
    signs = [chr(code) for code in range(0x80, 0x10000) if unicodedata.category(chr(code))[0] in "PSZ"]
    filler = " plain" * 200
    for start in range(0, len(signs), 8):
        piece = "a" + "".join(signs[start : start + 8]) + "b"
        assert fold(piece + filler) == fold(piece) + filler
        assert words(piece + filler) == words(piece) + words(filler)
