"""The library's messages, as a page tells them."""

import re

from wfind_index.language import options
from wfind_index.text.terminal import printable

_TYPED_IN_THE_BOX = {name for option in options.SYNTAX for name in (option.name, *option.aliases)}
_OPTION = re.compile(r"(?<![^\s(])-([a-z]{2,})")
_ASIDE = re.compile(r" \(-[a-z]+\)")
_CLAUSE = re.compile(r"(?:; |\. |\n)(?:(?!; |\. ).)*")
_COMMAND = re.compile(r"`[^`]*`")


def plainly(message: str) -> str:
    """Without the remedies that name an option, which a page has no place for. A whole command stays."""
    return printable(_CLAUSE.sub(_unless_it_names_an_option, _ASIDE.sub("", message)))


def _unless_it_names_an_option(clause: re.Match[str]) -> str:
    return clause[0] if _TYPED_IN_THE_BOX.issuperset(_OPTION.findall(_COMMAND.sub("", clause[0]))) else ""
