"""The shortcuts of grep choose the very lines that the `regex` package does, line by line."""

import random
import re
import sys

import pytest
import regex

from tests.query import random_queries
from tests.support.stores import SITE, fill
from wfind_index.perl.regex_syntax import translate
from wfind_index.perl.word_lists import factored
from wfind_index.query.grep.choosing import Chooser
from wfind_index.query.grep.finding import run_grep
from wfind_index.query.grep.pattern import is_alike
from wfind_index.query.grep.request import Request
from wfind_index.query.grep.sieve import CATEGORIES
from wfind_index.query.lines import shown
from wfind_index.query.results import Account
from wfind_index.store.database import Store

ODD = "\n٢٠٢٤-٠١ \u212aot ſoft ıZ İz\nx\x1cy red\u2003barn door²\nCAFÉ КОТ red\u0301"
ATOMS = [*random_queries.ATOMS, "kot", "iz", "café", "кот", r"\d{4}-\d\d", r"\s", r"\w{3}", "[a-k]{2}", r"\K", "|", "x"]


def found(store, request):
    documents = run_grep([store], Chooser(request), (), Account())
    return {
        (one.url.removeprefix(SITE), line.number): line.marks
        for one in documents
        for lines in one.lines(0, 0)
        for line in lines
    }


@pytest.mark.parametrize("seed", range(2))
def test_the_lines_are_those_of_the_plain_way(tmp_path, seed):
    rng, telling = random.Random(seed), 0
    texts = {f"d{number}": random_queries.text(rng) + "red" for number in range(20)} | {"odd": ODD}
    lines = {
        (name, number): line
        for name, text in texts.items()
        for number, line in enumerate(shown(text, False).split("\n"), 1)
    }
    with Store(fill(tmp_path, texts)) as store:
        for _ in range(400):
            pattern, ignore_case = "".join(rng.choices(ATOMS, k=rng.randint(1, 3))), rng.random() < 0.5
            plain = regex.compile(translate(pattern, folded=False), regex.IGNORECASE if ignore_case else 0)
            expected = {
                place: [match.span() for match in plain.finditer(line) if match[0]]
                for place, line in lines.items()
                if plain.search(line)
            }
            assert found(store, Request((pattern,), ignore_case=ignore_case)) == expected, (pattern, ignore_case)
            telling += bool(expected)
    assert telling > 100


def test_every_member_of_a_class_is_known_or_has_a_sign():
    everything = "".join(map(chr, [*range(0xD800), *range(0xE000, sys.maxunicode + 1)])).replace("\n", "")
    for escape, name in ((r"\d", "CATEGORY_DIGIT"), (r"\s", "CATEGORY_SPACE"), (r"\w", "CATEGORY_WORD")):
        first_bytes = {member.encode()[0] for member in regex.findall(escape, everything)}
        assert first_bytes <= set(b"".join(CATEGORIES[name]))


def test_the_engines_agree_on_the_characters_that_are_left_to_the_quick_one():
    alike = "".join(filter(is_alike.__wrapped__, map(chr, range(0x20000))))
    for pattern in (r"\w", r"\s", r"\d", "(?i)[a-z]"):
        assert set(re.findall(pattern, alike)) == set(regex.findall(pattern, alike)), pattern
    cased = "".join(letter for letter in alike if letter.lower() != letter.upper())
    for letter in cased:
        assert re.findall(f"(?i){letter}", cased) == regex.findall(f"(?i){letter}", cased), letter


def test_a_factored_list_of_words_has_the_same_matches():
    rng = random.Random(1)
    for _ in range(200):
        words = ["".join(rng.choices(["a", "b", "c", "A", r"\.", " "], k=rng.randint(1, 4))) for _ in range(20)]
        frame = rng.choice(["{}", r"\b({})\b", "(?i)(?:{})c", r"\({}", "[({})]", "{}+", "(?={})"])
        pattern, text = frame.format("|".join(words)), "".join(rng.choices("abcA. (", k=60))
        spans = [[match.span() for match in re.finditer(one, text)] for one in (pattern, factored(pattern))]
        assert spans[0] == spans[1], pattern
    assert factored("|".join(f"word{letter}" for letter in "abcdefghijklmnopq")).count("w") == 1
