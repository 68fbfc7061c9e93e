"""Saying so when an option that was typed cannot have an effect. Defaults from wfindrc pass without comment."""

from typing import Any

from wfind_index.arguments.option import Command, Option
from wfind_index.cli.printing.output import say
from wfind_index.language.names import Names, looks_like_option
from wfind_index.language.parser import Invocation


def was_typed(command: Command, invocation: Invocation, option: Option[Any]) -> bool:
    if not invocation.settings.given(option):
        return False
    flags = map(Names(command).find, filter(looks_like_option, invocation.argv))
    return any(flag and flag.option is option and not flag.negated for flag in flags)


def note_unused(command: Command, invocation: Invocation, when: str, *unused: Option[Any]) -> None:
    """`when` ends the sentence, as in "without -diff"."""
    for option in unused:
        if was_typed(command, invocation, option):
            say(invocation.settings, f"{option} has no effect {when}")
