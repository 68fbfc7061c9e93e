"""The argument of -modified, -asof and -since: an age or a date."""

import re
import time
from typing import TYPE_CHECKING

from wfind_index.arguments.values import is_number, split_sign
from wfind_index.errors import UsageError
from wfind_index.language.tree import Modified

if TYPE_CHECKING:
    from datetime import datetime

_DAY = 86400
_UNITS = {
    name: seconds
    for names, seconds in (
        ("s sec secs second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hrs hour hours", 3600),
        ("d day days", _DAY),
        ("w week weeks", 7 * _DAY),
        ("mo month months", 365.25 * _DAY / 12),
        ("y year years", 365.25 * _DAY),
    )
    for name in names.split()
}
_AMOUNT = r"([0-9]{1,7}(?:\.[0-9]{0,9})?|\.[0-9]{1,9}) *([a-z]+)[ ,]*"  # with more digits, as 20240131, it is a date
_FIELDS = ("year", "month", "day", "hour", "minute", "second")
# The zone names that mail and HTTP dates may use.
_ZONES = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7, "CET": 1, "CEST": 2}


def parse_modified(text: str) -> Modified:
    sign, rest = split_sign(text.strip())
    if (age := _age(rest)) is None:
        return Modified(sign, *_date(rest))
    when, span = age
    # As in find, an age of exactly 5 days is one of at least 5 and less than 6.
    return Modified(sign, when if sign else when - span, span)


def parse_moment(text: str, whole_days: bool = False) -> float:
    """With `whole_days`, a date without a time stands for the end of that day, month or year, not its start."""
    rest = split_sign(text.strip())[1]
    if re.fullmatch(r"(19|20)\d\d", rest):
        raise UsageError(f"{rest} could be a year or a number of days; write {rest}-01-01 or {rest}d")
    if age := _age(rest):
        return max(age[0], 0)  # no index is older than 1970, and far older dates cannot be printed
    start, span = _date(rest)
    return start + span - 1e-6 if whole_days and span > _UNITS["h"] * 2 else start


def _age(text: str) -> tuple[float, float] | None:
    """The time that long ago, and the smallest unit."""
    text = f"{text}d" if is_number(text) else text.lower().removesuffix(" ago")
    amounts = re.findall(_AMOUNT, text) if re.fullmatch(f"(?:{_AMOUNT})+", text) else []
    if not amounts or any(unit not in _UNITS for _, unit in amounts):
        return None
    seconds = sum(float(number) * _UNITS[unit] for number, unit in amounts)
    return time.time() - seconds, min(_UNITS[unit] for _, unit in amounts)


def _date(text: str) -> tuple[float, float]:
    """When the period that a date names begins, and how long it is."""
    import warnings
    from datetime import date, timedelta

    from dateutil.parser import UnknownTimezoneWarning
    from dateutil.relativedelta import relativedelta

    if (days := {"today": 0, "yesterday": 1}.get(text.lower())) is not None:
        text = str(date.fromtimestamp(time.time()) - timedelta(days))
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", UnknownTimezoneWarning)
            start, finest = _latest(re.sub(r"^(\d{4}):(\d\d):", r"\1-\2-", text))  # EXIF writes 1995:01:24
        period = relativedelta()
        setattr(period, f"{finest}s", 1)
        return start.timestamp(), (start + period).timestamp() - start.timestamp()
    except UnknownTimezoneWarning as error:
        raise UsageError(f"the time zone in '{text}' is not known; write it as an offset, such as +0100") from error
    except (ValueError, OverflowError) as error:
        raise UsageError(f"expected an age such as 5d or 1h30m, or a date such as 2024-01-31, not '{text}'") from error


def _latest(text: str) -> "tuple[datetime, str]":
    """A date, and the finest field that it gives. One like Tuesday or 23:00 is the last that has begun."""
    from contextlib import suppress
    from datetime import datetime, timedelta

    from dateutil import parser

    def parse(default: datetime) -> datetime:
        return parser.parse(text, default=default, tzinfos={name: hours * 3600 for name, hours in _ZONES.items()})

    # The fields on which two different defaults agree are the ones that were given.
    early, late = parse(datetime(2000, 1, 1)), parse(datetime(2004, 12, 15, 23, 59, 59))
    given = [field for field in _FIELDS if getattr(early, field) == getattr(late, field)]
    if "month" not in given and re.search(r"(?i)\d *(h|hours?|m|minutes?|s|seconds?)(?![a-z])", text):
        raise ValueError("a faulty age, such as 1h30, which the parser takes for a time of day")
    finest = given[-1] if given else "day"
    if "year" in given:
        return early, finest
    now = datetime.fromtimestamp(time.time())
    for days in range(-1, 8 * 366):  # another zone may be a day ahead, and 29 February eight years back
        day = datetime(now.year, now.month, now.day) - timedelta(days)
        with suppress(ValueError):  # that month has no such day
            if (start := parse(day.replace(day=1) if finest == "month" else day)).timestamp() <= now.timestamp():
                return start, finest
    raise ValueError("there is no such day")
