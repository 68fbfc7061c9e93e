"""Dates in feeds. One without a zone is in UTC."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import partial

from wfind_index.tools.feeds.model import FeedError

DAY = 86400

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)")
_NAMED_MONTH = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d-%b-%Y")


def read_date(text: str) -> float | None:
    """None for no text. Forms in which day and month could be mistaken for each other are refused."""
    if not (text := text.strip()):
        return None
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return float(text)
    iso = text
    if day := _YEAR_FIRST.match(text):
        iso = f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}{text[day.end() :]}"
    attempts: list[Callable[[], datetime]] = [
        partial(datetime.fromisoformat, iso.upper()),
        partial(parsedate_to_datetime, text),
        *(partial(datetime.strptime, text.replace(",", ""), form) for form in _NAMED_MONTH),
    ]
    for attempt in attempts:
        try:
            when = attempt()
            return float(when.replace(tzinfo=when.tzinfo or UTC).astimezone(UTC).timestamp())
        except (ValueError, OverflowError):
            continue
    raise FeedError(f"'{text[:60]}' is not a date; write YYYYMMDD, Y-M-D or an ISO 8601 time")


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def iso_moment(seconds: float | None) -> str:
    return "" if seconds is None else moment(seconds).isoformat(timespec="seconds").replace("+00:00", "Z")


def iso_day(seconds: float | None) -> str:
    return iso_moment(seconds)[:10]
