"""Whether one word matches one term of a phrase."""

import re
from collections.abc import Callable
from functools import lru_cache

from wfind_index.language.tree import Term
from wfind_index.text.words import soundex


@lru_cache(maxsize=256)
def word_test(term: Term) -> Callable[[str], bool]:
    if term.kind == "word":
        return term.text.__eq__
    if term.kind == "any":
        return lambda word: True
    if term.kind == "glob":
        from fnmatch import translate  # its patterns cannot run away, however many stars there are

        glob = re.compile(translate(term.text))
        return lambda word: glob.match(word) is not None
    test = (lambda word: soundex(word) == term.text) if term.kind == "soundex" else _similar(term)
    return lru_cache(maxsize=200_000)(test)


def _similar(term: Term) -> Callable[[str], bool]:
    import jellyfish

    measure = jellyfish.damerau_levenshtein_distance if term.swaps else jellyfish.levenshtein_distance

    def test(word: str) -> bool:
        allowed = edits_allowed(term, len(word))
        return abs(len(word) - len(term.text)) <= allowed and measure(*_by_code_point(word, term.text)) <= allowed

    return test


def _by_code_point(first: str, second: str) -> tuple[str, str]:
    """jellyfish counts a letter with its marks as one. Spell both words with characters that never combine."""
    if first.isascii() and second.isascii():
        return first, second
    stand_ins = {ord(character): 0x20000 + number for number, character in enumerate(set(first + second))}
    return first.translate(stand_ins), second.translate(stand_ins)


def edits_allowed(term: Term, length: int) -> int:
    """How far a word of this length may be from a Levenshtein term."""
    return int(term.distance * max(length, len(term.text)) / 100 + 1e-9) if term.percent else int(term.distance)
