"""The argument of -modified, -asof and -since: an age or a date."""

import time

from wfind_index.arguments.values import is_number, split_sign
from wfind_index.errors import UsageError
from wfind_index.language.tree import Modified

_UNITS = {"m": 60, "h": 3600, "d": 86400}
_MAX_AGE_DIGITS = 7  # 20240131 is a date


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
    if age := _age(rest):
        return max(age[0], 0)  # no index is older than 1970, and far older dates cannot be printed
    start, span = _date(rest)
    return start + span - 1e-6 if whole_days and span > _UNITS["h"] * 2 else start


def _age(text: str) -> tuple[float, float] | None:
    """The time that long ago, and the unit."""
    unit = _UNITS.get(text[-1:].lower())
    number = text[:-1] if unit else text
    if not is_number(number) or len(number.partition(".")[0]) > _MAX_AGE_DIGITS:
        return None
    span = unit or _UNITS["d"]
    return time.time() - float(number) * span, span


def _date(text: str) -> tuple[float, float]:
    """When the period that a date names begins, and how long it is."""
    import re
    import warnings
    from datetime import datetime

    from dateutil import parser
    from dateutil.relativedelta import relativedelta

    # The zone names that mail and HTTP dates may use.
    hours = {
        "EST": -5,
        "EDT": -4,
        "CST": -6,
        "CDT": -5,
        "MST": -7,
        "MDT": -6,
        "PST": -8,
        "PDT": -7,
        "CET": 1,
        "CEST": 2,
    }
    zones = {name: offset * 3600 for name, offset in hours.items()}
    dashed = re.sub(r"^(\d{4}):(\d\d):", r"\1-\2-", text)  # Date::Parse and EXIF write 1995:01:24
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", parser.UnknownTimezoneWarning)
            # The fields on which two different defaults agree are the ones that were given.
            early = parser.parse(dashed, default=datetime(2000, 1, 1), tzinfos=zones)
            late = parser.parse(dashed, default=datetime(2004, 12, 28, 23, 59, 59), tzinfos=zones)
            fields = ("year", "month", "day", "hour", "minute", "second")
            given = [field for field in fields if getattr(early, field) == getattr(late, field)]
            today = datetime.now().replace(hour=0, minute=0, second=0, microsecond=0)
            finest = given[-1] if given else "day"
            default = (
                today.replace(month=1 if finest == "year" else today.month, day=1) if finest in fields[:2] else today
            )
            start = parser.parse(dashed, default=default, tzinfos=zones)
        period = relativedelta()
        setattr(period, f"{finest}s", 1)
        return start.timestamp(), (start + period).timestamp() - start.timestamp()
    except parser.UnknownTimezoneWarning as error:
        raise UsageError(f"the time zone in '{text}' is not known; write it as an offset, such as +0100") from error
    except (ValueError, OverflowError) as error:
        raise UsageError(f"expected an age such as 5d or 30m, or a date such as 2024-01-31, not '{text}'") from error
