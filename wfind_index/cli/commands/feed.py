"""wfind-index feed"""

import sys

from wfind_index import Index, Polled
from wfind_index.api.feeds import SourceError
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import print_json, say
from wfind_index.cli.printing.progress import Watcher, print_summary, print_troubles
from wfind_index.cli.printing.unused import note_unused
from wfind_index.cli.starts import with_starts_read
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.tools.feeds.cleaning import headline
from wfind_index.tools.feeds.command import (
    ENCLOSURES,
    FEED,
    FORMAT,
    OUTPUT,
    TEMPLATE,
    TITLE,
)
from wfind_index.tools.feeds.dates import iso_day
from wfind_index.tools.feeds.records import record_of

COMMAND = FEED


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    if not (settings[FORMAT] or settings[TEMPLATE]) and (settings[options.JSON] or not settings[OUTPUT]):
        note_unused(invocation, "on a plain list or JSON Lines; add -format", TITLE)
    index = Index(settings[options.INDEX])
    subject = f"fetched into the index {index.name}"
    try:
        with Watcher(settings) as watch:
            polled = index.feed(with_starts_read(invocation), progress=watch)
    except SourceError as error:
        if error.polled.summary.starts_read:
            _print_account(error.polled, settings, subject)
        if settings[options.SILENT] and all(failure.kind == "failed" for failure in error.failures):
            return 2
        raise
    _print_account(polled, settings, subject)
    _print_entries(polled, settings)
    return 0


def _print_account(polled: Polled, settings: Settings, subject: str) -> None:
    if polled.summary.documents:
        print_summary(polled.summary, settings, subject)
    else:
        say(settings, "there are no entries")
        print_troubles(polled.summary, settings)
    if polled.expired:
        expired = counted(polled.expired, "entry", "entries")
        say(settings, f"{expired} left out as expired (-expired includes them)")
    if polled.undecided:
        fate = "left out (-nopessimistic includes" if settings[options.PESSIMISTIC] else "included (-pessimistic omits"
        say(settings, f"{counted(polled.undecided, 'entry', 'entries')} undecided and {fate} them)")
    if polled.enclosures:
        say(settings, f"{counted(polled.enclosures, 'enclosure')} saved in {settings[ENCLOSURES]}")


def _print_entries(polled: Polled, settings: Settings) -> None:
    if path := settings[OUTPUT]:
        entries = counted(len(polled.entries), "entry", "entries")
        say(settings, f"{entries} {'written to' if polled.changed else 'unchanged in'} {path}")
    elif polled.output is not None:
        sys.stdout.buffer.write(polled.output)
    elif settings[options.JSON]:
        for entry in polled.entries:
            print_json(record_of(entry))
    elif not settings[options.SILENT]:
        for entry in polled.entries:
            print(*map(printable_field, (entry.url or "-", iso_day(entry.date) or "-", headline(entry))), sep="\t")
