"""wfind-index seek"""

import sys
from collections.abc import Iterable

from wfind_index import Index, Sought
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher, print_summary, print_troubles
from wfind_index.cli.printing.results import Printer, print_account
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable, printable_field
from wfind_index.tools.seek.command import BUNDLE, PRINTING, SEEK

COMMAND = SEEK


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    if settings[BUNDLE] and (other := next(filter(settings.given, PRINTING), None)):
        raise UsageError(f"give -bundle or {other}, not both")
    with Index(settings[options.INDEX]) as index:
        with Watcher(settings) as watch:
            sought = index.seek(invocation, progress=watch)
        if settings[BUNDLE]:
            _print_bundle(sought.bundle())
        else:
            Printer(settings).print_all(sought.hits)
    _print_totals(sought, settings, index.name)
    print_account(sought.hits.account, settings)
    return 0 if sought.hits.count else 1


def _print_bundle(pieces: Iterable[str]) -> None:
    for piece in pieces:
        if sys.stdout.isatty():
            print(printable(piece), end="")
        else:
            sys.stdout.buffer.write(piece.encode("utf-8", "replace"))


def _print_totals(sought: Sought, settings: Settings, index_name: str) -> None:
    for answer in sought.answers:
        found = counted(answer.results, "result")
        outcome = found if not answer.failure else f"{found}, then failed" if answer.answered else "failed"
        for message in (": ".join(filter(None, (outcome, answer.failure))), *answer.warnings):
            say(settings, printable_field(f"{answer.engine}: {message}"))
    if sought.summary.documents:
        print_summary(sought.summary, settings, f"fetched into the index {index_name}")
    else:
        print_troubles(sought.summary, settings)
    if sought.limit:
        say(settings, f"stopped at {counted(sought.limit, 'result')}, and there may be more (-maxpages)")
