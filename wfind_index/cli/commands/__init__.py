"""The registry of commands. Each module has `COMMAND` and `run`, and is imported only when it is needed."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from wfind_index.arguments.option import Command
from wfind_index.language.parser import Invocation

MODULES = {
    "wfind": "wfind_index.cli.commands.wfind",
    "crawl": "wfind_index.cli.commands.crawl",
    "query": "wfind_index.cli.commands.query",
    "search": "wfind_index.cli.commands.search",
    "show": "wfind_index.cli.commands.show",
    "why": "wfind_index.cli.commands.why",
    "refresh": "wfind_index.cli.commands.refresh",
    "changes": "wfind_index.cli.commands.changes",
    "list": "wfind_index.cli.commands.listing",
    "stats": "wfind_index.cli.commands.stats",
    "remove": "wfind_index.cli.commands.remove",
    "prune": "wfind_index.cli.commands.prune",
    "verify": "wfind_index.cli.commands.verify",
    "reindex": "wfind_index.cli.commands.reindex",
    "merge": "wfind_index.cli.commands.merge",
    "init": "wfind_index.cli.commands.init",
    "check": "wfind_index.cli.commands.check",
    "report": "wfind_index.cli.commands.report",
    "mirror": "wfind_index.cli.commands.mirror",
    "export": "wfind_index.cli.commands.export",
    "import": "wfind_index.cli.commands.importing",
    "feed": "wfind_index.cli.commands.feed",
    "seek": "wfind_index.cli.commands.seek",
    "serve": "wfind_index.cli.commands.serve",
}


class Loaded(NamedTuple):
    command: Command
    run: Callable[[Invocation], int]


def subcommands() -> list[str]:
    """The commands of `wfind-index`. `wfind` is a program of its own."""
    return [name for name in MODULES if name != "wfind"]


def load(name: str) -> Loaded:
    __import__(MODULES[name])
    module = sys.modules[MODULES[name]]
    return Loaded(module.COMMAND, module.run)
