"""A quick test that most texts fail, for regular expressions of digits and punctuation: dates, addresses, versions.

They hold no word for the index to narrow by, and the engine would try them at every digit. A search that begins with a
literal character skips ahead several times as fast.
"""

import re
from functools import lru_cache
from typing import Any

from wfind_index.language.tree import Regex
from wfind_index.query.regex_words import parse_tree

_DIGIT = r"[^\x00-/:-\x7f]"  # or anything but ASCII, since engines differ on what else is a digit
_MOST_REPEATS = 20


@lru_cache(maxsize=256)
def sieve(test: Regex) -> re.Pattern[str] | None:
    """A pattern of fixed length that is found inside every match."""
    runs: list[list[str]] = [[]]
    for operator, argument in parse_tree(test) or ():
        if operator.name == "AT":
            continue
        least, most, items = argument if operator.name.endswith("_REPEAT") else (1, 1, [(operator, argument)])
        character = _character(*items[0]) if len(items) == 1 else ""
        if character and (runs[-1] or character not in (_DIGIT, re.escape(" "))):
            runs[-1] += [character] * min(least, _MOST_REPEATS)
        if not (character and least == most <= _MOST_REPEATS):
            runs.append([])
    longest = max(runs, key=len)
    return re.compile("".join(longest)) if len(longest) > 1 else None


def _character(operator: Any, argument: Any) -> str:
    """Letters are left out, since their case and folding are the engine's business."""
    if operator.name == "LITERAL":
        return re.escape(chr(argument)) if argument < 128 and not chr(argument).isalpha() else ""
    return _DIGIT if operator.name == "IN" and all(_is_digit(*member) for member in argument) else ""


def _is_digit(operator: Any, argument: Any) -> bool:
    if operator.name == "RANGE":
        return bool(ord("0") <= argument[0] and argument[1] <= ord("9"))
    return bool(operator.name == "CATEGORY" and argument.name == "CATEGORY_DIGIT")
