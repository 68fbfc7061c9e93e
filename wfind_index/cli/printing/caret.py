"""An error in the arguments, shown as the command line with a caret under the one at fault."""

import shlex
import unicodedata

from wfind_index.arguments.option import Command
from wfind_index.language.names import Names, looks_like_option
from wfind_index.language.parser import ArgumentError
from wfind_index.text.terminal import printable_field
from wfind_index.urls.normalize import without_bare_password
from wfind_index.urls.tokens import without_secrets

HIDDEN = "(hidden)"
_ARGUMENT_WIDTH = 40
_SIDE_WIDTH = 44  # of the arguments on each side of the culprit


def point_at(command: Command, argv: list[str], error: ArgumentError) -> str:
    position = error.position or 0
    shown = [_display(argument) for argument in _without_secrets(command, argv)]
    before = " ".join([command.program, *_fitting(shown[:position][::-1])[::-1], ""])
    line = before + " ".join([shown[position], *_fitting(shown[position + 1 :])])
    number = "" if error.number is None else f" argument {error.number}"
    message = str(error).replace(argv[position], without_bare_password(argv[position]))
    return f"{message}\n  {line}\n  {' ' * _width(before)}{'^' * _width(shown[position])}{number}"


def _without_secrets(command: Command, argv: list[str]) -> list[str]:
    names = Names(command)
    shown = []
    secret_follows = header_may_follow = False
    for argument in argv:
        is_option = looks_like_option(argument) and not secret_follows
        flag = names.find(argument) if is_option else None
        is_secret = flag is not None and flag.option.secret
        is_unknown = is_option and flag is None  # it may be -addheader mistyped, or curl's -H
        name, equals, value = argument.partition("=")
        if secret_follows or (header_may_follow and _is_header(argument)):
            shown.append(HIDDEN)
        elif equals and (is_secret or (is_unknown and _is_header(value))):
            shown.append(f"{name}={HIDDEN}")
        else:
            shown.append(without_secrets(without_bare_password(argument)))
        # A header typed without quotes has its value in the next argument.
        secret_follows = (is_secret and not equals) or (shown[-1].endswith(HIDDEN) and argument.endswith(":"))
        header_may_follow = is_unknown and not equals
    return shown


def _is_header(text: str) -> bool:
    _, colon, value = text.partition(":")
    return bool(colon) and not value.startswith("//")


def _display(argument: str) -> str:
    text = printable_field(argument).encode(errors="backslashreplace").decode()
    if len(text) > _ARGUMENT_WIDTH:
        text = text[: _ARGUMENT_WIDTH - 3] + "..."
    return shlex.quote(text) if " " in text or not text else text


def _fitting(arguments: list[str]) -> list[str]:
    """As many as fit on one side, and always one."""
    width = 0
    for count, argument in enumerate(arguments):
        width += _width(argument) + 1
        if count and width > _SIDE_WIDTH:
            return [*arguments[:count], "..."]
    return arguments


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
