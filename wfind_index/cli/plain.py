"""The arguments of commands that have no starts and no tests, read by typer from the same option table."""

import inspect
from typing import Any

import typer

from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.errors import UsageError
from wfind_index.language.parser import Invocation, Section, parse, with_implications
from wfind_index.language.tree import Constant

# The class of all of typer's complaints about arguments. It has no public name that every version shares.
TyperUsageError: Any = typer.BadParameter.__base__


def parse_plain(command: Command, argv: list[str], defaults: Settings) -> Invocation:
    """What typer refuses goes to the find-style parser, which knows abbreviations and words each error."""
    try:
        invocation: Invocation = _application(command, argv, defaults)(args=argv, standalone_mode=False)
    except (TyperUsageError, UsageError):
        return parse(command, argv, defaults)
    return invocation


def _application(command: Command, argv: list[str], defaults: Settings) -> typer.Typer:
    named = {f"option{number}": option for number, option in enumerate(dict.fromkeys(command.options))}

    def collect(operands: list[str] | None, **given: Any) -> Invocation:
        operands = list(operands or ())
        too_many = command.max_operands is not None and len(operands) > command.max_operands
        if too_many or len(operands) < command.min_operands:
            raise typer.BadParameter("the number of operands is wrong")
        settings = defaults.with_defaults(command.defaults)
        for key, option in named.items():
            if isinstance(given[key], bool):
                settings = settings.replace(option, given[key])
            else:
                for text in given[key] or ():
                    settings = settings.read(option, text)
        settings = with_implications(settings)
        return Invocation(operands, [Section(Constant(True), settings)], settings, [], argv=argv)

    # typer reads a command's parameters from its function's signature.
    parameters = [_parameter("operands", list[str] | None, typer.Argument(None))]
    parameters += [_declare(key, option) for key, option in named.items()]
    vars(collect)["__signature__"] = inspect.Signature(parameters)
    collect.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    application = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
    application.command(add_help_option=False)(collect)
    return application


def _declare(key: str, option: Option[Any]) -> inspect.Parameter:
    # A single letter after one dash would be taken for the first of a cluster of letters.
    names = [
        (dashes, name) for name in (option.name, *option.aliases) for dashes in ("--", "-") if len(dashes + name) > 2
    ]
    if option.is_switch:
        return _parameter(key, bool | None, typer.Option(None, *(f"{d}{name}/{d}no{name}" for d, name in names)))
    return _parameter(key, list[str] | None, typer.Option(None, *(d + name for d, name in names)))


def _parameter(name: str, annotation: object, default: object) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)
