"""Start arguments with ranges and lists, in curl's syntax."""

import itertools
import re

from wfind_index.errors import LimitError, UsageError
from wfind_index.urls.normalize import without_password

MAX_EXPANSION = 100_000

_PART = re.compile(
    r"""(?P<login>\A[A-Za-z]+://[^/?\#]*@)
      | \\(?P<escaped>[][{}])
      | \{(?P<list>[^{}]*)\}
      | \[(?P<range>[0-9]+-[0-9]+|[a-z]-[a-z]|[A-Z]-[A-Z])(?::(?P<step>[0-9]+))?\]""",
    re.VERBOSE,
)
_MAX_DIGITS = 100


def expand(pattern: str) -> list[str]:
    """Each string the pattern stands for, the last range varying fastest. Other brackets are ordinary text."""
    choices: list[list[str]] = []
    count, position = 1, 0
    for part in _PART.finditer(pattern):
        if part["range"]:
            values = _range(part, pattern)
        elif part["list"] is not None:
            values = part["list"].split(",")
        else:
            values = [part["login"] or part["escaped"]]
        count *= len(values)
        if count > MAX_EXPANSION:
            raise _too_many(pattern)
        choices += [[pattern[position : part.start()]], values]
        position = part.end()
    return ["".join(parts) + pattern[position:] for parts in itertools.product(*choices)]


def _range(part: re.Match[str], pattern: str) -> list[str]:
    if len(part[0]) > _MAX_DIGITS:
        raise LimitError(f"a range in {without_password(pattern)} is past the limit of {_MAX_DIGITS} characters")
    first, last = part["range"].split("-")
    low, high = (int(first), int(last)) if first.isdigit() else (ord(first), ord(last))
    step = int(part["step"] or 1)
    if high < low or not step:
        fault = "runs backwards" if step else "has a step of 0"
        raise UsageError(f"the range {part[0]} in {without_password(pattern)} {fault}")
    if (high - low) // step >= MAX_EXPANSION:
        raise _too_many(pattern)
    width = len(first) if first.startswith("0") else 0
    return [str(n).zfill(width) if first.isdigit() else chr(n) for n in range(low, high + 1, step)]


def _too_many(pattern: str) -> LimitError:
    return LimitError(f"the ranges in {without_password(pattern)} expand past the limit of {MAX_EXPANSION:,} URLs")
