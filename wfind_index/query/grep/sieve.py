"""Finding the few lines that may match, at the speed of a plain byte search.

Every match of most patterns holds some run of characters and classes, as `-\\d\\d-\\d\\d` in a date. Translating the
text so that all members of a class become one byte makes that run a fixed string; ignoring case is the same thing.
A class's members outside ASCII take several bytes, so any line with a byte that is a sign of one is kept too.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from math import prod
from typing import Any, NamedTuple

from wfind_index.language.tree import Regex
from wfind_index.perl.word_lists import any_of
from wfind_index.query.cutting import NEWLINE
from wfind_index.query.regex_words import parse_tree
from wfind_index.text.folding import LINE_HYPHEN

_SIGN = 0xFF  # what signs are translated to; no UTF-8 holds it
_FIRST_BYTES = bytes(range(0xC2, 0xF5))
_DIGITS = bytes(range(48, 58))
_LOWER = bytes(range(97, 123))
CATEGORIES = {
    "CATEGORY_DIGIT": (_DIGITS, b"\xd9\xdb\xdf\xe0\xe1\xea\xef\xf0"),
    "CATEGORY_SPACE": (b"\t\v\f\r\x1c\x1d\x1e\x1f ", b"\xc2\xe1\xe2\xe3"),
    "CATEGORY_WORD": (_DIGITS + _LOWER + _LOWER.upper() + b"_", _FIRST_BYTES),
}
_CASE_SIGNS = {"i": b"\xc4", "k": b"\x84", "s": b"\xc5"}  # of ı and İ, the Kelvin sign, and ſ
_LONGEST_RUN = 40
_FEW_NEEDLES = 8  # more are quicker as one regular expression
_RARE = 1e-4  # matches for each byte of text; a sieve that lets fewer through is not worth translating for
_COMMON = 0.02  # one that lets more through saves nothing


class _Slot(NamedTuple):
    members: frozenset[int]
    signs: frozenset[int] = frozenset()


_Run = list[_Slot]


class Sieve:
    """Lets through every line that holds one of some runs, or a sign."""

    def __init__(self, runs: list[_Run]) -> None:
        slots = {slot for run in runs for slot in run}
        signs = {sign for slot in slots for sign in slot.signs}
        classes = _merged_classes(slot.members for slot in slots if len(slot.members) > 1)
        table = bytearray(range(256))
        for member, members in classes.items():
            table[member] = min(members)
        if classes:
            for sign in signs:
                table[sign] = _SIGN
        self._table = bytes(table) if classes else None
        needles = {bytes(table[min(slot.members)] for slot in run) for run in runs}
        self._needles = [bytes([sign]) for sign in {table[sign] for sign in signs}]
        self._many = needles if len(needles) > _FEW_NEEDLES else set()
        self.is_slow = bool(self._many)
        self._needles += needles - self._many
        self._search: re.Pattern[bytes] | None = None
        shares = {slot: _share(classes.get(min(slot.members), slot.members)) for slot in slots}
        self.share = sum(prod(map(shares.__getitem__, run)) for run in runs) + _share(signs) / 10
        self.cost = self.share + (_RARE if classes else 0)

    def line_starts(self, block: bytes) -> list[int]:
        view = block.translate(self._table) if self._table else block
        starts = []
        if self._many:
            self._search = self._search or _any_needle(self._many)
            starts = [view.rfind(NEWLINE, 0, found.start()) + 1 for found in self._search.finditer(view)]
        for needle in self._needles:
            at = view.find(needle)
            while at >= 0:
                starts.append(view.rfind(NEWLINE, 0, at) + 1)
                at = view.find(NEWLINE, at)
                at = view.find(needle, at) if at >= 0 else at
        return sorted(set(starts)) if starts and (self._many or len(self._needles) > 1) else starts


def sieve_for(test: Regex) -> Sieve | None:
    tree = parse_tree(test)
    runs = None if tree is None else _best_runs(tree, test.cased)
    return sieve if runs and (sieve := Sieve(runs)).share < _COMMON else None


def _any_needle(needles: Iterable[bytes]) -> re.Pattern[bytes]:
    """It takes the rest of the line too."""
    return re.compile(f"(?:{any_of(needle.decode('latin-1') for needle in needles)}).*".encode("latin-1"))


def _best_runs(items: Any, cased: bool) -> list[_Run] | None:
    """Runs of which every match holds one, chosen to be as rare as can be."""
    parts = list(_parts(items, cased))
    choices = [part for part in parts if isinstance(part, list)]
    # A wide class swallows the letters beside it, so a part of a run may be rarer than the whole.
    widths = {len(part.members) for part in parts if isinstance(part, _Slot)}
    for widest in widths:
        narrow = (part if isinstance(part, _Slot) and len(part.members) <= widest else None for part in parts)
        choices += [[list(filter(None, run))[:_LONGEST_RUN]] for is_run, run in groupby(narrow, bool) if is_run]
    if len(choices) < 2:
        return choices[0] if choices else None
    return min(choices, key=lambda runs: Sieve(runs).cost)


def _parts(items: Any, cased: bool) -> Iterator[_Slot | list[_Run] | None]:
    """A match from left to right: a slot for one byte, the runs of a set of alternatives, or None for anything."""
    for operator, argument in items:
        name = operator.name
        if name == "LITERAL" and argument > 127 and (cased or _has_no_case(chr(argument))):
            yield from (_Slot(frozenset({byte})) for byte in chr(argument).encode(errors="surrogatepass"))
        elif name in ("LITERAL", "IN"):
            yield _slot(argument if name == "IN" else [(operator, argument)], cased)
        elif name == "SUBPATTERN" and not argument[1] & ~(re.IGNORECASE | re.DOTALL | re.MULTILINE):
            _, added, removed, inner = argument
            yield from _parts(inner, bool(removed & re.IGNORECASE) or (cased and not added & re.IGNORECASE))
        elif name.endswith("_REPEAT"):
            least, most, inner = argument
            some = list(_parts(inner, cased))[:_LONGEST_RUN] if least else []
            if len(some) == _LONGEST_RUN:
                some.append(None)
            some *= min(least, _LONGEST_RUN)
            # The first repeats follow what stands before them, and the last ones lead up to what comes after.
            yield from some if least == most <= _LONGEST_RUN else [*some, None, *some]
        elif name == "BRANCH":
            branches = [_best_runs(branch, cased) for branch in argument[1]]
            yield [run for runs in branches for run in runs or ()] if all(branches) else None
        elif name != "AT" and not name.startswith("ASSERT"):
            yield None


def _has_no_case(character: str) -> bool:
    return character.lower() == character.upper()


def _slot(members: Any, cased: bool) -> _Slot | None:
    inside: set[int] = set()
    signs: set[int] = set()
    for operator, argument in members:
        if operator.name == "CATEGORY" and argument.name in CATEGORIES:
            inside.update(CATEGORIES[argument.name][0])
            signs.update(CATEGORIES[argument.name][1])
        elif operator.name == "LITERAL" and argument < 128:
            inside.add(argument)
        elif operator.name == "RANGE" and argument[1] < 128:
            inside.update(range(argument[0], argument[1] + 1))
        else:
            return None
    if not cased:
        inside.update(bytes(inside).swapcase())
        signs.update(sign[0] for letter, sign in _CASE_SIGNS.items() if ord(letter) in inside)
    if ord("-") in inside:
        signs.add(LINE_HYPHEN.encode()[0])  # it is shown as a hyphen
    inside.discard(ord("\n"))
    return _Slot(frozenset(inside), frozenset(signs)) if inside else None


def _merged_classes(classes: Iterable[frozenset[int]]) -> dict[int, frozenset[int]]:
    """Each byte's class, once those that overlap are one."""
    merged: dict[int, frozenset[int]] = {}
    for members in classes:
        whole = members.union(*{merged[member] for member in members if member in merged})
        merged |= dict.fromkeys(whole, whole)
    return merged


def _share(members: Iterable[int]) -> float:
    """Roughly how much of a technical text these bytes make up."""
    return sum(0.12 if byte == 32 else 0.026 if byte in _LOWER else 0.003 if byte < 128 else 0.001 for byte in members)
