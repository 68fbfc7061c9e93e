"""The library's messages, as a page tells them."""

import re

from wfind_index.language import options
from wfind_index.text.terminal import printable

_TYPED_IN_THE_BOX = {name for option in options.SYNTAX for name in (option.name, *option.aliases)}
_OPTION = re.compile(r"(?<![^\s(])-([a-z]{2,})")
_COMMAND = re.compile(r"`[^`]*`")
_ASIDE = re.compile(r" \([^()]*\)")
_BREAK = r"; |\. |, and |\n"
_LATER_CLAUSE = re.compile(rf"(?:{_BREAK})(?:(?!{_BREAK}).)*")


def plainly(message: str) -> str:
    """Without the remedies that name an option, which a page has no place for. A whole command stays."""
    for part in _ASIDE, _LATER_CLAUSE:
        message = part.sub(_unless_it_names_an_option, message)
    return printable(message)


def _unless_it_names_an_option(part: re.Match[str]) -> str:
    return part[0] if _TYPED_IN_THE_BOX.issuperset(_OPTION.findall(_COMMAND.sub("", part[0]))) else ""
