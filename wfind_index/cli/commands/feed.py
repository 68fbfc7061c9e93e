"""wfind-index feed"""

import json
import os
import sys

from wfind_index.api.index import Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.commands.starts import read_starts
from wfind_index.cli.printing.output import counted, print_json, say
from wfind_index.cli.printing.progress import Watcher, describe, print_summary, print_troubles
from wfind_index.cli.printing.unused import note_unused
from wfind_index.crawl.settings import expand_starts
from wfind_index.errors import FetchError, UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store.database import Store
from wfind_index.store.writing import Writer
from wfind_index.text.terminal import printable_field
from wfind_index.tools.feeds.cleaning import headline
from wfind_index.tools.feeds.command import (
    ENCLOSURES,
    FEED,
    FORMAT,
    GROUP,
    MODE,
    OUTPUT,
    TEMPLATE,
    TITLE,
    saved_arguments,
)
from wfind_index.tools.feeds.dates import iso_day
from wfind_index.tools.feeds.model import Feed
from wfind_index.tools.feeds.outputs import Output, find_output, output_for_file
from wfind_index.tools.feeds.polling import Poll, poll
from wfind_index.tools.feeds.records import record_of
from wfind_index.tools.feeds.saving import save
from wfind_index.urls.files import display

COMMAND = FEED


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    output = _output(settings)
    if output in (None, _json_lines):
        note_unused(invocation, "on a plain list or JSON Lines; add -format", TITLE)
    sources = expand_starts(read_starts(invocation.operands))
    _check_files(list(sources), settings)
    index = Index(settings[options.INDEX])
    with Store(index.folder, "share", create=True) as store, Watcher(settings) as watch:
        writer = Writer(store, FEED.name, settings[options.KEEP])
        done = poll(writer, sources, invocation.sections[0], saved_arguments(settings, invocation.argv), watch)
        writer.finish()
    if done.summary.starts_read:
        _print_account(done, settings, f"fetched into the index {index.name}")
    if done.failures:
        if settings[options.SILENT] and all(failure.kind == "failed" for failure in done.failures):
            return 2
        kept = f"; {settings[OUTPUT]} was not written" if settings[OUTPUT] else ""
        raise FetchError("; ".join(map(describe, done.failures)) + kept)
    _write(done.feed, output, settings)
    return 0


def _output(settings: Settings) -> Output | None:
    """None for the plain listing, or JSON Lines, on standard output."""
    rivals: options.Options = (FORMAT, TEMPLATE, options.JSON)
    if len(asked := [option for option in rivals if settings[option]]) > 1:
        raise UsageError(f"give {asked[0]} or {asked[1]}, not both")
    if template := settings[TEMPLATE]:
        from wfind_index.tools.feeds.template_output import load_template

        return load_template(template)
    if name := settings[FORMAT]:
        return find_output(name)
    if path := settings[OUTPUT]:
        return _json_lines if settings[options.JSON] else output_for_file(path)
    return None


def _json_lines(feed: Feed) -> bytes:
    return "".join(json.dumps(record_of(entry)) + "\n" for entry in feed.entries).encode()


def _check_files(sources: list[str], settings: Settings) -> None:
    """Mistakes that should cost no request, and leave no empty index behind."""
    if not sources:
        raise UsageError("there is no source: standard input was empty")
    target = settings[OUTPUT]
    for path in [display(url) for url in sources if url.startswith("file:")]:
        if not os.path.exists(path):
            raise FetchError(f"{path}: no such file; a URL begins with http:// or https://, and tests go after --")
        if target and os.path.exists(target) and os.path.samefile(path, target):
            raise UsageError(f"-output {target} is one of the sources")
    for option in (MODE, GROUP):
        if settings.given(option) and not (target or settings[ENCLOSURES]):
            raise UsageError(f"{option} is for saved files; add -output or -enclosures")


def _print_account(done: Poll, settings: Settings, subject: str) -> None:
    if done.summary.documents:
        print_summary(done.summary, settings, subject)
    else:
        say(settings, "there are no entries")
        print_troubles(done.summary, settings)
    if done.choice.expired:
        expired = counted(done.choice.expired, "entry", "entries")
        say(settings, f"{expired} left out as expired (-expired includes them)")
    if done.choice.undecided:
        fate = "left out (-nopessimistic includes" if settings[options.PESSIMISTIC] else "included (-pessimistic omits"
        say(settings, f"{counted(done.choice.undecided, 'entry', 'entries')} undecided and {fate} them)")
    if done.enclosures:
        say(settings, f"{counted(done.enclosures, 'enclosure')} saved in {settings[ENCLOSURES]}")


def _write(feed: Feed, output: Output | None, settings: Settings) -> None:
    if output and (path := settings[OUTPUT]):
        changed = save(path, output(feed), settings[MODE], settings[GROUP])
        entries = counted(len(feed.entries), "entry", "entries")
        say(settings, f"{entries} {'written to' if changed else 'unchanged in'} {path}")
    elif output:
        sys.stdout.buffer.write(output(feed))
    elif settings[options.JSON]:
        for entry in feed.entries:
            print_json(record_of(entry))
    elif not settings[options.SILENT]:
        for entry in feed.entries:
            print(*map(printable_field, (entry.url or "-", iso_day(entry.date) or "-", headline(entry))), sep="\t")
