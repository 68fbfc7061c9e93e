"""wfind-index stats"""

from collections.abc import Iterator, Sequence
from itertools import islice

from wfind_index import Index, NamedSource, Stats
from wfind_index.arguments.option import Command, switch
from wfind_index.cli.printing.output import local_time, print_json
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import human_size
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

FAILURES = switch("failures", "List each document that could not be fetched or read, or is stale, with the cause")

COMMAND = Command("stats", "Show what an index holds", options=(options.INDEX, FAILURES, options.JSON))

_MOST_ROWS = 10
_MOST_STARTS = 3


def run(invocation: Invocation) -> int:
    index, as_json = Index(invocation.settings[options.INDEX]), invocation.settings[options.JSON]
    if invocation.settings[FAILURES]:
        for failure in index.failures():
            if as_json:
                print_json(failure._asdict())
            else:
                print(printable_field(display(failure.url)), printable_field(failure.cause), sep="\t")
        return 0
    for number, one in enumerate(index.each()):
        stats = one.stats()
        if as_json:
            lists = {name: [row._asdict() for row in getattr(stats, name)] for name in ("crawls", "sources")}
            print_json(stats._asdict() | lists)
            continue
        if number:
            print()
        for label, value in _rows(stats):
            print(printable_field(f"{label:18}{value}"))
    return 0


def _rows(stats: Stats) -> Iterator[tuple[str, str]]:
    yield "index", f"{stats.path} (format {stats.format})"
    yield "updated", local_time(stats.updated)
    yield "documents", f"{stats.documents:,}"
    yield "words", f"{stats.words:,}"
    if stats.model:
        yield "vectors", stats.model
    yield "size", f"{human_size(stats.disk_bytes)}, for {human_size(stats.original_bytes)} of documents"
    for label, count, hint in (
        ("earlier versions", stats.earlier_versions, ""),
        ("stale", stats.stale, " (-failures)"),
        ("truncated", stats.truncated, ""),
        ("unreadable", stats.unreadable, " (-failures)"),
        ("failed", stats.failed, " (-failures)"),
    ):
        if count:
            yield label, f"{count:,}{hint}"
    for label, counts in (("types", stats.types), ("sites", stats.sites)):
        for number, (name, count) in enumerate(islice(counts.items(), _MOST_ROWS)):
            yield "" if number else label, f"{count:<8,} {'local files' if name == 'file://' else name}"
        if len(counts) > _MOST_ROWS:
            yield "", f"and {len(counts) - _MOST_ROWS} more (-json)"
    for number, line in enumerate(_source_lines(stats.sources)):
        yield "" if number else "sources", line
    for crawl in stats.crawls:
        words = [*map(display, crawl.starts[:_MOST_STARTS])]
        if len(crawl.starts) > _MOST_STARTS:
            words.append("...")
        words += crawl.options if crawl.finished else [*crawl.options, "(unfinished)"]
        yield crawl.command, " ".join(words)


def _source_lines(sources: Sequence[NamedSource]) -> Iterator[str]:
    width = max((len(source.label) for source in sources), default=0)
    for source in sources:
        first, *others = source.prefixes
        more = f" and {len(others):,} more" if others else ""
        yield f"{source.label:{width}}  {source.kind:7}  {source.documents:>7,}  {display(first)}{more}"
