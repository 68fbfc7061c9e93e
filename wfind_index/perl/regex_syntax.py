"""Perl regular expressions, rewritten for the `regex` package and, if asked, for folded text.

The result means the same to Python's own `re` parser or is refused by it, so that a planner may read it with that.
"""

from __future__ import annotations

import re
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from wfind_index.errors import UsageError
from wfind_index.text.folding import fold

if TYPE_CHECKING:
    import regex

# The regex package writes out the least number of repeats, so nested counts could take all memory to compile.
MAX_EXPANDED_SIZE = 100_000
_MAX_FOLDED_RANGE = 256  # a wider range names a script or a block, not accented letters

_CHARACTER = r"""
    \\x\{\s*(?P<hex>[0-9a-fA-F]+)\s*\} | \\x(?P<byte>[0-9a-fA-F]{1,2}) | \\N\{U\+(?P<point>[0-9a-fA-F]+)\}
  | \\o\{(?P<octal>[0-7]+)\} | \\(?P<zero>0[0-7]{0,2}) | \\c(?P<control>[ -~]) | \\N\{(?P<named>[A-Za-z][^}]*)\}
  | \\(?P<escaped>[^A-Za-z0-9]) | (?P<escape>\\e) | \\Q(?P<quoted>.*?)(?:\\E|\Z)
  | (?P<kept>\\[pP]\{[^}]*\} | \\[pP]. | \\u[0-9a-fA-F]{4} | \\U[0-9a-fA-F]{8})
"""
_OUTSIDE = (
    _CHARACTER
    + r"""
  | \\(?:k<(?P<ref1>\w+)> | k'(?P<ref2>\w+)' | [kg]\{(?P<ref3>-?\w+)\} | g(?P<ref4>-?\d+))
  | (?P<comment>\(\?\#[^)]*\)) | (?P<code>\(\?\??\{) | \(\?(?:P?<(?P<name1>\w+)> | '(?P<name2>\w+)')
  | (?P<count>\{(?=,?\d)(?P<least>\d*)(?:,\d*)?\}) | (?P<other>\\?.)
"""
)
_INSIDE = _CHARACTER + r"| \[:(?P<posix>\^?[a-z]+):\] | (?P<other>\\?.)"

_VERTICAL = r"\n\x0b\f\r\x85\u2028\u2029"
# White space has become single spaces, so the end of the text is never before a line break.
_ESCAPES = {
    r"\z": r"\Z",
    r"\E": "",
    r"\N": r"[^\n]",
    r"\H": r"[^\h]",
    r"\v": f"[{_VERTICAL}]",
    r"\V": f"[^{_VERTICAL}]",
}
_CLASS_ESCAPES = {r"\E": "", r"\H": r"\P{Blank}", r"\v": _VERTICAL}
_POSIX = {"alnum": "posix_alnum", "digit": "posix_digit", "punct": "posix_punct", "xdigit": "posix_xdigit"}


def translate(perl: str, folded: bool) -> str:
    """Raises UsageError unless the result compiles."""
    pattern = rewritten(perl, folded)
    # A long list of words is as valid as its first, and would take a tenth of a second to compile.
    checked(re.sub(r"(?:\|[A-Za-z0-9]++(?=\|)){16,}", "", pattern) if "|" in pattern else pattern, perl)
    return pattern


def rewritten(perl: str, folded: bool) -> str:
    """The result may yet be wrong."""
    if perl.isascii() and not any(syntax in perl for syntax in ("\\", "[", "{", "(?")):
        return perl
    try:
        return _Translation(unicodedata.normalize("NFC", perl) if folded else perl, folded).run()
    except (ValueError, OverflowError, KeyError) as error:
        raise _refusal(perl, error) from error


def checked(pattern: str, perl: str, flags: int = 0) -> regex.Pattern[str]:
    """A translation compiled, or a UsageError that quotes what the user wrote."""
    import regex

    try:
        return regex.compile(pattern, regex.DOTALL | int(flags))  # as an enum of `re`, it would cancel (?p)
    except (regex.error, ValueError, OverflowError, KeyError) as error:
        raise _refusal(perl, error) from error
    except RecursionError as error:
        raise UsageError("the regular expression is nested too deeply") from error


def _refusal(perl: str, error: Exception) -> UsageError:
    cause = getattr(error, "msg", error.args[0])  # without the position, which is one in the translation
    return UsageError(f"bad regular expression /{perl}/: {cause}")


@cache
def _tokenizer(grammar: str) -> re.Pattern[str]:
    return re.compile(grammar, re.VERBOSE | re.DOTALL)


def _characters(token: re.Match[str]) -> str | None:
    """The text that a token stands for, if it is an escaped or quoted literal."""
    if digits := token["hex"] or token["byte"] or token["point"]:
        return chr(int(digits, 16))
    if digits := token["octal"] or token["zero"]:
        return chr(int(digits, 8))
    if token["control"]:
        return chr(ord(token["control"].upper()) ^ 64)
    if token["named"]:
        return unicodedata.lookup(token["named"])
    return "\x1b" if token["escape"] else token["escaped"] or token["quoted"]


def _escape(text: str) -> str:
    return "".join(f"\\x{ord(c):02x}" if c < " " or c == "\x7f" else re.escape(c) for c in text)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


class _Translation:
    def __init__(self, perl: str, folded: bool) -> None:
        self.perl = perl
        self.folded = folded
        self.at = 0
        self.groups = 0
        self.base = ""  # the last literal that was not a mark
        self.sizes = [0]  # of each open group, with repeats written out
        self.last_size = 1

    def run(self) -> str:
        parts = []
        while self.at < len(self.perl):
            parts.append(self._outside(self._take(_OUTSIDE)))
        return "".join(parts)

    def _take(self, grammar: str) -> re.Match[str]:
        token = _tokenizer(grammar).match(self.perl, self.at)
        if token is None:
            raise ValueError("unterminated character set")
        self.at = token.end()
        return token

    def _outside(self, token: re.Match[str]) -> str:
        text = token[0]
        self._measure(token)
        if (characters := _characters(token)) is not None:
            return "".join(map(self._literal, characters))
        if token["code"]:
            raise ValueError("embedded code, (?{...}), is not supported")
        if reference := token["ref1"] or token["ref2"] or token["ref3"] or token["ref4"]:
            number = str(self.groups + 1 + int(reference)) if reference.startswith("-") else reference
            return f"(?:\\{number})" if number.isdigit() else f"(?P={number})"
        if name := token["name1"] or token["name2"]:
            self.groups += 1
            return f"(?P<{name}>"
        if text == "[":
            return self._class()
        if text == "{":  # not a count, so plain text to Perl; the regex package would read {e} as fuzzy matching
            return r"\{"
        if len(text) == 1 and not text.isascii():
            return self._literal(text)
        self.groups += text == "(" and not self.perl.startswith(("?", "*"), self.at)
        self.base = text if text.isalnum() else ""
        return _ESCAPES.get(text, text)

    def _measure(self, token: re.Match[str]) -> None:
        if token["count"]:
            self.sizes[-1] += self.last_size * max(int(token["least"] or 0) - 1, 0)
        elif token[0].startswith("(") and not token["comment"]:
            self.sizes.append(0)
        else:
            self.last_size = max(self.sizes.pop(), 1) if token[0] == ")" and len(self.sizes) > 1 else 1
            self.sizes[-1] += self.last_size
        if self.sizes[-1] > MAX_EXPANDED_SIZE:
            raise ValueError(f"its repeats add up to more than the limit of {MAX_EXPANDED_SIZE:,}")

    def _literal(self, character: str) -> str:
        """One atom, so that a quantifier after it still covers all of it."""
        if self.folded and _is_mark(character):
            is_accent = self.base and fold(self.base + character) == fold(self.base)
            return "" if is_accent else character
        self.base = character
        plain = fold(character) if self.folded else character
        return _escape(plain) if len(plain) == 1 else f"(?:{_escape(plain)})"

    def _class(self) -> str:
        negated = self.perl.startswith("^", self.at)
        self.at += negated
        self.base = ""
        members: list[str] = []
        longer: list[str] = []  # what folds to several characters cannot stay in the class
        items = self._class_items()
        while items:
            first, is_literal = items.pop()
            if is_literal and len(items) > 1 and items[-1] == ("-", False) and items[-2][1]:
                last = items[-2][0]
                del items[-2:]
                members.append(f"{_escape(first)}-{_escape(last)}")
                codes = range(max(ord(first), 128), ord(last) + 1)
                plains = {self._fold(chr(code)) for code in codes} if len(codes) <= _MAX_FOLDED_RANGE else set()
                members += sorted(p for p in plains if len(p) == 1 and p.isalpha() and not first <= p <= last)
            elif is_literal:
                plain = self._fold(first)
                members.append(_escape(plain if len(plain) == 1 else first))
                if len(plain) > 1 and not negated:
                    longer.append(_escape(plain))
            else:
                members.append(r"\-" if first == "-" else first)
        whole = f"[{'^' * negated}{''.join(members)}]"
        return f"(?:{'|'.join([*longer, whole])})" if longer else whole

    def _class_items(self) -> list[tuple[str, bool]]:
        """Up to the closing bracket, last first: each item, and whether it is a literal character."""
        items: list[tuple[str, bool]] = []
        while (token := self._take(_INSIDE))[0] != "]" or not items:
            text = token[0]
            if (characters := _characters(token)) is not None:
                items += [(character, True) for character in characters]
            elif name := token["posix"]:
                letter, name = ("P", name[1:]) if name.startswith("^") else ("p", name)
                items.append((f"\\{letter}{{{_POSIX.get(name, name)}}}", False))
            elif control := {r"\t": "\t", r"\n": "\n", r"\r": "\r", r"\f": "\f", r"\a": "\a", r"\b": "\b"}.get(text):
                items.append((control, True))
            else:
                items.append((_CLASS_ESCAPES.get(text, text), len(text) == 1 and (text != "-" or not items)))
        return items[::-1]

    def _fold(self, character: str) -> str:
        return fold(character) if self.folded and not _is_mark(character) else character
