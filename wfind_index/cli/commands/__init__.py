"""The registry of commands. Each module has `COMMAND` and `run`, and is imported only when it is needed."""

from collections.abc import Callable
from typing import NamedTuple

from wfind_index.arguments.option import Command
from wfind_index.language.parser import Invocation

GROUPS = {
    "Every day": ("crawl", "deps", "search", "grep", "query", "show", "refresh", "changes", "serve", "mcp"),
    "Looking after indexes": ("list", "stats", "why", "remove", "prune", "verify", "reindex", "embed", "merge", "init"),
    "Tools for sites": ("check", "report", "mirror", "export", "import", "feed", "seek"),
}
# Importing typer takes longer than these often take to answer, so `main` goes straight to them.
QUICK = ("search", "query", "grep", "show", "crawl", "refresh")
_MODULES = {"list": "listing", "import": "importing"}  # the others have their command's name


class Loaded(NamedTuple):
    command: Command
    run: Callable[[Invocation], int]


def subcommands() -> list[str]:
    """The commands of `wfind-index`. `wfind` is a program of its own."""
    return [name for names in GROUPS.values() for name in names]


def load(name: str) -> Loaded:
    module = __import__(f"{__name__}.{_MODULES.get(name, name)}", fromlist=["run"])
    return Loaded(module.COMMAND, module.run)
