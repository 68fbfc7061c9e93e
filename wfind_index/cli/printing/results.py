"""Printing the results of `query` and `wfind`, and what they could not test."""

import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from wfind_index.api.hits import hit_of
from wfind_index.arguments.option import Command, Settings
from wfind_index.cli.printing.output import NAME, NUMBER, counted, highlight, paint, print_json, say, use_color
from wfind_index.cli.printing.unused import note_unused
from wfind_index.language import options
from wfind_index.language.parser import Invocation, Section
from wfind_index.query.results import Account, Result
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display

if TYPE_CHECKING:
    from wfind_index.query.lines import Line

_EXAMPLES = 3  # of the documents that could not be tested, without -verbose


class Printer:
    def __init__(self, last: Section, flush: bool = False) -> None:
        """`last` is the section whose tests -lines shows."""
        self._settings = settings = last.settings
        self._color, self._flush = use_color(settings), flush
        self._evaluator = None
        if wants_lines(settings):
            from wfind_index.query.evaluate import Evaluator

            self._evaluator = Evaluator(last.expression, settings)
        self._printed_lines = False

    def print_all(self, results: Iterable[Result]) -> int:
        """Says how many there were."""
        settings = self._settings
        if settings[options.COUNT]:
            count = sum(1 for _ in results)
            print(count)
            return count
        plain = not (self._evaluator or settings[options.JSON] or settings.given(options.PRINT))
        count = 0
        for result in results:
            count += 1
            if plain:
                sys.stdout.write(printable_field(display(result.url)) + "\n")
            else:
                self._print(result)
            if self._flush:
                sys.stdout.flush()
        return count

    def _print(self, result: Result) -> None:
        lines = None
        if self._evaluator:
            from wfind_index.query.lines import matching_lines

            lines = matching_lines(self._evaluator, result.subject, self._settings[options.CONTEXT])
        if self._settings[options.JSON]:
            fields: dict[str, object] = hit_of(result)._asdict()
            if lines is not None:
                fields["lines"] = [dict(zip(("line", "page", "text", "matches"), line, strict=True)) for line in lines]
            print_json(fields | ({"trace": result.trace} if "trace" in self._settings[options.PRINT] else {}))
        elif lines:
            self._print_lines(printable_field(display(result.url)), lines)
        else:
            self._print_columns(result)

    def _print_lines(self, name: str, lines: "Sequence[Line]") -> None:
        previous = -1
        for line in lines:
            if self._settings[options.CONTEXT] and self._printed_lines and line.number != previous + 1:
                print("--")
            previous, self._printed_lines = line.number, True
            place = paint(f"p{line.page}" if line.page else str(line.number), NUMBER, self._color)
            fields = paint(name, NAME, self._color), place, highlight(line.text, line.marks, self._color)
            print(*fields, sep=":" if line.marks else "-")

    def _print_columns(self, result: Result) -> None:
        wanted, hit = self._settings[options.PRINT], hit_of(result)
        known = {"url": hit.url, "furl": display(hit.url), "type": hit.type, "size": hit.size, "time": hit.modified}
        columns = ["-" if value is None else str(value) for name, value in known.items() if name in wanted]
        print(*map(printable_field, columns or [display(hit.url)]), sep="\t")
        if "trace" in wanted:
            for step in [printable_field(display(url)) for url in result.trace] or ["(no trace: no link led here)"]:
                print(f"    {step}")


def wants_lines(settings: Settings) -> bool:
    return settings[options.LINES] or settings[options.CONTEXT] > 0


def note_unused_columns(command: Command, invocation: Invocation) -> None:
    if wants_lines(invocation.settings) and not invocation.settings[options.JSON]:
        note_unused(command, invocation, "on matching lines; -json gives both", options.PRINT)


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
            more = "; -verbose lists them all" * (len(shown) < len(some))
            say(settings, f"{counted(len(some), 'document')} {phrase} (weight {weight:.3g}){more}")
            for url, untested in shown:
                say(settings, "  " + printable_field(f"{display(url)}: {untested.cause}"))
    rules = list(account.kept_out.values())
    for option in sorted(set(rules)):
        say(settings, f"{counted(rules.count(option), _KEPT_OUT[option][0])} {_KEPT_OUT[option][1]} ({option})")
    if account.undecided:
        fate = "left out (-nopessimistic includes" if settings[options.PESSIMISTIC] else "included (-pessimistic omits"
        say(settings, f"{counted(account.undecided, 'document')} undecided and {fate} them)")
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
