"""A unified diff as the page shows it, with the words that differ within each changed line."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

_HUNK_HEADER = re.compile(r"^@@ -\S+ \+(\d+)\S* @@$", re.MULTILINE)
_TOKEN = re.compile(r"\w+|\n|[^\S\n]+|.")
_MOST_TOKENS = 2000  # comparing takes quadratic time, so a longer change is shown by whole lines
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
        old, new = (_TOKEN.findall("".join(line[1:] + "\n" for line in run if line[:1] == sign)) for sign in "-+")
        shared_in_old, shared_in_new = _shared(old, new)
        yield from _changed("removed", old, shared_in_old)
        yield from _changed("added", new, shared_in_new)


def _shared(old: list[str], new: list[str]) -> tuple[set[int], set[int]]:
    """The places in each of the tokens that both have."""
    if max(len(old), len(new)) > _MOST_TOKENS:
        return set(), set()
    blocks = SequenceMatcher(str.isspace, old, new, autojunk=False).get_matching_blocks()
    if sum(block.size for block in blocks) < _LEAST_LIKENESS * min(len(old), len(new)):
        return set(), set()
    steps = [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]
    return {in_old for in_old, _ in steps}, {in_new for _, in_new in steps}


def _changed(kind: str, tokens: list[str], shared: set[int]) -> Iterator[DiffLine]:
    line: list[Piece] = []
    for at, token in enumerate(tokens):
        if token != "\n":
            line.append((token, at not in shared))
            continue
        runs = groupby(line, lambda piece: piece[1])
        yield DiffLine(kind, [("".join(text for text, _ in run), differs) for differs, run in runs])
        line = []
