"""Converters from an argument to an option's value. Each raises UsageError, to which the parser adds the option."""

import os
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, TypeVar

from wfind_index.errors import UsageError

T = TypeVar("T")
Sign = Literal["+", "-", ""]

UNLIMITED = "unlimited"
_BYTES = {"k": 1 << 10, "M": 1 << 20, "G": 1 << 30, "T": 1 << 40}
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_MAX_DIGITS = 18  # what fits SQLite's integers
_MAX_SECONDS = 100 * 365 * 86400


class Holdoff(NamedTuple):
    """`+`: one delay for all protocols of a server; `-`: its Crawl-delay overrides the delay."""

    sign: Sign
    seconds: float

    def __str__(self) -> str:
        return self.sign + show_number(self.seconds)


def suggestion(word: str, known: Iterable[str], prefix: str = "") -> str:
    """The end of a message that offers the nearest known word, or "" if none is near."""
    import difflib

    near = difflib.get_close_matches(word.lower()[:100], list(known), n=1, cutoff=0.7)
    return f"; did you mean {prefix}{near[0]}?" if near else ""


def split_sign(text: str) -> tuple[Sign, str]:
    if text.startswith("+"):
        return "+", text[1:]
    return ("-", text[1:]) if text.startswith("-") else ("", text)


def is_number(text: str) -> bool:
    """Plain decimal notation only: float() would also take "nan", "1e9" and "1_0"."""
    digits = text.replace(".", "", 1)
    return digits.isascii() and digits.isdigit() and len(digits) <= _MAX_DIGITS


def show_number(number: float) -> str:
    return f"{number:.9f}".rstrip("0").rstrip(".")


def boolean(text: str) -> bool:
    if text.lower() not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise UsageError(f"expected on or off, not '{text}'")
    return text.lower() in ("on", "true", "yes", "1")


def count(text: str) -> int:
    if not is_number(text) or "." in text:
        raise UsageError(f"expected a whole number, 0 or more, not '{text}'")
    return int(text)


def positive(text: str) -> int:
    if not is_number(text) or "." in text or int(text) == 0:
        raise UsageError(f"expected a whole number, 1 or more, not '{text}'")
    return int(text)


def or_unlimited(convert: Callable[[str], T]) -> Callable[[str], T | None]:
    """Also accept "unlimited", which is None."""
    return lambda text: None if text.lower() == UNLIMITED else convert(text)


def show_limit(limit: int | None) -> str:
    return UNLIMITED if limit is None else str(limit)


def seconds(text: str) -> float:
    """Seconds, or a number with one of the units s, m, h, d and w."""
    unit = _SECONDS.get(text[-1:].lower())
    number = text[:-1] if unit else text
    if not is_number(number):
        raise UsageError(f"expected a time such as 30, 0.5, 10m, 2h or 1d, not '{text}'")
    if float(number) * (unit or 1) > _MAX_SECONDS:
        raise UsageError(f"'{text}' is past the limit of 100 years")
    return float(number) * (unit or 1)


def positive_seconds(text: str) -> float:
    if not (value := seconds(text)):
        raise UsageError("expected a time above 0")
    return value


def show_duration(value: float) -> str:
    for unit in "dhm":
        if value and value % _SECONDS[unit] == 0:
            return f"{int(value // _SECONDS[unit])}{unit}"
    return show_number(value)


def size(text: str) -> int:
    """Bytes, or a number with k, M, G or T, which are powers of two."""
    unit = {name.lower(): factor for name, factor in _BYTES.items()}.get(text[-1:].lower())
    number = text[:-1] if unit else text
    if not is_number(number) or ("." in number and not unit):
        raise UsageError(f"expected a size such as 500, 20k, 1.5M or 2G, not '{text}'")
    value = int(float(number) * unit) if unit else int(number)
    if value >= 10**_MAX_DIGITS:
        raise UsageError(f"'{text}' is too large a size")
    return value


def positive_size(text: str) -> int:
    if not (value := size(text)):
        raise UsageError("expected a size above 0")
    return value


def show_size(value: int | None) -> str:
    for unit, factor in reversed(_BYTES.items()):
        if value and value % factor == 0:
            return f"{value // factor}{unit}"
    return show_limit(value)


def holdoff(text: str) -> Holdoff:
    sign, rest = split_sign(text)
    return Holdoff(sign, seconds(rest))


def choice(*choices: str) -> Callable[[str], str]:
    def convert(text: str) -> str:
        if text.lower() not in choices:
            raise UsageError(f"expected one of {', '.join(choices)}, not '{text}'{suggestion(text, choices)}")
        return text.lower()

    return convert


def each(convert: Callable[[str], T]) -> Callable[[str], tuple[T, ...]]:
    """The converter of a repeatable option."""
    return lambda text: (convert(text),)


def nonempty(text: str) -> str:
    if not text.strip():
        raise UsageError("the value is empty")
    return text


def ocr_languages(text: str) -> str:
    names = text.replace(",", " ").replace("+", " ").split()
    if not names or not all(name.replace("_", "").replace("/", "").isalnum() for name in names):
        raise UsageError(f"{text!r} is not a list of languages, such as eng or deu+eng")
    return "+".join(dict.fromkeys(name if name.istitle() or "/" in name else name.lower() for name in names))


def charset(text: str) -> str:
    """Python's name for it, or "auto"."""
    from w3lib.encoding import resolve_encoding

    name = "auto" if text.lower() == "auto" else resolve_encoding(text)
    if not name:
        raise UsageError(f"{text!r} is not a charset of the web, such as utf-8, latin1, cp1251 or shift_jis")
    return name


def regex(text: str) -> str:
    """A Perl regular expression, returned in the syntax of the `regex` package."""
    from wfind_index.perl.regex_syntax import translate

    return translate(nonempty(text), folded=False)


def path(text: str) -> str:
    """Made absolute, so that a saved option means the same from another folder."""
    return os.path.abspath(os.path.expanduser(nonempty(text)))


def header_value(text: str) -> str:
    # The text is not quoted in the message: it may be a secret.
    if not all(" " <= character <= "~" or "\xa0" <= character <= "\xff" or character == "\t" for character in text):
        raise UsageError("an HTTP header holds only printable Latin-1 characters, on one line")
    return text.strip()


def header(text: str) -> tuple[str, str]:
    name, colon, value = text.partition(":")
    name = name.strip()
    if not (colon and name and name.isascii() and all(c.isalnum() or c in "!#$%&'*+-.^_`|~" for c in name)):
        raise UsageError("expected a header in the form 'Name: value'")
    return name, header_value(value)


def keywords(text: str) -> list[str]:
    """The items of a list that is separated by commas or spaces."""
    return text.lower().replace(",", " ").split()


PRINT_FIELDS = ("url", "furl", "type", "size", "time", "trace")


def print_fields(text: str) -> frozenset[str]:
    known = choice("all", *PRINT_FIELDS)
    fields = {known("type" if word == "mime" else word) for word in keywords(text) or [text]}
    return frozenset(PRINT_FIELDS if "all" in fields else fields)


def show_print_fields(fields: frozenset[str]) -> str:
    return ",".join(field for field in PRINT_FIELDS if field in fields)


def transform(text: str) -> Callable[[str], str] | None:
    from wfind_index.perl.transform import Transform

    return Transform(text) if text.strip() else None


def show_transform(function: Callable[[str], str] | None) -> str:
    return "" if function is None else str(function)
