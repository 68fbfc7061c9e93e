"""WebFetch's SiteNews files: settings, then items, each of name=value lines and indented HTML."""

import re
from collections import Counter
from hashlib import sha256
from typing import NamedTuple

from wfind_index.tools.feeds.cleaning import headline
from wfind_index.tools.feeds.dates import DAY, iso_day, iso_moment, read_date
from wfind_index.tools.feeds.model import Feed, FeedError
from wfind_index.tools.feeds.records import entry_of

_SETTINGS = ("categories", "url_prefix", "title", "description")
_NAMED = re.compile(r"(\w[\w -]*?)\s*([:=])(.*)")
_LINE_END = re.compile(r"\r\n?|\n")


class _Item(NamedTuple):
    line: int
    fields: dict[str, str]
    text: list[str]


def read(text: str) -> Feed:
    settings, items = _split(text)
    if not items and not {"categories", "url_prefix"} & set(settings):
        raise FeedError("it is not RSS, Atom, JSON or SiteNews: it has no items")
    prefix = settings.get("url_prefix", "")
    per_day: Counter[str] = Counter()
    entries = []
    for item in items:
        try:
            entry = entry_of(item.fields | ({"summary": "\n".join(item.text)} if item.text else {}))
        except FeedError as error:
            raise FeedError(f"the item at line {item.line}: {error}") from None
        day = iso_day(entry.date).replace("-", "") or "undated"
        label = f"{day}-{per_day[day]:03}"
        per_day[day] += 1
        # Labels shift when an item of the same day comes or goes, so they cannot serve as ids.
        own_id = f"{day}-{sha256((entry.title or entry.summary).encode()).hexdigest()[:8]}"
        url = entry.url or (prefix and f"{prefix}#{label}")
        entries.append(entry._replace(url=url, id=entry.id or own_id, extra={**entry.extra, "label": label}))
    return Feed(
        entries,
        settings.get("title", ""),
        prefix,
        settings.get("description", ""),
        categories=settings.get("categories", "").replace(",", " ").split(),
        warnings=[f"the setting {name}: has no effect" for name in settings if name not in _SETTINGS],
    )


def _split(text: str) -> tuple[dict[str, str], list[_Item]]:
    settings: dict[str, str] = {}
    items: list[_Item] = []
    for number, line in enumerate(_LINE_END.split(text), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if line[0].isspace() and items:
            items[-1].text.append(line.strip())
            continue
        named = _NAMED.fullmatch(line)
        if not named or (named[2] == ":" and items):
            if not (settings or items):
                raise FeedError(f"it is not RSS, Atom, JSON or SiteNews: line {number} is '{line[:60]}'")
            raise FeedError(f"line {number}: expected name=value, or an item's indented text, not '{line[:60]}'")
        name, value = named[1].lower(), named[3].strip()
        if named[2] == ":":
            settings[name] = value
            continue
        if name in ("posted", "expires"):
            _check_date(value, number)
        if not items or items[-1].text or name in items[-1].fields:
            items.append(_Item(number, {}, []))
        items[-1].fields[name] = value
    return settings, items


def _check_date(value: str, line: int) -> None:
    try:
        read_date(value)
    except FeedError as error:
        raise FeedError(f"line {line}: {error}") from None


def write(feed: Feed) -> bytes:
    lines = [f"categories: {' '.join(feed.categories)}".strip()]
    settings = {"url_prefix": feed.url, "title": feed.title, "description": feed.description}
    lines += [f"{name}: {value}" for name, value in settings.items() if value]
    for entry in feed.entries:
        fields = {
            "category": entry.category, "posted": _date(entry.date), "expires": _date(entry.expires), "url": entry.url,
            "id": entry.id, "author": entry.author, "comments": entry.comments, "location": entry.location,
        }  # fmt: skip
        lines += ["", f"title={headline(entry)}", *(f"{name}={value}" for name, value in fields.items() if value)]
        text = filter(None, map(str.strip, _LINE_END.split(entry.summary)))
        lines += ["  " + ("&#35;" + line[1:] if line.startswith("#") else line) for line in text]  # not a comment
    return "\n".join(lines).encode() + b"\n"


def _date(seconds: float | None) -> str:
    return iso_moment(seconds) if seconds is None or seconds % DAY else iso_day(seconds).replace("-", "")
