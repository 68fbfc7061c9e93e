"""Proximity against an enumeration of every way to choose matches, written with none of the product's matching."""

import random
import re
from itertools import combinations, product

import pytest

from wfind_index.language.tree import Constant, Group, Not, Phrase, Regex, Term
from wfind_index.query.evaluate import holds_for_text
from wfind_index.query.proximity import Proximity
from wfind_index.text.reading import Reading

WORDS = ["a", "bb", "ccc", "dd"]
REGEXES = ["b+", ",", "c,? d", "a ,", ", ", "d"]


def leaf_matches(leaf, text):
    """Each as (first character, last character, first word, last word, first block, last block)."""
    flat = " ".join(text.split())
    blocks = [number for number, block in enumerate(text.split("\n\n")) for _ in " ".join(block.split()) + " "]
    words = list(re.finditer(r"[a-z]+", flat))
    if isinstance(leaf, Phrase):
        wanted = [term.text for term in leaf.terms]
        runs = [words[first : first + len(wanted)] for first in range(len(words))]
        spans = [(run[0].start(), run[-1].end()) for run in runs if [word[0] for word in run] == wanted]
    else:
        spans = [found.span() for found in re.finditer(leaf.pattern, flat)]
    for start, end in spans:
        touched = [number for number, word in enumerate(words) if word.start() < end and word.end() > start]
        touched = touched or [sum(word.start() < start for word in words)]
        crosses = flat[end - 1] == " " and blocks[end] != blocks[end - 1]
        yield start, end - 1, touched[0], touched[-1], blocks[start], blocks[end - 1] + crosses


def witnesses(node, text):
    """Every set of matches that makes the node true."""
    if isinstance(node, Phrase | Regex):
        return {frozenset({match}) for match in leaf_matches(node, text)}
    if isinstance(node, Constant):
        return {frozenset()} if node.value else set()
    if isinstance(node, Not):
        return set() if witnesses(node.operand, text) else {frozenset()}
    found = set()
    for chosen in combinations([witnesses(operand, text) for operand in node.operands], node.need):
        found |= {union for parts in product(*chosen) if fits(union := frozenset().union(*parts), node)}
    return found


def fits(matches, group):
    def spread(first, last):
        return max(match[last] for match in matches) - min(match[first] for match in matches) if matches else 0

    limits = (
        (group.charnear, spread(0, 1)),
        (group.wordnear, spread(2, 3)),
        (0 if group.paragraph else None, spread(4, 5)),
    )
    return all(limit is None or distance <= limit for limit, distance in limits)


def random_node(rng, depth):
    kind = rng.random()
    if depth == 0 or kind < 0.3:
        phrase = Phrase(tuple(Term("word", word) for word in rng.choices(WORDS, k=rng.choice([1, 1, 1, 2]))))
        return rng.choice([phrase] * 6 + [Regex(rng.choice(REGEXES))] * 3 + [Constant(rng.random() < 0.5)])
    return Not(random_node(rng, depth - 1)) if kind < 0.4 else random_group(rng, depth)


def random_group(rng, depth):
    operands = tuple(random_node(rng, depth - 1) for _ in range(rng.randint(1, 3)))
    need = rng.choice([len(operands), rng.randint(1, len(operands))])
    limits = rng.choice([None, rng.randint(0, 5)]), rng.choice([None, None, rng.randint(0, 16)]), rng.random() < 0.2
    return Group(operands, need, *limits)


@pytest.mark.parametrize("seed", range(4))
def test_proximity_equals_enumeration(seed):
    rng = random.Random(seed)
    trues = 0
    for _ in range(600):
        gaps = [" ", " ", " ", ", ", " , ", "\n", "\n\n"]
        text = "".join(rng.choice(WORDS) + rng.choice(gaps) for _ in range(rng.randint(1, 10))).strip()
        group = random_group(rng, rng.randint(1, 3))
        expected = bool(witnesses(group, text))
        trues += expected
        assert holds_for_text(group, Reading.of(text)) == expected, (text, group)
    assert 150 < trues < 450


def test_only_matches_in_a_qualifying_window_are_shown():
    group = Group((Phrase((Term("word", "a"),)), Phrase((Term("word", "b"),))), 2, wordnear=1)
    found = Proximity(Reading.of("a x x b a x x b x a"), lambda _: True, group).places(group)
    assert list(found) == [(6, 7), (8, 9)]
