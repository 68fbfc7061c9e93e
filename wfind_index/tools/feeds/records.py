"""Entries as named fields: reading and writing JSON, and the fields of a SiteNews item."""

import json
import re
from collections.abc import Mapping
from html import escape
from typing import Any

from wfind_index.tools.feeds.dates import iso_moment, read_date
from wfind_index.tools.feeds.model import Enclosure, Entry, Feed, FeedError

_TIMES = ("date", "updated", "expires")
_LISTS = ("entries", "items", "records", "results")
# Each name is used unless an earlier one of the same field has a value. Among them are JSON Feed's and SiteNews's.
_NAMES = {
    "title": ("title",),
    "url": ("url", "link", "external_url"),
    "id": ("id", "guid"),
    "date": ("date", "posted", "published", "date_published", "pubdate"),
    "summary": ("summary", "description", "text"),
    "comments": ("comments",),
    "author": ("author", "authors"),
    "category": ("category", "categories", "tags"),
    "location": ("location",),
    "content": ("content", "content_html"),
    "updated": ("updated", "date_modified", "modified"),
    "expires": ("expires",),
}
_TIME_NAMES = frozenset(name for field in _TIMES for name in _NAMES[field])
_SPACE = re.compile(r"\s*")


def entry_of(record: Mapping[str, object]) -> Entry:
    rest = {name.strip().lower(): value for name, value in record.items()}
    fields: dict[str, Any] = {}
    for field, names in _NAMES.items():
        fields[field] = next(filter(None, (_text(rest.pop(name, None)) for name in names)), "")
    for field in _TIMES:
        fields[field] = read_date(fields[field])
    text = _text(rest.pop("content_text", None))
    fields["content"] = fields["content"] or escape(text, quote=False)
    if not fields["summary"]:
        fields["summary"], fields["content"] = fields["content"], ""
    if not (fields["title"] or fields["url"] or fields["summary"]):
        raise FeedError(f"it has no title, url or summary; its fields are: {', '.join(record)[:200] or 'none'}")
    attached = rest.pop("enclosures", None) or rest.pop("attachments", None) or []
    enclosures = [_enclosure(one) for one in (attached if isinstance(attached, list) else [attached])]
    return Entry(**fields, enclosures=enclosures, extra={name: _text(value) for name, value in rest.items()})


def record_of(entry: Entry) -> dict[str, object]:
    """Every field is there, and null if it is a time that is not known."""
    fields = entry._asdict()
    fields |= {name: iso_moment(fields[name]) or None for name in _TIMES}
    fields["enclosures"] = [one._asdict() for one in entry.enclosures]
    extra = fields.pop("extra")
    return fields | {name: value for name, value in extra.items() if name not in fields}


def read(text: str) -> Feed:
    """A list of records, an object that holds one, JSON Lines, JSON Feed, or WebFetch's table."""
    values = _values(text)
    head: dict[str, Any] = {}
    records = values[0] if len(values) == 1 and isinstance(values[0], list) else values
    if len(values) == 1 and isinstance(values[0], dict):
        top = {name.strip().lower(): value for name, value in values[0].items()}
        if name := next((name for name in _LISTS if isinstance(top.get(name), list)), None):
            head, records = top, top[name]
    is_json_feed = "jsonfeed.org/version/" in _text(head.get("version"))
    entries, faults, refusal = [], [], ""
    for number, record in enumerate(records, 1):
        try:
            fields = _named(record, head)
            if is_json_feed:
                fields["summary"] = escape(_text(fields.get("summary")), quote=False)  # there it is plain text
            faults += [f"record {number}: {fault}" for fault in _drop_bad_dates(fields)]
            entries.append(entry_of(fields))
        except FeedError as error:
            refusal = refusal or f"record {number}: {error}"
            faults.append(f"record {number} was left out: {error}")
    if refusal and not entries and not is_json_feed:
        raise FeedError(refusal)
    categories = head.get("categories")
    return Feed(
        entries,
        _text(head.get("title")),
        _text(head.get("url") or head.get("home_page_url")),
        _text(head.get("description")),
        categories=[_text(name) for name in categories] if isinstance(categories, list) else (),
        next_page=_text(head.get("next_url")),
        warnings=faults,
    )


def write(feed: Feed) -> bytes:
    head = {"title": feed.title, "url": feed.url, "description": feed.description, "categories": list(feed.categories)}
    document = head | {"entries": [record_of(entry) for entry in feed.entries]}
    return json.dumps(document, ensure_ascii=False, indent=2).encode() + b"\n"


def _values(text: str) -> list[Any]:
    decoder, values, at = json.JSONDecoder(), [], 0
    try:
        while (space := _SPACE.match(text, at)) and space.end() < len(text):
            value, at = decoder.raw_decode(text, space.end())
            values.append(value)
    except ValueError as error:
        raise FeedError(f"it is not valid JSON: {error}") from None
    return values


def _named(record: object, head: Mapping[str, Any]) -> dict[str, object]:
    names, well_known = head.get("fields"), head.get("wk_names")
    if isinstance(record, list) and isinstance(names, list):
        if len(record) != len(names):
            raise FeedError(f"it has {len(record)} values for {len(names)} fields")
        record = dict(zip(map(str, names), record, strict=True))
    if not isinstance(record, dict):
        raise FeedError('expected an object such as {"title": ..., "url": ...}')
    if isinstance(well_known, dict):
        renamed = {name: record.get(str(field)) for name, field in well_known.items()}
        return {name: value for name, value in record.items() if name not in well_known.values()} | renamed
    return record


def _drop_bad_dates(fields: dict[str, object]) -> list[FeedError]:
    faults = []
    for name in [name for name in fields if name.strip().lower() in _TIME_NAMES]:
        try:
            read_date(_text(fields[name]))
        except FeedError as error:
            del fields[name]
            faults.append(error)
    return faults


def _text(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, dict) and "name" in value:
        return _text(value["name"])
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _enclosure(value: object) -> Enclosure:
    if not isinstance(value, dict):
        return Enclosure(_text(value))
    size = value.get("size", value.get("size_in_bytes"))
    kind = _text(value.get("type") or value.get("mime_type"))
    return Enclosure(_text(value.get("url")), kind, size if isinstance(size, int) else None)
