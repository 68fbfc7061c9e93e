"""wfind-index query"""

import sys

from wfind_index import Hits, Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.results import Printer, explain_miss, note_unused_columns, print_account
from wfind_index.cli.printing.unused import note_unused
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.commands.query import FORMAT, QUERY
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable

COMMAND = QUERY

_FOR_LATER_SECTIONS: options.Options = (options.DEPTH, options.FOLLOW, options.LINKTEXT, options.WHILE, options.NOSTART)
_SHAPING: options.Options = (
    options.LINES, options.CONTEXT, options.COUNT, options.JSON, options.PRINT, options.VIMGREP, options.RANK,
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings, sections = invocation.settings, invocation.sections
    with Index(settings[options.INDEX]) as index:
        if settings[options.EXPLAIN]:
            note_unused(invocation, "with -explain", FORMAT, *_SHAPING)
            _print_plans(index.explain(invocation))
            return 0
        if len(sections) == 1:
            for option in filter(settings.given, _FOR_LATER_SECTIONS):
                say(settings, f"{option} has no effect: query tests every document, and follows links only after a |")
        hits = index.query(invocation)
        if format := settings[FORMAT]:
            _print_feed(hits, format, sections[-1].settings)
        elif settings[options.VIMGREP]:
            _print_for_editor(index, hits, invocation)
        else:
            note_unused_columns(invocation)
            Printer(sections[-1].settings).print_all(hits)
        print_account(hits.account, sections[-1].settings)
        if not hits.count:
            explain_miss(index, settings)
    return 0 if hits.count else 1


def _print_feed(hits: Hits, format: str, settings: Settings) -> None:
    for option in _SHAPING:
        if settings[option] != option.default:
            raise UsageError(f"-format has a layout and an order of its own, and does not go with {option}")
    sys.stdout.buffer.write(hits.as_feed(format))


def _print_for_editor(index: Index, hits: Hits, invocation: Invocation) -> None:
    from wfind_index.cli.printing.vimgrep import print_locations

    settings = invocation.sections[-1].settings
    if settings[options.JSON] or settings[options.COUNT] or settings[options.CONTEXT]:
        raise UsageError("-vimgrep has a layout of its own, and does not go with -json, -count or -context")
    note_unused(invocation, "with -vimgrep", options.PRINT)
    print_locations(index.locate(hits), settings)


def _print_plans(plans: dict[str, str]) -> None:
    for folder, plan in plans.items():
        if len(plans) > 1:
            print(f"{printable(folder)}:")
        print(printable(plan))
