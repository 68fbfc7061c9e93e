"""Polling feeds, and writing their entries in another format."""

import json
import os
from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.api.session import Sessions
from wfind_index.api.source_kinds import poll_feeds
from wfind_index.arguments.option import Settings
from wfind_index.crawl.scope import private
from wfind_index.crawl.settings import expand_starts
from wfind_index.crawl.summary import CrawlSummary, Notice, Watch
from wfind_index.errors import FetchError, UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable_field
from wfind_index.tools.feeds.command import (
    ENCLOSURES,
    FEED,
    FORMAT,
    GROUP,
    MODE,
    OUTPUT,
    TEMPLATE,
    saved_arguments,
)
from wfind_index.tools.feeds.model import Entry, Feed
from wfind_index.tools.feeds.outputs import Output, find_output, output_for_file
from wfind_index.tools.feeds.records import record_of
from wfind_index.tools.feeds.saving import save
from wfind_index.urls.files import display, is_local
from wfind_index.urls.naming import feed_prefix


class Polled(NamedTuple):
    entries: Sequence[Entry]  # those that the tests, -sort and -max chose
    summary: CrawlSummary
    expired: int  # entries left out as such
    undecided: int
    enclosures: int  # saved by this poll
    output: bytes | None = None  # with -format, -template or -output
    changed: bool = False  # whether the file of -output now differs from before


class SourceError(FetchError):
    """A source could not be read, so nothing was written. The entries of the others are in the index."""

    def __init__(self, failures: Sequence[Notice], polled: Polled, output: str | None) -> None:
        super().__init__(failures, polled, output)
        self.failures, self.polled, self._output = failures, polled, output

    def __str__(self) -> str:
        causes = [printable_field(f"{display(failure.url)}: {failure.cause}") for failure in self.failures]
        return "; ".join([*causes, f"{self._output} was not written"] if self._output else causes)


def feed(sessions: Sessions, invocation: Invocation, watch: Watch) -> Polled:
    settings = invocation.settings
    write, sources = _output(settings), expand_starts(invocation.operands)
    _check_files(list(sources), settings)
    arguments = saved_arguments(settings, invocation.argv)
    with sessions.writing(FEED.name, settings, create=True, share=True, watch=watch) as session:
        for source in sources:
            private.let_in(session.store, feed_prefix(source))
        done = poll_feeds(session, sources, invocation.sections[0], arguments, watch)
        session.finish()
        polled = Polled(done.feed.entries, done.summary, done.choice.expired, done.choice.undecided, done.enclosures)
        if done.failures:
            raise SourceError(done.failures, polled, settings[OUTPUT])
    if write is None:
        return polled
    output, path = write(done.feed), settings[OUTPUT]
    changed = save(path, output, settings[MODE], settings[GROUP]) if path else False
    return polled._replace(output=output, changed=changed)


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
        raise UsageError("there is no source; give the URL or path of at least one feed")
    target = settings[OUTPUT]
    for path in [display(url) for url in sources if is_local(url)]:
        if not os.path.exists(path):
            raise FetchError(f"{path}: no such file; a URL begins with http:// or https://, and tests go after --")
        if target and os.path.exists(target) and os.path.samefile(path, target):
            raise UsageError(f"-output {target} is one of the sources")
    for option in (MODE, GROUP):
        if settings.given(option) and not (target or settings[ENCLOSURES]):
            raise UsageError(f"{option} is for saved files; add -output or -enclosures")
