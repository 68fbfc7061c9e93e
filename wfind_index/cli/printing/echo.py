"""-echo: the starts, options and tests as they were understood, defaults included."""

from collections.abc import Iterable
from typing import Any

from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.cli.printing.caret import HIDDEN
from wfind_index.language import options
from wfind_index.language.describe import describe, join_arguments
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable_field
from wfind_index.urls.tokens import without_secrets

_URLS_SHOWN = 3  # of a pattern, without -verbose
_Switches = dict[Option[Any], bool]


def echo(command: Command, invocation: Invocation, starts: list[tuple[str, list[str]]]) -> str:
    """`starts` pairs each start argument with its canonical URLs. The text has no closing line break."""
    lines = []
    if command.takes_starts:
        verbose = invocation.settings[options.VERBOSE]
        listed = [line for argument, urls in starts for line in _start(argument, urls, verbose)]
        lines += ["Start URLs:", *(listed or ["  (none)"])]
    lines += ["Global options:", *_options(command.options, "global", invocation.settings, {})]
    for number, section in enumerate(invocation.sections, 1):
        automatic = _automatic(section.settings, number, starts) if command.takes_starts and command.takes_pipes else {}
        lines += [f"Pipe section {number}:", *_options(command.options, "pipe", section.settings, automatic)]
        if command.takes_expression:
            lines.append(f"  tests: {describe(section.expression)}")
    return "\n".join(printable_field(without_secrets(line)) for line in lines)


def _start(argument: str, urls: list[str], verbose: bool) -> list[str]:
    if verbose:
        return [f"  {argument}", *(f"    {url}" for url in urls)]
    more = len(urls) - _URLS_SHOWN
    lines = [f"  {url}" for url in urls[:_URLS_SHOWN]]
    return [*lines, f"  ... and {more:,} more"] if more > 0 else lines


def _automatic(settings: Settings, number: int, starts: list[tuple[str, list[str]]]) -> _Switches:
    """What `wfind` makes of the switches that have no fixed default."""
    from wfind_index.query.following import keeps_to_domain

    urls = list({url for _, urls in starts for url in urls})
    return {options.SAMEDOMAIN: number == 1 and keeps_to_domain(settings, urls), options.SYMLINKS: False}


def _options(listed: Iterable[Option[Any]], scope: str, settings: Settings, automatic: _Switches) -> list[str]:
    chosen = sorted({option for option in listed if option.scope == scope}, key=lambda option: option.name)
    return [f"  -{o.name} {_value(o, settings, automatic)}{'' if settings.given(o) else '  (default)'}" for o in chosen]


def _value(option: Option[Any], settings: Settings, automatic: _Switches) -> str:
    value: Any = automatic.get(option) if settings[option] is None else settings[option]
    if option.is_switch:
        return "auto" if value is None else "on" if value else "off"
    if option.secret and value:
        return HIDDEN
    if option.takes_test and value is not None:
        return describe(value)
    arguments = settings.spell(option)[1::2]
    return join_arguments(arguments) if any(arguments) else "none"
