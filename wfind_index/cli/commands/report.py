"""wfind-index report"""

import sys
from itertools import chain, islice

from wfind_index import Index, Report
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings, switch
from wfind_index.cli.printing.output import print_json, say
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable_field
from wfind_index.tools.report.kinds import KINDS
from wfind_index.tools.report.pages import OVERVIEW_ROWS
from wfind_index.tools.report.spreadsheet import csv_lines

CSV = switch("csv", "Print CSV, with a row of column names")
HTML: Option[str | None] = Option(
    "html", "Write one self-contained page: of KIND, or without it an overview with charts; - is standard output",
    default=None, metavar="FILE", convert=lambda text: text if text == "-" else values.path(text),
)  # fmt: skip
RELATION: Option[tuple[str, ...]] = Option(
    "relation", "In the report rel, keep to this relation, such as stylesheet", default=(), metavar="NAME",
    convert=values.each(values.nonempty), repeatable=True,
)  # fmt: skip

COMMAND = Command(
    "report",
    "Report on the sites in an index, without the network",
    "[KIND]",
    (options.INDEX, options.IN, RELATION, options.MAX, options.JSON, CSV, HTML, *options.MESSAGES),
    helps={
        options.IN: "Keep to URLs that begin with PREFIX; in a report of links, to the links on those pages",
        options.MAX: f"Give at most N rows; in the overview, N for each table, and {OVERVIEW_ROWS} unless given",
    },
    max_operands=1,
    description=f"KIND is one of {', '.join(KINDS)}.\n\n"
    "A report tells what earlier commands found. Run `check` first to have every link tried.",
    examples=(
        ("wfind-index report 404", "List the links to missing pages"),
        ("wfind-index report title -csv > titles.csv", "Make a spreadsheet of titles"),
        ("wfind-index report -html site.html", "Write an overview with charts"),
    ),
)


def run(invocation: Invocation) -> int:
    settings, [kind] = invocation.settings, invocation.operands or [""]
    if sum(map(bool, (settings[options.JSON], settings[CSV], settings[HTML]))) > 1:
        raise UsageError("choose one of -json, -csv and -html")
    if not invocation.operands and not settings[HTML]:
        raise UsageError(f"name a report ({', '.join(KINDS)}), or give -html FILE for an overview")
    places, relations = settings[options.IN], settings[RELATION]
    most = settings[options.MAX] if kind or settings.given(options.MAX) else OVERVIEW_ROWS
    with Index(settings[options.INDEX]) as index:
        if settings[HTML]:
            _write(index.report_page(kind or None, in_=places, relations=relations, max=most), settings)
        elif not _print(report := index.report(kind, in_=places, relations=relations, max=most), settings):
            say(settings, f"the report {report.kind} is empty{' for that -in' if places else ''}")
    return 0


def _print(report: Report, settings: Settings) -> bool:
    """Says whether there was a row."""
    first = list(islice(report.rows, 1))
    rows = chain(first, report.rows)
    if settings[CSV]:
        for line in csv_lines(chain([report.columns], rows)):
            print(line)
    elif settings[options.JSON]:
        for row in rows:
            print_json(dict(zip(report.columns, row, strict=True)))
    else:
        for row in rows:
            print(printable_field(KINDS[report.kind].line(*row)))
    return bool(first)


def _write(page: str, settings: Settings) -> None:
    path = settings[HTML] or ""
    if path == "-":
        sys.stdout.buffer.write(page.encode(errors="backslashreplace"))
        return
    with open(path, "w", encoding="utf-8", errors="backslashreplace") as file:
        file.write(page)
    say(settings, f"wrote {path}")
