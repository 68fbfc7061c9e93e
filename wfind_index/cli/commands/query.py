"""wfind-index query"""

import sys

from wfind_index.api.index import Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.results import Printer, note_unused_columns, print_account
from wfind_index.cli.printing.unused import note_unused
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.commands.query import FORMAT, QUERY
from wfind_index.language.parser import Invocation
from wfind_index.query.results import Account

COMMAND = QUERY

_FOR_LATER_SECTIONS: options.Options = (options.DEPTH, options.FOLLOW, options.LINKTEXT, options.WHILE, options.NOSTART)
_SHAPING: options.Options = (
    options.LINES, options.CONTEXT, options.COUNT, options.JSON, options.PRINT, options.VIMGREP, options.RANK,
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings, sections = invocation.settings, invocation.sections
    with Index(settings[options.INDEX]) as index:
        if settings[options.EXPLAIN]:
            note_unused(COMMAND, invocation, "with -explain", FORMAT, *_SHAPING)
            return _explain(index, invocation)
        if len(sections) == 1:
            for option in filter(settings.given, _FOR_LATER_SECTIONS):
                say(settings, f"{option} has no effect: query tests every document, and follows links only after a |")
        account = Account()
        if format := settings[FORMAT]:
            count = _print_feed(index, invocation, format, account)
        elif settings[options.VIMGREP]:
            from wfind_index.cli.printing.vimgrep import print_matches

            note_unused(COMMAND, invocation, "with -vimgrep", options.PRINT)
            count = print_matches(index, sections, account)
        else:
            note_unused_columns(COMMAND, invocation)
            count = Printer(sections[-1]).print_all(index.results(sections, account))
        print_account(account, sections[-1].settings)
        if not count:
            explain_miss(index, settings)
    return 0 if count else 1


def _print_feed(index: Index, invocation: Invocation, format: str, account: Account) -> int:
    from wfind_index.tools.feeds.saved_search import as_feed, publish

    settings = invocation.sections[-1].settings
    for option in _SHAPING:
        if settings[option] != option.default:
            raise UsageError(f"-format has a layout and an order of its own, and does not go with {option}")
    feed = as_feed(index.results(invocation.sections, account), invocation.argv)
    sys.stdout.buffer.write(publish(feed, format))
    return len(feed.entries)


def _explain(index: Index, invocation: Invocation) -> int:
    from wfind_index.query.plan import explain
    from wfind_index.query.stored import make_plan
    from wfind_index.text.terminal import printable

    with index.reading() as stores:
        for store in stores:
            if len(stores) > 1:
                print(f"{printable(store.folder)}:")
            print(printable(explain(make_plan(store, invocation.sections[0].expression, invocation.settings))))
    return 0


def explain_miss(index: Index, settings: Settings) -> None:
    if sys.stderr.isatty() or settings[options.VERBOSE]:
        from wfind_index.cli.printing.output import counted
        from wfind_index.store import documents

        with index.reading() as stores:
            held = counted(sum(map(documents.count, stores)), "document")
        say(settings, f"nothing found in the index {index.name} ({held}){index.others()}")
