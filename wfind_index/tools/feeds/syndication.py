"""Reading RSS and Atom."""

import calendar
import io
import re
from html import escape
from typing import Any

import feedparser

from wfind_index.tools.feeds.cleaning import text_of
from wfind_index.tools.feeds.model import Enclosure, Entry, Feed, FeedError

_ROOT_END = re.compile(r"</(?:\w+:)?(?:rss|feed|rdf)\s*>", re.IGNORECASE)
_LATEST = 253402300799  # the end of the year 9999


def read(markup: str) -> Feed:
    # Given anything but a stream, feedparser may take it for a URL or a file name. `cleaning` does the sanitising.
    try:
        parsed = feedparser.parse(
            io.BytesIO(markup.lstrip().encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
        )
    except (ValueError, OverflowError, LookupError, AssertionError) as error:  # from its parser for faulty XML
        raise FeedError(f"the XML is damaged ({error})") from error
    if not parsed.get("version"):
        raise FeedError("it is a web page or other markup, not an RSS or Atom feed")
    warnings = []
    if parsed.bozo:
        if not _ROOT_END.search(markup):
            raise FeedError("the feed is cut short")
        warnings.append(f"the XML is not well formed, and was read leniently ({parsed.bozo_exception})")
    head = parsed.feed
    return Feed(
        [_entry(item, warnings) for item in parsed.entries],
        _text(head.get("title_detail")),
        _link(head),
        _text(head.get("subtitle_detail")),
        head.get("id", ""),
        next_page=next((link.get("href", "") for link in head.get("links", ()) if link.get("rel") == "next"), ""),
        total=next((_number(value) for name, value in head.items() if name.endswith("totalresults")), None),
        warnings=warnings,
    )


def _entry(item: Any, warnings: list[str]) -> Entry:
    content = "\n".join(map(_markup, item.get("content", ())))
    summary = _markup(item.get("summary_detail")) or content
    published, updated = _time(item, "published", warnings), _time(item, "updated", warnings)
    return Entry(
        _text(item.get("title_detail")),
        _link(item),
        item.get("id", ""),
        updated if published is None else published,
        summary,
        _string(item.get("slash_comments") or item.get("thr_total")),
        item.get("author", ""),
        ", ".join(filter(None, (tag.get("label") or tag.get("term") for tag in item.get("tags", ())))),
        _string(item.get("georss_featurename") or item.get("dc_coverage")),
        content if content != summary else "",
        updated,
        enclosures=[
            Enclosure(link.get("href", ""), link.get("type", ""), _number(link.get("length")))
            for link in item.get("links", ())
            if link.get("rel") == "enclosure"
        ],
    )


def _link(element: Any) -> str:
    """feedparser takes only an alternate link whose type is a web page's, and where there is none, any id."""
    url: str = element.get("link", "")
    links = [one for one in element.get("links", ()) if one.get("href")]
    if any(one["href"] == url for one in links):
        return url
    alternate: str = next((one["href"] for one in links if one.get("rel") == "alternate"), "")
    return alternate or (url if url.startswith(("http://", "https://")) else "")


def _text(detail: Any) -> str:
    return "" if not detail else text_of(detail.value) if "html" in detail.type else str(detail.value)


def _markup(detail: Any) -> str:
    return "" if not detail else str(detail.value) if "html" in detail.type else escape(detail.value, quote=False)


def _string(value: object) -> str:
    """An extension's element is a dictionary if it has attributes."""
    return value if isinstance(value, str) else ""


def _number(value: object) -> int | None:
    return int(value) if isinstance(value, str) and re.fullmatch(r"\s*[0-9]{1,18}\s*", value) else None


def _time(item: Any, name: str, warnings: list[str]) -> float | None:
    if name not in item or not item[name]:
        return None
    parts = item[f"{name}_parsed"]
    if parts and parts[0] >= 1 and (seconds := calendar.timegm(parts)) <= _LATEST:
        return seconds
    warnings.append(f"the date '{item[name][:60]}' cannot be read, and was left out")
    return None
