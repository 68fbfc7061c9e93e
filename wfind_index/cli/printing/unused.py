"""Saying so when an option that was typed cannot have an effect. Defaults from wfindrc pass without comment."""

from typing import Any

from wfind_index.arguments.option import Option
from wfind_index.cli.printing.output import say
from wfind_index.language.parser import Invocation


def note_unused(invocation: Invocation, when: str, *unused: Option[Any]) -> None:
    """`when` ends the sentence, as in "without -diff"."""
    settings = invocation.settings
    for option in unused:
        if settings.typed(option) and settings[option] is not False:
            say(settings, f"{option} has no effect {when}")
