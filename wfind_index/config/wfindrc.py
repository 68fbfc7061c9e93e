"""~/.wfind/wfindrc: default options, one a line, and the names of search engines."""

import os

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Settings
from wfind_index.config.folder import home, read_lines
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.names import Flag, Names
from wfind_index.language.parser import parse

# The manual's other options shape a wfind search. In another command they would limit it without a word.
_FOR_EVERY_COMMAND = (options.REDIRECTS, options.SLAVES, options.TIMEOUT, options.UAGENT, *options.MESSAGES)
_EVERYTHING = Command("wfind", "", options=options.ALL)


def read_wfindrc(command: Command) -> Settings:
    """What the file sets among the options of this command."""
    settings = Settings(command.defaults)
    for place, name, value in _entries():
        if name == "via":
            continue
        try:
            flag = Names(_EVERYTHING).resolve(f"-{name}")
            if _applies(flag, command):
                settings = _set(settings, flag, value)
        except UsageError as error:
            raise UsageError(f"{place}: {error}") from error
    return settings


def named_engines() -> dict[str, str]:
    """From the lines `via NAME SPEC`."""
    engines = {}
    for place, name, value in _entries():
        if name == "via":
            parts = value.split(None, 1)
            if len(parts) != 2:
                raise UsageError(
                    f"{place}: expected 'via NAME ENGINE', as in 'via wiki mediawiki:https://example.org/'"
                )
            engines[parts[0]] = _unquoted(parts[1])
    return engines


def _entries() -> list[tuple[str, str, str]]:
    """Where each line is, its option's name, and the rest of it."""
    path = os.path.join(home(), "wfindrc")
    entries = []
    for number, line in read_lines(path) or ():
        line = _without_comment(line)
        name = (line.replace("=", " ").split() or [line])[0]
        value = line[len(name) :].strip()
        if value.startswith("= ") or line.startswith(f"{name}="):  # "while =word" keeps its sign
            value = value[1:].strip()
        entries.append((f"{path}, line {number}", name.lstrip("-").lower(), value))
    return entries


def _without_comment(line: str) -> str:
    """A # begins a comment, except in a quoted value."""
    quote = ""
    for index, character in enumerate(line):
        if character == quote:
            quote = ""
        elif not quote and character in "\"'" and line[index - 1] in " \t=" and character in line[index + 1 :]:
            quote = character
        elif not quote and character == "#":
            return line[:index].rstrip()
    return line


def _unquoted(value: str) -> str:
    return value[1:-1] if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'" else value


def _applies(flag: Flag, command: Command) -> bool:
    option = flag.option
    if option.scope not in ("global", "pipe") or option in (options.HELP, options.VERSION):
        raise UsageError(f"{option} cannot be a default; only global and pipe section options can")
    if option not in command.options:
        return False
    if command.name == "wfind":
        return True
    if option is options.INDEX and os.environ.get("WFIND_INDEX"):
        return False
    return not option.manual or option in _FOR_EVERY_COMMAND


def _set(settings: Settings, flag: Flag, value: str) -> Settings:
    option = flag.option
    if option.takes_test:
        import shlex

        try:
            argv = [str(option), "(", *shlex.split(value), ")"]
        except ValueError as error:
            raise UsageError(f"{option}: {str(error).lower()}") from error
        return settings.overlay(parse(_EVERYTHING, argv).settings, [option])
    if not value and not option.is_switch:
        raise UsageError(f"{option} needs {option.metavar} after it")
    try:
        if option.is_switch:
            return settings.replace(option, values.boolean(_unquoted(value) or "on") != flag.negated)
        return settings.read(option, _unquoted(value))
    except UsageError as error:
        raise UsageError(f"{option}: {error}") from error
