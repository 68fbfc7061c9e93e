"""`wfind-index` without a command that it knows: the list of commands, the version, or a suggestion."""

import typer

from wfind_index.cli import commands
from wfind_index.cli.manual.help import ABOUT
from wfind_index.cli.plain import TyperUsageError
from wfind_index.errors import UsageError
from wfind_index.version import VERSION

_HELP = ["-h", "-help", "--help"]
_EPILOG = "wfind-index COMMAND -help describes one command. wfind searches sites and folders without a crawl first."


def overview(argv: list[str]) -> int:
    wants_help = not argv or argv[0] in _HELP
    application = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": _HELP, "max_content_width": 120},
    )
    application.callback(help=ABOUT, epilog=_EPILOG)(_top_options)
    for name in commands.subcommands():
        summary = commands.load(name).command.summary if wants_help else ""
        application.command(name, short_help=summary)(_listed_only)
    try:
        application(args=["--help"] if wants_help else argv[:1], prog_name="wfind-index", standalone_mode=False)
    except TyperUsageError as error:
        problem = "the command comes before its options." if argv[0].startswith("-") else error.format_message()
        raise UsageError(f"{problem[0].lower()}{problem[1:]} wfind-index -help lists the commands") from error
    return 0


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


def _listed_only() -> None:
    """A known command never gets here: `main` runs it without importing typer."""
