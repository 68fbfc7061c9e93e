"""The words that any match of a regular expression must hold, so that the index can narrow the search.

A regex is boiled down to outlines: strings of lower-case word characters, spaces (a word certainly ends here) and
GAP (anything at all). Whatever is not understood is a GAP, which constrains nothing.
"""

import re
import warnings
from re import _parser  # type: ignore[attr-defined]
from typing import Any

from wfind_index.language.tree import Expression, Group, Phrase, Regex, Term
from wfind_index.text.folding import lower
from wfind_index.text.words import shape, spaced

GAP = "\0"
_MOST_OUTLINES = 16
_ANYTHING = frozenset({GAP})

# POSIX classes and fuzzy matching, which Python's own parser would take for literal text.
_FOREIGN = re.compile(r"\[:|\{[^}]*[eids]")

Outlines = frozenset[str]


def parse_tree(test: Regex) -> Any:
    """The syntax tree, or None if Python's own parser may not read the pattern as the `regex` package does."""
    if _FOREIGN.search(test.pattern):
        return None
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            tree = _parser.parse(test.pattern)
    except (re.error, Warning, OverflowError, RecursionError):
        return None
    return None if tree.state.flags & (re.ASCII | re.VERBOSE) else tree


def required_words(test: Regex) -> Expression | None:
    tree = parse_tree(test)
    if tree is None:
        return None
    return _combine([_either(outlines) for outlines in _Outliner(test.folded).stretches(tree)], every=True)


class _Outliner:
    def __init__(self, folded: bool) -> None:
        self._folded = folded  # if not, only ASCII is sure to look the same in the index

    def stretches(self, items: Any) -> list[Outlines]:
        """Consecutive stretches of a match. A new one begins when the outlines grow too many."""
        stretches = [frozenset({""})]
        for operator, argument in items:
            outlines = self._item(operator.name, argument)
            joined = frozenset(_tidy(first + second) for first in stretches[-1] for second in outlines)
            if len(joined) <= _MOST_OUTLINES:
                stretches[-1] = joined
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
            return _few([self._sequence(branch) for branch in argument[1]], most=200)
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
        if not character.isascii() and (not self._folded or shape(character) == "m"):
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
    from wfind_index.text.folding import fold

    return fold(character) == character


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


def _combine(parts: "list[Expression | None] | list[Phrase | None]", every: bool) -> Expression | None:
    operands = tuple(dict.fromkeys(part for part in parts if part is not None))
    if len(operands) < 2:
        return operands[0] if operands else None
    return Group(operands, len(operands) if every else 1)
