"""The words that any match of a regular expression must hold, so that the index can narrow the search.

A regex is boiled down to outlines: strings of lower-case word characters, spaces (a word certainly ends here) and
GAP (anything at all). Whatever is not understood is a GAP, which constrains nothing.
"""

import re
import warnings
from collections.abc import Sequence
from functools import lru_cache
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from wfind_index.language.tree import Expression, Group, Phrase, Regex, Term
from wfind_index.text.folding import fold, lower
from wfind_index.text.words import shape, spaced

GAP = "\0"
_MOST_OUTLINES = 16
_MOST_BRANCHES = 20_000
_ANYTHING = frozenset({GAP})

Outlines = frozenset[str]


@lru_cache(maxsize=16)
def exact_tree(pattern: str) -> Any:
    """The syntax tree, or None if Python's own parser may not read the pattern as the `regex` package does."""
    # POSIX classes and fuzzy matching would be taken for literal text.
    if ("[:" in pattern or "{" in pattern) and re.search(r"\[:|\{[^}]*[eids]", re.sub(r"(?s)\\.", "_", pattern)):
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            tree = _parser.parse(pattern)
    except (re.error, Warning, OverflowError, RecursionError):
        return None
    return None if tree.state.flags & (re.ASCII | re.VERBOSE) else tree


def parse_tree(test: Regex) -> Any:
    """The same, but a class that only the `regex` package knows is read as `\\D`, of which nothing may be assumed."""
    return exact_tree(test.pattern) or exact_tree(re.sub(r"(?s)\\[pP]\{[^}]*\}|\\[pP]?.", _stand_in, test.pattern))


def _stand_in(escape: re.Match[str]) -> str:
    if escape[0] == r"\p{posix_digit}":
        return r"\d"
    return "(?=)" if escape[0] == r"\K" else r"\D" if escape[0][1] in "pPh" else escape[0]


def equivalent_words(test: Regex) -> Expression | None:
    """For `/foo|bar/`, `*foo* -or *bar*`, which the index can answer by itself."""
    inside = test.pattern[1:-1].removeprefix("?:") if test.pattern[:1] + test.pattern[-1:] == "()" else test.pattern
    words = inside.lower().split("|")
    if test.cased or not test.folded or not inside.isascii() or not all(map(str.isalnum, words)):
        return None
    return _combine([Phrase((Term("glob", f"*{word}*"),)) for word in words], every=False)


def required_words(test: Regex) -> Expression | None:
    tree = parse_tree(test)
    if tree is None:
        return None
    return _combine([_either(outlines) for outlines in _Outliner(test.folded).stretches(tree)], every=True)


class _Outliner:
    def __init__(self, folded: bool) -> None:
        self._folded = folded  # if not, the text's characters may look otherwise in the index

    def stretches(self, items: Any) -> list[Outlines]:
        """Consecutive stretches of a match. A new one begins when the outlines grow too many."""
        stretches = [frozenset({""})]
        for operator, argument in items:
            outlines = self._item(operator.name, argument)
            before = stretches[-1]
            if len(before) * len(outlines) <= max(_MOST_OUTLINES, len(before), len(outlines)):
                stretches[-1] = frozenset(_tidy(first + second) for first in before for second in outlines)
            else:
                stretches.append(outlines)
        return stretches

    def _sequence(self, items: Any) -> Outlines:
        first, *rest = self.stretches(items)
        return frozenset(_tidy(outline + GAP) for outline in first) if rest else first

    def _item(self, operator: str, argument: Any) -> Outlines:
        if operator == "LITERAL":
            return frozenset({self._character(chr(argument))})
        if operator == "IN":
            return _few([self._class_member(name.name, value) for name, value in argument], most=4)
        if operator == "BRANCH":
            return _few([self._sequence(branch) for branch in argument[1]], most=_MOST_BRANCHES)
        if operator == "SUBPATTERN":
            return _ANYTHING if argument[1] & (re.ASCII | re.VERBOSE) else self._sequence(argument[3])
        if operator == "ATOMIC_GROUP":
            return self._sequence(argument)
        if operator.endswith("_REPEAT"):
            return self._repeat(*argument)
        if operator == "AT":
            return frozenset({" " if self._folded and argument.name != "AT_NON_BOUNDARY" else ""})
        return frozenset({""}) if operator.startswith("ASSERT") else _ANYTHING

    def _character(self, character: str) -> str:
        if not character.isascii():
            if not self._folded:
                return lower(fold(character)) if _folds_alone(character) else GAP
            if shape(character) == "m":
                return GAP
        if shape(character) == " ":
            return " "
        small = lower(character)
        return small if len(small) == 1 and (small.isascii() or _is_folded(small)) else GAP

    def _class_member(self, name: str, value: Any) -> Outlines:
        if name == "LITERAL":
            return frozenset({self._character(chr(value))})
        separates = ("CATEGORY_SPACE", "CATEGORY_NOT_WORD") if self._folded else ("CATEGORY_SPACE",)
        return frozenset({" "}) if name == "CATEGORY" and value.name in separates else _ANYTHING

    def _repeat(self, least: int, most: int, items: Any) -> Outlines:
        once = self._sequence(items)
        if most > 1 and not once <= {" ", ""}:
            once = frozenset(_tidy(outline + GAP) for outline in once) if least else _ANYTHING
        return once if least or once == _ANYTHING else once | {""}


def _is_folded(character: str) -> bool:
    return fold(character) == character


def _folds_alone(character: str) -> bool:
    """Whether it is a letter that folds in the same way whatever its case and neighbours: Latin, Cyrillic or Han."""
    return (
        character.isalpha()
        and ("\xc0" <= character <= "\u0148" or "\u0400" <= character <= "\u045f" or "\u4e00" <= character <= "\u9fa5")
        and shape(fold(character)).strip("ah") == ""
    )


def _few(alternatives: list[Outlines], most: int) -> Outlines:
    outlines = frozenset().union(*alternatives)
    return outlines if len(outlines) <= most and GAP not in outlines else _ANYTHING


def _tidy(outline: str) -> str:
    return outline.replace("  ", " ").replace(GAP + GAP, GAP)


def _either(outlines: Outlines) -> Expression | None:
    choices = [_combine([_phrase(piece) for piece in outline.split(GAP)], every=True) for outline in sorted(outlines)]
    return None if None in choices else _combine(choices, every=False)


def _phrase(piece: str) -> Phrase | None:
    """The first word may be the end of a longer one, and the last the beginning."""
    words = spaced(piece).split()
    if not words:
        return None
    if shape(piece[0]) == "a":
        words[0] = "*" + words[0]
    if piece[-1] != " ":
        words[-1] += "*"
    # A letter or two at either end of a word would stand for much of the vocabulary.
    kept = [word for word in words if "*" not in word or len(word.strip("*").encode()) > 2]
    return Phrase(tuple(Term("glob" if "*" in word else "word", word) for word in kept)) if kept else None


def _combine(parts: Sequence[Expression | None], every: bool) -> Expression | None:
    operands = tuple(dict.fromkeys(part for part in parts if part is not None))
    if len(operands) < 2:
        return operands[0] if operands else None
    return Group(operands, len(operands) if every else 1)
