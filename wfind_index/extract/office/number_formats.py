"""A cell's number as its format means it: a date, a duration, a share, an amount with its unit."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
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
    code: str  # for positive numbers, without words and colours
    before: str
    after: str
    elapsed: str  # the unit in which a duration is counted


@lru_cache(maxsize=1024)
def _parsed(written: str) -> _Format:
    code = before = after = elapsed = ""
    conditional = False
    for token in _TOKEN.finditer(written):
        if token["code"] == ";":
            break
        words = token["quoted"] or token["escaped"] or token["currency"] or token["sign"] or ""
        words = words or " " * (token["code"] == " ")
        code += (token["code"] or "").strip().lower() + "#" * bool(token["general"])
        before, after = (before, after + words) if code else (before + words, after)
        elapsed = elapsed or (token["elapsed"] or "")[:1].lower()
        # Words that hold only for some values, or that stand between digits, are left out.
        conditional |= bool(token["condition"] or (after.strip() and token["code"] in ("0", "#")))
    return _Format(code, "", "", elapsed) if conditional else _Format(code, before.lstrip(), after.rstrip(), elapsed)


def formatted(value: str, written_format: str, epoch: datetime) -> str:
    """Dates and times come out in ISO form, as their look depends on the reader's locale. No digit is rounded away."""
    code, before, after, elapsed = _parsed(written_format)
    try:
        number = float(value)
        if elapsed:
            return _duration(round(number * 86400), elapsed, "s" in code)
        dated, timed = "y" in code or "d" in code or "mmm" in code, "h" in code or "s" in code
        if dated or timed:
            moment = (epoch + timedelta(seconds=round(number * 86400))).isoformat(" ")
            return moment if dated and timed else moment[:10] if dated else moment[11:]
    except (ValueError, OverflowError):
        return value
    if "%" in code:
        return f"{number * 100:.15g}%"
    if (before or after) and (scale := _SCALE.search(code)):  # 0.0,,"M"
        number /= 1000 ** min(len(scale[1]), 5)
    digits = f"{abs(number):.15g}"
    padded = digits.zfill(len(code)) if set(code) == {"0"} else digits  # postcodes and part numbers
    return f"{'-' * (number < 0)}{before}{padded}{after}"


def _duration(seconds: int, unit: str, with_seconds: bool) -> str:
    sign, (minutes, rest) = "-" * (seconds < 0), divmod(abs(seconds), 60)
    if unit == "s":
        return str(seconds)
    tail = f":{rest:02}" if with_seconds or rest else ""
    return f"{sign}{minutes}{tail}" if unit == "m" else f"{sign}{minutes // 60}:{minutes % 60:02}{tail}"
