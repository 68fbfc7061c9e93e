import time
from datetime import datetime, timedelta

import pytest

from wfind_index import UsageError
from wfind_index.language.times import parse_moment

NOW = datetime(2026, 3, 12, 12)  # a Thursday


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(time, "time", NOW.timestamp)


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        *{"30s": 30, "1h30m": 5400, "3 hours": 10800, "45 Minutes ago": 2700, "1 day, 2 h": 93600}.items(),
        *{"2w": 1209600, "5": 432000, "-.5d": 43200, "1 year": 31557600}.items(),
    ],
)
def test_an_age_is_that_long_ago(text, seconds):
    assert parse_moment(text) == NOW.timestamp() - seconds


@pytest.mark.parametrize(
    ("text", "meant"),
    {
        "Tuesday": "2026-03-10",
        "Thursday": "2026-03-12",
        "sat": "2026-03-07",
        "Thursday 13:00": "2026-03-05 13:00",
        "11:00": "2026-03-12 11:00",
        "11pm": "2026-03-11 23:00",
        "31st": "2026-01-31",
        "Dec 31": "2025-12-31",
        "Feb 29": "2024-02-29",
        "April": "2025-04-01",
        "March": "2026-03-01",
        "yesterday": "2026-03-11",
        "2030-01-02 10h30": "2030-01-02 10:30",
    }.items(),
)
def test_a_date_without_a_year_is_the_last_that_has_begun(text, meant):
    assert parse_moment(text) == datetime.fromisoformat(meant).timestamp()


@pytest.mark.parametrize("back", range(7))
def test_a_weekday_is_a_whole_day(back):
    day = NOW - timedelta(back)
    assert datetime.fromtimestamp(parse_moment(f"{day:%A}", whole_days=True)) == datetime.combine(
        day, datetime.max.time()
    )


@pytest.mark.parametrize(
    "text", ["1h30", "3 hours 20", "3 fortnights", "in 3 hours", "2024", "Feb 30", "1h " * 900 + "!"]
)
def test_what_is_unclear_is_refused(text):
    with pytest.raises(UsageError):
        parse_moment(text)
