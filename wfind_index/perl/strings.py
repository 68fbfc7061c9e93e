"""The values of the Perl subset: strings with their variables, and the functions that may be called."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from urllib.parse import quote, unquote

from wfind_index.errors import LimitError, UsageError

MAX_SECONDS = 2.0  # for one URL
MAX_LENGTH = 1_000_000


class State:
    """What a running program can see: `$_`, and the groups of the last successful match."""

    def __init__(self, topic: str) -> None:
        self.topic = topic
        self.groups: tuple[str | None, ...] = ()
        self._deadline = time.monotonic() + MAX_SECONDS

    def group(self, number: int) -> str:
        return (self.groups[number] or "") if number < len(self.groups) else ""

    def seconds_left(self) -> float:
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left


Value = Callable[[State], str]
Values = Callable[[State], list[str]]  # Perl's list context

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "e": "\x1b", "a": "\a"}
_CASES: dict[str, Callable[[str], str]] = {
    "L": str.lower,
    "U": str.upper,
    "l": lambda text: text[:1].lower() + text[1:],
    "u": lambda text: text[:1].upper() + text[1:],
}
_STRING_PART = re.compile(
    r"""\$(?P<group>[1-9]\d{0,3}) | \$\{(?P<braced>[1-9]\d{0,3})\} | \\(?P<old>[1-9]) | (?P<whole>\$&)
      | (?P<topic>\$_(?!\w) | \$\{_\}) | (?P<variable>[$@]\{?\w+\}? | [$@]\{ | \$[$`'+])
      | \\x\{(?P<hex>[0-9a-fA-F]{1,5})\} | \\x(?P<byte>[0-9a-fA-F]{2}) | \\(?P<case>[LUluE]) | \\(?P<escaped>.) | .""",
    re.VERBOSE | re.DOTALL,
)


def unsupported(construct: str) -> UsageError:
    return UsageError(f"{construct} is outside the safe subset of Perl (s///, tr/// and $_ = ...)")


def bounded(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise LimitError(f"a string grew past the limit of {MAX_LENGTH:,} characters")
    return text


def is_true(text: str) -> bool:
    return text not in ("", "0")


def constant(text: str) -> Value:
    return lambda _: text


def group(number: int) -> Value:
    return lambda state: state.group(number)


def topic(state: State) -> str:
    return state.topic


def concatenation(parts: list[Value]) -> Value:
    def value(state: State) -> str:
        text = ""
        for part in parts:
            text = bounded(text + part(state))
        return text

    return value


def interpolation(body: str) -> Value:
    """A string in double quotes, or a replacement."""
    runs: list[tuple[str, str, list[Value]]] = [("", "", [])]  # the case of its first letter and of all, and its parts
    for token in _STRING_PART.finditer(body):
        first, whole, parts = runs[-1]
        if not (case := token["case"]):
            parts.append(_string_part(token))
        elif case in "lu":
            runs.append((case, whole, []))
        else:
            runs.append(("" if parts else first, case.strip("E"), []))
    return concatenation([_recased(first, whole, concatenation(parts)) for first, whole, parts in runs])


def _recased(first: str, whole: str, value: Value) -> Value:
    return lambda state: _CASES.get(first, str)(_CASES.get(whole, str)(value(state)))


def _string_part(token: re.Match[str]) -> Value:
    if token["variable"]:
        raise unsupported(f"the variable {token[0]}")
    if number := token["group"] or token["braced"] or token["old"]:
        return group(int(number))
    if token["whole"] or token["topic"]:
        return group(0) if token["whole"] else topic
    if digits := token["hex"] or token["byte"]:
        return constant(chr(int(digits, 16)))
    return constant(_ESCAPES.get(token["escaped"], token["escaped"]) if token["escaped"] else token[0])


def _uri_escape(text: str, unsafe: str | None = None) -> list[str]:
    """`unsafe` is the inside of a character class."""
    if unsafe is None:
        return [quote(text, safe="", errors="surrogateescape")]
    import regex

    from wfind_index.perl.regex_syntax import translate

    def encode(found: regex.Match[str]) -> str:
        return "".join(f"%{byte:02X}" for byte in found[0].encode(errors="surrogateescape"))

    return [regex.sub(translate(f"[{unsafe}]", folded=False), encode, text, timeout=MAX_SECONDS)]


def _uri_split(text: str) -> list[str]:
    """Scheme, authority, path, query and fragment, by appendix B of RFC 3986."""
    parts = re.match(r"(?:([^:/?#]+):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?", text, re.DOTALL)
    return list(parts.groups("")) if parts else []


def _uri_join(scheme: str = "", authority: str = "", path: str = "", query: str = "", fragment: str = "") -> list[str]:
    has_authority = bool(authority) or scheme == "file" or path.startswith("//")
    path = path.replace("?", "%3F").replace("#", "%23")
    if has_authority and path and not path.startswith("/"):
        path = "/" + path
    start = (scheme and f"{scheme}:") + (f"//{authority}" if has_authority else "")
    return [start + path + (query and f"?{query.replace('#', '%23')}") + (fragment and f"#{fragment}")]


# Each function, and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., list[str]], int]] = {
    "lc": (lambda text: [text.lower()], 1),
    "uc": (lambda text: [text.upper()], 1),
    "uri_unescape": (lambda text: [unquote(text, errors="surrogateescape")], 1),
    "uri_escape": (_uri_escape, 2),
    "uri_escape_utf8": (_uri_escape, 2),
    "uri_split": (_uri_split, 1),
    "uri_join": (_uri_join, 5),
}
