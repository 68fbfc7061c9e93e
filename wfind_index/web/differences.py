"""A unified diff as the page shows it, with the words that differ within each changed line."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from wfind_index.text.words import shape

_HUNK_HEADER = re.compile(r"^@@ -\S+ \+(\d+)\S* @@$", re.MULTILINE)
_TOKEN_SHAPE = re.compile(r"a[am]*|hm*|.")  # a word as the index knows it, so a Japanese character is one
_MOST_TOKENS = 2000  # comparing takes quadratic time, so a longer change is marked as a whole
_LEAST_LIKENESS = 0.5  # below this, the shared words are mostly chance

Piece = tuple[str, bool]  # text, and whether it differs


class DiffLine(NamedTuple):
    kind: str  # same, removed or added
    pieces: list[Piece]


class Hunk(NamedTuple):
    line: int  # of its first difference, in the later version
    lines: list[DiffLine]


def hunks(diff: str) -> list[Hunk]:
    _, *starts_and_bodies = _HUNK_HEADER.split(diff)
    found = []
    for start, body in zip(starts_and_bodies[::2], starts_and_bodies[1::2], strict=True):
        lines = body.strip("\n").split("\n")
        context = next((number for number, line in enumerate(lines) if not line.startswith(" ")), 0)
        found.append(Hunk(max(int(start) + context, 1), list(_lines(lines))))
    return found


def _lines(lines: Sequence[str]) -> Iterator[DiffLine]:
    for same, group in groupby(lines, lambda line: line.startswith(" ")):
        run = list(group)
        if same:
            yield from (DiffLine("same", [(line[1:], False)]) for line in run if line.strip())
            continue
        old, new = (_tokens("".join(line[1:] + "\n" for line in run if line[:1] == sign)) for sign in "-+")
        shared_in_old, shared_in_new = _shared(old, new)
        yield from _changed("removed", old, shared_in_old)
        yield from _changed("added", new, shared_in_new)


def _tokens(text: str) -> list[str]:
    return [text[slice(*token.span())] for token in _TOKEN_SHAPE.finditer(shape(text))]


def _shared(old: list[str], new: list[str]) -> tuple[set[int], set[int]]:
    """The places in each of the tokens that both have."""
    head = _same_start(old, new)
    tail = _same_start(old[head:][::-1], new[head:][::-1])
    blocks = [(0, 0, head), (len(old) - tail, len(new) - tail, tail)]
    between = old[head : len(old) - tail], new[head : len(new) - tail]
    if max(map(len, between)) <= _MOST_TOKENS:
        matcher = SequenceMatcher(str.isspace, *between, autojunk=False)
        blocks += [(head + block.a, head + block.b, block.size) for block in matcher.get_matching_blocks()]
    steps = [(in_old + step, in_new + step) for in_old, in_new, size in blocks for step in range(size)]
    if len(steps) < _LEAST_LIKENESS * min(len(old), len(new)):
        return set(), set()
    return {in_old for in_old, _ in steps}, {in_new for _, in_new in steps}


def _same_start(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (one, other) in pairs if one != other), min(len(old), len(new)))


def _changed(kind: str, tokens: list[str], shared: set[int]) -> Iterator[DiffLine]:
    line: list[Piece] = []
    for at, token in enumerate(tokens):
        if token != "\n":
            line.append((token, at not in shared))
            continue
        runs = groupby(line, lambda piece: piece[1])
        yield DiffLine(kind, [("".join(text for text, _ in run), differs) for differs, run in runs])
        line = []
