"""A report as one self-contained HTML page: the overview of a site, or the table of one kind."""

import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from http.client import responses
from os.path import commonprefix
from typing import Any

from wfind_index.store.figures.site_reports import Row, SiteFacts
from wfind_index.store.figures.statistics import last_update
from wfind_index.store.records import attempts, frontier
from wfind_index.text.figures import human_size
from wfind_index.tools.check.verdicts import of_attempt
from wfind_index.tools.report import markup
from wfind_index.tools.report.kinds import KINDS, Kind
from wfind_index.urls.files import display
from wfind_index.urls.prefixes import stem

OVERVIEW_ROWS = 25

_BARS = 8
_SOURCES = 3
_TONES = {"2": "good", "3": "warn", "4": "bad", "5": "bad"}
_WITHOUT_STATUS = {
    "ok": "found",
    "unchanged": "found, unchanged",
    "gone": "not found",
    "forbidden": "stopped at robots.txt",
}

Bars = list[tuple[object, int, str]]


def kind_page(facts: SiteFacts, kind: Kind, rows: Sequence[Row], most: int | None) -> str:
    base = _base(facts)
    addresses = [name in ("source", "url", "location") for name in kind.columns]
    cells = [
        [markup.link(cell, base) if url else cell for cell, url in zip(row, addresses, strict=True)] for row in rows
    ]
    chart = (
        markup.bar_chart("The commonest", _counted(row[:2] for row in cells[:_BARS]))
        if kind.columns[0] == "count"
        else ""
    )
    return markup.page(_title(base), _subtitle(facts), [chart, markup.table(kind.title, kind.columns, cells, most)])


def overview_page(facts: SiteFacts, most: int | None) -> str:
    base = _base(facts)
    resources, pages, size = facts.totals()
    failed = _grouped(_broken_links(facts))
    redirects = [(markup.link(url, base), status, markup.link(to, base)) for url, status, to in facts.redirects()]
    images = _grouped((url, source) for source, url in KINDS["alt"].rows(facts))
    titles = [(title, urls) for title, urls in _grouped(facts.titles()) if len(urls) > 1 or not title]
    rejected = Counter(cause for _, _, cause in KINDS["reject"].rows(facts))
    html = {url for url, served in facts.types().items() if served in ("text/html", "application/xhtml+xml")}
    most_linked = [(count, markup.link(url, base)) for count, url in facts.hit_counts() if url in html]
    figures = [
        ("Pages", pages, ""), ("Other resources", resources - pages, ""), ("Size", human_size(size), ""),
        ("Links", facts.count_links(), ""), ("Failed targets", len(failed), "bad" if failed else "good"),
        ("Redirects", len(redirects), "warn" if redirects else ""),
    ]  # fmt: skip
    charts = [
        markup.bar_chart("Answers", _answers(facts)),
        markup.bar_chart("Media types", _counted(facts.type_counts())),
        markup.bar_chart("Charsets", _counted(facts.charset_counts())),
        markup.bar_chart("Pages by depth", _counted(((n, str(depth)) for depth, n in facts.depth_counts()), "deeper")),
        markup.bar_chart("Last modified", _periods(facts)),
        markup.bar_chart("Most linked pages", _counted(most_linked[:_BARS])),
    ]
    failures = [(markup.link(url, base), cause, len(on), _some(on, base)) for (url, cause), on in failed]
    without_alt = [(markup.link(url, base), len(on), _some(on, base)) for url, on in images]
    ill_titled = [(title or markup.faint("no title"), len(on), _some(on, base)) for title, on in titles]
    parts = [
        markup.tiles(figures),
        f'<div class="charts">{"".join(charts)}</div>',
        markup.table("Failed targets", ("target", "cause", "pages", "linked from"), failures, most),
        markup.table("Redirects", ("from", "status", "to"), redirects, most),
        markup.table("Images without alt text", ("image", "pages", "shown on"), without_alt, most),
        markup.table("Missing and repeated titles", ("title", "pages", "used by"), ill_titled, most),
        markup.table("Causes for leaving URLs out", ("cause", "URLs"), rejected.most_common(), most),
    ]
    return markup.page(_title(base), _subtitle(facts), parts)


def _broken_links(facts: SiteFacts) -> Iterator[Row]:
    for source, url, end_url in facts.links_that_failed(["gone", "failed", "forbidden"]):
        attempt = attempts.last_attempt(facts.store, end_url)
        if attempt and (verdict := of_attempt(attempt)).result == "broken":
            yield (url, verdict.cause), source


def _base(facts: SiteFacts) -> str:
    """The folder that the report is about, or "" if there are several sites."""
    starts = [*map(stem, facts.prefixes)] or [
        start for crawl in frontier.saved_crawls(facts.store) for start in crawl.starts
    ]
    shared = commonprefix(list(starts)).partition("?")[0]
    folder = shared[: shared.rfind("/") + 1]
    return folder if folder.count("/") >= 3 and folder != "file:///" else ""


def _title(base: str) -> str:
    return f"Site report: {display(base)}" if base else "Site report"


def _subtitle(facts: SiteFacts) -> str:
    updated = last_update(facts.store)
    when = time.strftime(", as of %Y-%m-%d %H:%M UTC", time.gmtime(updated)) if updated else ""
    return f"From the index of wfind-index{when}"


def _grouped(pairs: Iterable[Row]) -> list[tuple[Any, list[str | None]]]:
    """The URLs under each key, the largest group first."""
    groups: dict[object, list[str | None]] = {}
    for key, url in pairs:
        groups.setdefault(key, []).append(url)
    return sorted(groups.items(), key=lambda group: -len(group[1]))


def _some(urls: Sequence[str | None], base: str) -> markup.Markup:
    more = [markup.faint(f"and {len(urls) - _SOURCES:,} more")] if len(urls) > _SOURCES else []
    return markup.lines([*(markup.link(url, base) or markup.faint("a start") for url in urls[:_SOURCES]), *more])


def _counted(counts: Iterable[Sequence[Any]], rest: str = "others") -> Bars:
    """From pairs of count and label. Those that do not fit share the last bar."""
    bars: Bars = [(label, count, "") for count, label in counts]
    if len(bars) > _BARS:
        bars[_BARS - 1 :] = [(markup.faint(rest), sum(count for _, count, _ in bars[_BARS - 1 :]), "")]
    return bars


def _answers(facts: SiteFacts) -> Bars:
    return [
        (f"{status} {responses.get(status, '')}", count, "good" if status == 304 else _TONES.get(str(status)[0], ""))
        if status
        else (_WITHOUT_STATUS.get(outcome, outcome), count, "bad" if outcome in ("gone", "failed") else "")
        for status, outcome, count in facts.answer_counts()
    ]


def _periods(facts: SiteFacts) -> Bars:
    """By year, or by month or day if that is the first to tell any apart."""
    times = [modified for modified, _ in facts.modification_times()]
    length = next((length for length in (4, 7) if times and times[0][:length] != times[-1][:length]), 10)
    return _counted(((count, period) for period, count in Counter(one[:length] for one in times).items()), "earlier")
