"""Shell completions for bash, zsh and fish, from the commands and their options."""

import shlex
from collections.abc import Sequence
from typing import Any

from wfind_index.arguments.option import Command, Option
from wfind_index.language.names import accepted, can_negate

NOTICE = "Written by `python -m wfind_index.cli.reference` from the option table. Do not edit."
# bash and fish load the file that is named after the program being typed.
BASH_FOR_WFIND = f'# {NOTICE}\nsource "$(dirname "${{BASH_SOURCE[0]}}")/wfind-index.bash"\n'
FISH_FOR_WFIND = f"# {NOTICE}\nsource (status dirname)/wfind-index.fish\n"
_PATH_VALUES = ("FILE", "DIR", "PATH")


def bash(commands: Sequence[Command]) -> str:
    cases = []
    for command in commands:
        valued = [
            f"        {'|'.join(f'-{name}' for name in (option.name, *option.aliases))}) "
            f"words={shlex.quote(' '.join(_choices(option)))} value=1 ;;"
            for option in accepted(command)
            if _choices(option)
        ]
        flags = " ".join(flag for flag, _ in _flags(command))
        inner = ["      case ${previous/#--/-} in", *valued, "      esac"] if valued else []
        cases += [f"    {command.name})", f"      words={shlex.quote(flags)}", *inner, "      ;;"]
    names = " ".join(command.name for command in _subcommands(commands))
    return _lines(
        f"# {NOTICE}",
        "_wfind_index() {",
        "  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} name=wfind words= value=",
        "  if [[ ${COMP_WORDS[0]##*/} != wfind ]]; then",
        "    name=${COMP_WORDS[1]}",
        f"    if (( COMP_CWORD == 1 )); then name= words='{names} -help -version' value=1; fi",
        "  fi",
        "  case $name in",
        *cases,
        "  esac",
        "  COMPREPLY=()",
        "  if [[ $value || $current == -* ]]; then",
        '    COMPREPLY=($(compgen -W "$words" -- "${current/#--/-}"))',
        "  fi",
        "}",
        "complete -o default -F _wfind_index wfind wfind-index",
    )


def zsh(commands: Sequence[Command]) -> str:
    cases = []
    for command in commands:
        specifications = [_zsh_option(flag, option, command) for flag, option in _flags(command)]
        cases += [f"  {command.name})", "    _arguments \\", *(f"      {s} \\" for s in specifications)]
        cases += ["      '*:argument:_files'", "    ;;"]
    summaries = [f"      {shlex.quote(f'{c.name}:{c.summary}')}" for c in _subcommands(commands)]
    return _lines(
        "#compdef wfind wfind-index",
        f"# {NOTICE}",
        "local name=wfind",
        "if [[ $service == wfind-index ]]; then",
        "  if (( CURRENT == 2 )); then",
        "    local -a names=(",
        *summaries,
        "    )",
        "    _describe command names",
        "    return",
        "  fi",
        "  name=$words[2]",
        "  shift words",
        "  (( CURRENT-- ))",
        "fi",
        "case $name in",
        *cases,
        "esac",
    )


def fish(commands: Sequence[Command]) -> str:
    lines = [f"# {NOTICE}"]
    for command in commands:
        start = "complete -c wfind"
        if command.name != "wfind":
            lines.append(f"{start}-index -f -n __fish_use_subcommand -a {command.name} -d {_fish(command.summary)}")
            start += f"-index -n '__fish_seen_subcommand_from {command.name}'"
        for flag, option in _flags(command):
            value = "" if option.is_switch else " -r" if _takes_path(option) else " -x"
            choices = f" -a {_fish(' '.join(_choices(option)))}" if _choices(option) else ""
            lines.append(f"{start} -o {flag[1:]}{value}{choices} -d {_fish(_summary(flag, option, command))}")
    return _lines(*lines)


def _subcommands(commands: Sequence[Command]) -> list[Command]:
    return [command for command in commands if command.name != "wfind"]


def _flags(command: Command) -> list[tuple[str, Option[Any]]]:
    """Each name, and the negation of each switch that is not plainly off already."""
    flags = []
    for option in accepted(command):
        flags += [(f"-{name}", option) for name in (option.name, *option.aliases)]
        if can_negate(option) and command.defaults.get(option, option.default) is not False:
            flags.append((f"-no{option.name}", option))
    return flags


def _summary(flag: str, option: Option[Any], command: Command) -> str:
    return f"Turn {option} off" if flag == f"-no{option.name}" else command.helps.get(option, option.help).split(";")[0]


def _choices(option: Option[Any]) -> list[str]:
    is_list = "|" in option.metavar and option.metavar.islower()
    return option.metavar.split("|") if is_list else []


def _takes_path(option: Option[Any]) -> bool:
    return option.metavar.endswith(_PATH_VALUES)


def _zsh_option(flag: str, option: Option[Any], command: Command) -> str:
    summary = _summary(flag, option, command).replace("\\", "\\\\").replace("[", r"\[").replace("]", r"\]")
    action = f"({' '.join(_choices(option))})" if _choices(option) else "_files" if _takes_path(option) else " "
    values = "".join(":" + word.replace(":", r"\:") + f":{action}" for word in option.metavar.split())
    return shlex.quote(f"*{flag}[{summary}]{values}")


def _fish(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _lines(*lines: str) -> str:
    return "\n".join(lines) + "\n"
