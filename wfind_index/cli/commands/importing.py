"""wfind-index import"""

import sys
from collections.abc import Sequence

from wfind_index import Imported, Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.language import options
from wfind_index.language.commands.importing import IMPORT
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

COMMAND = IMPORT

_COUNTS = (
    ("redirect", "redirect", "recorded"),
    ("error", "HTTP error", "recorded"),
    ("older", "capture", "passed over: the index has a later one"),
    ("truncated", "document", "archived only in part"),
    ("withheld", "document", "left out, as a crawl would: credentials, installed packages, or what `remove` took"),
    ("other", "record", "passed over: not a document from http, https, ftp or a file"),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index = Index(settings[options.INDEX])
    files = [sys.stdin.buffer if name == "-" else name for name in invocation.operands]
    with Watcher(settings) as watch:
        imported = index.import_(*files, progress=watch, settings=settings)
    changes = [f"{count:,} {name}" for name in ("added", "changed", "unchanged") if (count := getattr(imported, name))]
    details = f" ({', '.join(changes)})" if changes else ""
    say(settings, f"{counted(imported.documents, 'document')} imported into the index {index.name}{details}")
    _print_rest(imported, settings)
    return 0


def _print_rest(imported: Imported, settings: Settings) -> None:
    for kind, noun, phrase in _COUNTS:
        if count := imported.counts.get(kind):
            say(settings, f"{counted(count, noun)} {phrase}")
    _print_listed(settings, imported.unreadable, "document", "stored, but could not be read")
    _print_listed(settings, imported.guessed, "document", "whose charset was guessed")
    _print_listed(settings, imported.faults, "record", "could not be imported")


def _print_listed(settings: Settings, rows: Sequence[Sequence[str]], noun: str, phrase: str) -> None:
    if rows:
        say(settings, f"{counted(len(rows), noun)} {phrase}")
    for row in rows:
        say(settings, "  " + printable_field(": ".join(map(display, row))))
