"""wfind-index stats"""

from wfind_index.api.hits import optional_time
from wfind_index.api.index import Index
from wfind_index.arguments.option import Command, switch
from wfind_index.cli.printing.output import human_size, local_time, print_json
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store.database import Store
from wfind_index.store.frontier import SavedCrawl, saved_crawls
from wfind_index.store.statistics import Statistics, statistics, troubles
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

FAILURES = switch("failures", "List each document that could not be fetched or read, or is stale, with the cause")

COMMAND = Command("stats", "Show what an index holds", options=(options.INDEX, FAILURES, options.JSON))

_MOST_ROWS = 10


def run(invocation: Invocation) -> int:
    as_json = invocation.settings[options.JSON]
    with Store(Index(invocation.settings[options.INDEX]).folder) as store:
        if invocation.settings[FAILURES]:
            for url, cause in troubles(store):
                if as_json:
                    print_json({"url": url, "cause": cause})
                else:
                    print(printable_field(display(url)), printable_field(cause), sep="\t")
            return 0
        figures, crawls = statistics(store), saved_crawls(store)
    if as_json:
        saved = [{"command": crawl.command, "starts": crawl.starts, "options": crawl.arguments} for crawl in crawls]
        print_json(
            {"path": store.folder, **figures._asdict(), "updated": optional_time(figures.updated), "crawls": saved}
        )
    else:
        for label, value in _rows(store.folder, figures, crawls):
            print(printable_field(f"{label:18}{value}"))
    return 0


def _rows(folder: str, figures: Statistics, crawls: list[SavedCrawl]) -> list[tuple[str, str]]:
    rows = [
        ("index", f"{folder} (format {figures.format})"),
        ("updated", local_time(figures.updated)),
        ("documents", f"{figures.documents:,}"),
        ("words", f"{figures.words:,}"),
        ("size", f"{human_size(figures.disk_bytes)}, for {human_size(figures.original_bytes)} of documents"),
    ]
    for name in ("earlier_versions", "stale", "truncated", "unreadable", "failed"):
        if count := getattr(figures, name):
            rows.append(
                (name.replace("_", " "), f"{count:,}" + " (-failures)" * (name in ("stale", "unreadable", "failed")))
            )
    for label, counts in (("types", figures.types), ("sites", figures.sites)):
        lines = [f"{count:<8,} {'local files' if name == 'file://' else name}" for name, count in counts.items()]
        lines[_MOST_ROWS:] = [f"and {len(lines) - _MOST_ROWS} more (-json)"] * (len(lines) > _MOST_ROWS)
        rows += [(label * (not number), line) for number, line in enumerate(lines)]
    for crawl in crawls:
        words = [*map(display, crawl.starts[:3]), *["..."] * (len(crawl.starts) > 3), *crawl.arguments]
        rows.append((crawl.command, " ".join(words) + " (unfinished)" * (crawl.finished_in is None)))
    return rows
