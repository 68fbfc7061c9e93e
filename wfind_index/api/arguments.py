"""From Python's arguments to what the command line's parser gives, so that both are checked in the same way."""

import os
from collections.abc import Mapping, Sequence

from wfind_index.arguments.option import Command, Settings
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation, parse
from wfind_index.urls.prefixes import as_prefix

Place = str | os.PathLike[str]  # a URL, or the path of a file or folder
Places = Place | Sequence[Place]
Names = str | Sequence[str]  # of sources
Arguments = str | Sequence[Place] | Invocation  # a command hands over what it has parsed already


def invocation_of(command: Command, arguments: Arguments) -> Invocation:
    if isinstance(arguments, Invocation):
        return arguments
    invocation = parse(command, split_arguments(arguments))
    if invocation.help or invocation.settings.given(options.INDEX):
        raise UsageError("-help and -index are for the command line; name the index in Index(...)")
    return invocation


def settings_of(command: Command, keywords: Mapping[str, object]) -> Settings:
    """A command hands over what it has parsed already as the one keyword `settings`."""
    if isinstance(parsed := keywords.get("settings"), Settings):
        return parsed
    argv = []
    for keyword, value in keywords.items():
        name = keyword.rstrip("_")
        if name == "index":
            raise UsageError("name the index in Index(...)")
        if name in (options.WHILE.name, options.LINKTEXT.name) and isinstance(value, str | list | tuple):
            argv += [f"-{name}", "(", *split_arguments(value), ")"]
        elif isinstance(value, bool):
            argv.append(f"-{name}" if value else f"-no{name}")
        elif value is not None:
            argv += [f"-{name}={one}" for one in (value if isinstance(value, list | tuple) else [value])]
    return parse(command._replace(min_operands=0), argv).settings


def prefixes_of(places: Places) -> list[str]:
    """`in_` as prefixes of stored URLs."""
    listed = [places] if isinstance(places, str | os.PathLike) else places
    return [as_prefix(os.fspath(place)) for place in listed]


def split_arguments(arguments: str | Sequence[Place]) -> list[str]:
    if not isinstance(arguments, str):
        return [os.fspath(argument) for argument in arguments]
    import shlex

    lexer = shlex.shlex(_parentheses_apart(arguments), posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""  # a backslash belongs to its regex
    try:
        return list(lexer)
    except ValueError as error:
        raise UsageError(f"a quotation mark is not closed in: {arguments}") from error


def _parentheses_apart(text: str) -> str:
    """In a string no shell stands in the way, so `(a -o b)` is written without the spaces that find wants."""
    import re

    pieces, depth = [], 0
    for piece in re.findall(r"""(?:"[^"]*"|'[^']*'|\S)+""", text):
        bare = re.sub(r""""[^"]*"|'[^']*'|\\.""", "_", piece)
        surplus = bare.count("(") - bare.count(")")
        opened = min(max(surplus, 0), len(bare) - len(bare.lstrip("(")))
        closed = min(max(-surplus, 0), len(bare) - len(bare.rstrip(")")), depth)
        depth += opened - closed
        pieces += [*"(" * opened, piece[opened : len(piece) - closed], *")" * closed]
    return text if depth else " ".join(pieces)
