"""`wfind-index` as a typer group, which chooses the command. The command's own parser reads the rest."""

from collections.abc import Callable
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from wfind_index.cli import commands
from wfind_index.errors import UsageError
from wfind_index.version import VERSION

# The class of all of typer's complaints about arguments. It has no public name that every version shares.
_TyperUsageError: Any = typer.BadParameter.__base__
_HELP = ["-h", "-help", "--help"]
# Typer suggests by spelling alone, and so offers nothing for these, or `reindex` for `index`.
_OTHER_NAMES = {"read": "show", "cat": "show", "index": "crawl", "add": "crawl", "update": "refresh", "ask": "search"}
_EPILOG = "wfind-index COMMAND -help describes one command. wfind searches sites and folders without a crawl first."


class _Verbatim(TyperCommand):
    """Keeps its arguments as typed: in wfind's language their order, `--` and `(` all count."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.args = args
        return args


class _Grouped(TyperGroup):
    def format_help_text(self, ctx: Any, formatter: Any) -> None:
        from wfind_index.cli.manual.help import ABOUT

        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(ABOUT)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        for title, names in commands.GROUPS.items():
            with formatter.section(title):
                formatter.write_dl([(f"{name:8}", commands.load(name).command.summary) for name in names])


def dispatch(argv: list[str], run: Callable[[str, list[str]], int]) -> int:
    """`run` is given the command's name and its arguments."""

    def chosen(ctx: typer.Context) -> int:
        return run(ctx.command.name or "", ctx.args)

    application = typer.Typer(
        cls=_Grouped,
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": _HELP, "max_content_width": 120},
    )
    application.callback(epilog=_EPILOG)(_top_options)
    for name in commands.subcommands():
        application.command(name, cls=_Verbatim)(chosen)
    group = typer.main.get_command(application)
    try:
        # Not through group.main, which has exit statuses of its own for Ctrl-C and a closed pipe.
        with group.make_context("wfind-index", argv[:] or ["-help"]) as context:
            return int(group.invoke(context))
    except typer.Exit as done:
        return done.exit_code
    except _TyperUsageError as error:
        problem = "the command comes before its options." if argv[0].startswith("-") else error.format_message()
        if meant := _OTHER_NAMES.get(argv[0]):
            problem = f"no such command '{argv[0]}'. Did you mean '{meant}'?"
        raise UsageError(f"{problem[0].lower()}{problem[1:]} wfind-index -help lists the commands") from error


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"wfind-index {VERSION}")
        raise typer.Exit


def _top_options(
    version: bool = typer.Option(
        False, "-version", "--version", callback=_print_version, is_eager=True, help="Print the version."
    ),
) -> None:
    """Declares the options that stand in place of a command."""
