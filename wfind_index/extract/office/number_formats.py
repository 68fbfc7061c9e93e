"""A cell's number as its format means it: a date, a duration, a share, an amount with its unit."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

BUILT_IN = {
    **{"9": "0%", "10": "0.00%", "22": "yd h", "46": "[h]:mm:ss"},
    **dict.fromkeys(("14", "15", "16", "17"), "yd"),
    **dict.fromkeys(("18", "19", "20", "21", "45", "47"), "h"),
}  # by id

_TOKEN = re.compile(
    r"""(?P<condition>\[[<>=][^\]]*\])|"(?P<quoted>[^"]*)"|\\(?P<escaped>.)|\[\$(?P<currency>[^\]-]*)[^\]]*\]"""
    r"|\[(?P<elapsed>h+|m+|s+)\]|\[[^\]]*\]|[_*].|(?P<general>general)|(?P<sign>[^\x00-\x23\x25-\x7f])|(?P<code>.)",
    re.IGNORECASE,
)
_SCALE = re.compile(r"[0#?](,+)(?![0#?,])")


class _Format(NamedTuple):
    """One of the parts between a format's semicolons."""

    code: str  # without words and colours
    before: str
    after: str
    elapsed: str  # the unit in which a duration is counted


def epoch_of(from_1904: bool) -> datetime:
    return datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)


@lru_cache(maxsize=1024)
def _parsed(written: str) -> list[_Format]:
    """For positive numbers, then for negative ones and for zero, as far as it tells them apart."""
    tokens = list(_TOKEN.finditer(written))
    parts = [_part(run) for is_gap, run in groupby(tokens, lambda token: token["code"] == ";") if not is_gap]
    if not parts or written.startswith(";"):
        return [_Format("", "", "", "")]
    if any(token["condition"] for token in tokens):  # its words hold only for some values
        return [parts[0]._replace(before="", after="")]
    return parts[: 1 if ";;" in written else 3]


def _part(tokens: Iterable[re.Match[str]]) -> _Format:
    code = before = after = elapsed = ""
    between_digits = False
    for token in tokens:
        words = token["quoted"] or token["escaped"] or token["currency"] or token["sign"] or ""
        words = words or " " * (token["code"] == " ")
        code += (token["code"] or "").strip().lower() + "#" * bool(token["general"])
        before, after = (before, after + words) if code else (before + words, after)
        elapsed = elapsed or (token["elapsed"] or "")[:1].lower()
        between_digits |= bool(after.strip() and token["code"] in ("0", "#"))
    return _Format(code, "", "", elapsed) if between_digits else _Format(code, before.lstrip(), after.rstrip(), elapsed)


def _for_number(parts: list[_Format], number: float) -> tuple[_Format, str]:
    """With the sign to put before it. A part of their own replaces that of negative numbers only if it has words."""
    place = 1 if number < 0 else 2 if number == 0 else 0
    if place and place < len(parts) and _letters(parts[place]) not in ("", _letters(parts[0])):
        return parts[place], "-" * (number < 0 and "-" in parts[place].code + parts[place].before)
    return parts[0], "-" * (number < 0)


def _letters(part: _Format) -> str:
    return "".join(filter(str.isalpha, part.before + part.after))


def formatted(value: str, written_format: str, epoch: datetime) -> str:
    """Dates and times come out in ISO form, as their look depends on the reader's locale. No digit is rounded away."""
    try:
        number = float(value)
        (code, before, after, elapsed), sign = _for_number(_parsed(written_format), number)
        if elapsed:
            return _duration(round(number * 86400), elapsed, "s" in code)
        dated, timed = "y" in code or "d" in code or "mmm" in code, "h" in code or "s" in code
        if dated or timed:
            moment = (epoch + timedelta(seconds=round(number * 86400))).isoformat(" ")
            return moment if dated and timed else moment[:10] if dated else moment[11:]
    except (ValueError, OverflowError):
        return value
    if "%" in code:
        return f"{sign}{before}{abs(number) * 100:.15g}%{after}"
    if not code and any(map(str.isalpha, before)):  # "Yes";"Yes";"No"
        return before.rstrip()
    if (before or after) and (scale := _SCALE.search(code)):  # 0.0,,"M"
        number /= 1000 ** min(len(scale[1]), 5)
    digits = f"{abs(number):.15g}"
    padded = digits.zfill(len(code)) if set(code) == {"0"} else digits  # postcodes and part numbers
    return f"{sign}{before}{padded}{after}"


def _duration(seconds: int, unit: str, with_seconds: bool) -> str:
    sign, (minutes, rest) = "-" * (seconds < 0), divmod(abs(seconds), 60)
    if unit == "s":
        return str(seconds)
    tail = f":{rest:02}" if with_seconds or rest else ""
    return f"{sign}{minutes}{tail}" if unit == "m" else f"{sign}{minutes // 60}:{minutes % 60:02}{tail}"
