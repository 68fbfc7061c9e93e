"""troff's arithmetic: left to right, with no precedence, in the units of a terminal."""

import operator
import re
from collections.abc import Callable

from wfind_index.extract.troff.escapes import render

_UNITS = {"": 1, "u": 1, "i": 240, "c": 94, "P": 40, "v": 40, "m": 24, "n": 24, "p": 3, "M": 0, "s": 1, "z": 1, "f": 1}
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": lambda left, right: int(left / right) if right else 0,
    "%": lambda left, right: left % right if right else 0,
    "<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge, "=": operator.eq, "==": operator.eq,
    "<>": operator.ne, "<?": min, ">?": max,
    "&": lambda left, right: left > 0 and right > 0,
    ":": lambda left, right: left > 0 or right > 0,
}  # fmt: skip
_TERM = re.compile(r"([-+|]*)(?:(\d{1,12}\.?\d{0,12}|\.\d{1,12})([uicPvmnpMszf]?)|\\w(.)(.*?)\4u?|(\())")
_OPERATOR = re.compile(r"[<>=]=|<>|[<>]\?|[-+*/%<>=&:]")
_SPACES = re.compile(" *")
_LARGEST = 2**31


def evaluate(text: str) -> tuple[int, str]:
    """The value of the expression that starts the text, and the rest of the text."""
    outer: list[tuple[int, str, int]] = []  # value, operator and sign before each open parenthesis
    value, pending, position = 0, "+", 0

    def skip(at: int) -> int:
        spaces = _SPACES.match(text, at) if outer else None
        return spaces.end() if spaces else at

    while term := _TERM.match(text, skip(position)):
        signs, digits, unit, _, measured, parenthesis = term.groups()
        sign = -1 if signs.count("-") % 2 else 1
        position = term.end()
        if parenthesis:
            outer.append((value, pending, sign))
            value, pending = 0, "+"
            continue
        size = int(float(digits) * _UNITS[unit]) if digits else len(render(measured)) * _UNITS["n"]
        value = _apply(pending, value, sign * size)
        while outer and text.startswith(")", skip(position)):
            position = skip(position) + 1
            left, pending, sign = outer.pop()
            value = _apply(pending, left, sign * value)
        following = _OPERATOR.match(text, skip(position))
        if not following:
            break
        pending, position = following[0], following.end()
    return value, text[position:]


def _apply(name: str, left: int, right: int) -> int:
    return max(-_LARGEST, min(_LARGEST, int(_OPERATORS[name](left, right))))
