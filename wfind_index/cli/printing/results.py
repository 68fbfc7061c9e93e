"""Printing the results of `query` and `wfind`, and what they could not test."""

import sys
from typing import TYPE_CHECKING

from wfind_index import Account, Hits, Index
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import print_json, say, use_color
from wfind_index.cli.printing.unused import note_unused
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.query.results import wants_lines
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

if TYPE_CHECKING:
    from wfind_index import Hit

_EXAMPLES = 3  # of the documents that could not be tested, without -verbose


class Printer:
    def __init__(self, settings: Settings, flush: bool = False) -> None:
        """`settings` are those of the last pipe section."""
        self._settings = settings
        self._color, self._flush = use_color(settings), flush

    def print_all(self, hits: Hits) -> None:
        settings = self._settings
        if settings[options.COUNT]:
            print(sum(map(len, hits.url_batches())))
        elif wants_lines(settings) and not settings[options.JSON]:
            self._print_lines(hits)
        elif settings[options.JSON] or settings.given(options.PRINT):
            for hit in hits:
                self._print(hit)
                self._end_result()
        else:
            for urls in hits.url_batches():
                sys.stdout.write("".join([f"{name}\n" for name in map(printable_field, map(display, urls))]))
                self._end_result()

    def _end_result(self) -> None:
        if self._flush:
            sys.stdout.flush()

    def _print_lines(self, hits: Hits) -> None:
        from wfind_index.cli.printing.lines import LinePrinter

        printer = LinePrinter(self._color, separate=self._settings[options.CONTEXT] > 0)
        for result in hits.results:
            if not printer.print(result.url, hits.lines_of(result)):
                self._print_columns(hits.hit_of(result))
            self._end_result()

    def _print(self, hit: "Hit") -> None:
        if self._settings[options.JSON]:
            print_json(hit._asdict())
        else:
            self._print_columns(hit)

    def _print_columns(self, hit: "Hit") -> None:
        wanted = self._settings[options.PRINT]
        known = {"url": hit.url, "furl": display(hit.url), "type": hit.type, "size": hit.size, "time": hit.modified}
        columns = ["-" if value is None else str(value) for name, value in known.items() if name in wanted]
        print(*map(printable_field, columns or [display(hit.url)]), sep="\t")
        if "trace" in wanted:
            for step in [printable_field(display(url)) for url in hit.trace] or ["(no trace: no link led here)"]:
                print(f"    {step}")


def explain_miss(index: Index, settings: Settings) -> None:
    if sys.stderr.isatty() or settings[options.VERBOSE]:
        held = counted(index.count(), "document")
        say(settings, f"nothing found in the index {index.name} ({held}){index.sessions.others()}")


def note_unused_columns(invocation: Invocation) -> None:
    if wants_lines(invocation.settings) and not invocation.settings[options.JSON]:
        note_unused(invocation, "on matching lines; -json gives both", options.PRINT)


def print_account(account: Account, settings: Settings) -> None:
    """What was left out or left open, each with the option that changes it."""
    for kind, phrase in (
        ("failed", "could not be tested"),
        ("forbidden", "forbidden to robots"),
        ("blacklisted", "blacklisted"),
    ):
        if some := {url: untested for url, untested in account.untested.items() if untested.kind == kind}:
            weight = min(sum(untested.weight for untested in some.values()), 1)
            shown = list(some.items())[: None if settings[options.VERBOSE] else _EXAMPLES]
            more = "; -verbose lists them all" if len(shown) < len(some) else ""
            say(settings, f"{counted(len(some), 'document')} {phrase} (weight {weight:.3g}){more}")
            for url, untested in shown:
                say(settings, "  " + printable_field(f"{display(url)}: {untested.cause}"))
    rules = list(account.kept_out.values())
    for option in sorted(set(rules)):
        say(settings, f"{counted(rules.count(option), _KEPT_OUT[option][0])} {_KEPT_OUT[option][1]} ({option})")
    if account.undecided:
        fate = "left out (-nopessimistic includes" if settings[options.PESSIMISTIC] else "included (-pessimistic omits"
        say(settings, f"{counted(account.undecided, 'document')} undecided and {fate} them)")
    if account.changed:
        stale, first = counted(len(account.changed), "stale result"), printable_field(display(min(account.changed)))
        say(settings, f"{stale}, such as {first}: the file has changed or gone since it was read (refresh)")
    if account.truncated:
        say(
            settings,
            f"{counted(account.truncated, 'document')} fetched only in part, and searched only that far (-maxsize)",
        )


_KEPT_OUT = {
    "-depth": ("URL", "past the depth limit"),
    "-gdepth": ("URL", "past the depth limit of all sections"),
    "-nosamedomain": ("link", "to other domains not followed"),
    "-unrestricted": ("link", "from local files to the network not followed"),
    "-symlinks": ("symbolic link", "not followed"),
}
