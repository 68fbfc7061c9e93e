"""Each kind of report: its columns, its rows, and a row as a line of text."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wfind_index.store.figures.site_reports import Row, SiteFacts
from wfind_index.store.records import attempts, documents
from wfind_index.tools.check.scope import CHECK_RULES

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Kind(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: Callable[[SiteFacts], Iterable[Row]]
    line: Callable[..., str]  # given the cells of a row


def _iso(time: str) -> str:
    return time.replace(" ", "T") + "Z"


def _referer_line(source: str | None, url: str, *_: object) -> str:
    return f"{source or '-'} -> {url}"


def _count_line(count: int, name: str) -> str:
    return f"{count:8} {name}"


def _log_line(time: str, method: str, url: str, status: int | None, size: int | None) -> str:
    """Common Log Format. Its first field is the client, which was this machine."""
    date = f"{time[8:10]}/{_MONTHS[int(time[5:7]) - 1]}/{time[:4]}:{time[11:19]} +0000"
    return f'localhost - - [{date}] "{method} {url} HTTP/1.1" {status or "-"} {"-" if size is None else size}'


def _not_found(facts: SiteFacts) -> Iterator[Row]:
    for source, url, end_url in facts.links_that_failed(["gone"]):
        attempt = attempts.last_attempt(facts.store, end_url)
        yield source, url, (attempt.status or None) if attempt else None


def _log(facts: SiteFacts) -> Iterator[Row]:
    for time, method, url, status, size in facts.requests():
        yield _iso(time), method, url, status, None if method == "HEAD" or status == 304 else size


def _rejected(facts: SiteFacts) -> Iterator[Row]:
    return ((source, url, CHECK_RULES.get(rule, rule)) for source, url, rule in facts.rejected())


def _without_alt(facts: SiteFacts) -> Iterator[Row]:
    for source in facts.pages_with("img.src"):
        if document := documents.find(facts.store, source):
            images = {url for url, link in document.resolved_links if link.tag == "img.src" and not link.text}
            # An image that is written into the page is named by its type, not by all its bytes.
            yield from ((source, url.partition(",")[0] if url.startswith("data:") else url) for url in sorted(images))


def _negotiated(facts: SiteFacts) -> Iterator[Row]:
    """Nearly every server varies its compression, which gives no other document."""
    for url, headers in facts.headers():
        vary = [word.strip() for name, value in headers if name.lower() == "vary" for word in value.split(",")]
        vary = [word for word in vary if word and word.lower() != "accept-encoding"]
        location = next((value for name, value in headers if name.lower() == "content-location"), None)
        if vary or location:
            yield url, location, ", ".join(vary)


def _negotiated_line(url: str, location: str | None, vary: str) -> str:
    return url + (f" --> {location}" if location else "") + (f" (Vary: {vary})" if vary else "")


def _modified(facts: SiteFacts) -> Iterator[Row]:
    return ((_iso(time), url) for time, url in facts.modification_times())


def _relations(facts: SiteFacts) -> Iterator[Row]:
    types = facts.types()
    for rel, source, url in facts.relations():
        yield from ((word, types.get(url), source, url) for word in rel.split())


def with_relation(rows: Iterable[Row], names: Iterable[str]) -> Iterator[Row]:
    """The rows of `rel` that have one of these relations, forward or reverse."""
    wanted = {prefix + name.lower() for name in names for prefix in ("", "rev:")}
    return (row for row in rows if row[0] in wanted)


# fmt: off
KINDS = {
    "404": Kind("Links to what was not found", ("source", "url", "status"), _not_found, _referer_line),
    "referer": Kind("Links", ("source", "url"), SiteFacts.links, _referer_line),
    "log": Kind("Requests", ("time", "method", "url", "status", "size"), _log, _log_line),
    "reject": Kind(
        "URLs left out", ("source", "url", "cause"), _rejected,
        lambda source, url, cause: f"{_referer_line(source, url)} {cause}"),
    "alt": Kind("Images without alt text", ("source", "url"), _without_alt, _referer_line),
    "negotiated": Kind("Negotiated content", ("url", "location", "vary"), _negotiated, _negotiated_line),
    "format": Kind("Media types", ("count", "type"), SiteFacts.type_counts, _count_line),
    "charset": Kind("Charsets", ("count", "charset"), SiteFacts.charset_counts, _count_line),
    "hitcount": Kind("Most linked", ("count", "url"), SiteFacts.hit_counts, _count_line),
    "modified": Kind("Last modified", ("modified", "url"), _modified, "{} {}".format),
    "title": Kind("Titles", ("title", "url"), SiteFacts.titles, '"{}" {}'.format),
    "rel": Kind(
        "Link relations", ("rel", "type", "source", "url"), _relations,
        lambda rel, type, source, url: f"{rel} {type or '-'} {source} --> {url}"),
    "redirects": Kind(
        "Redirects", ("url", "status", "location"), SiteFacts.redirects,
        lambda url, status, location: f"{status or '-'} {url} -> {location}"),
}
# fmt: on
