"""The registry of commands. Each module has `COMMAND` and `run`, and is imported only when it is needed."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from wfind_index.language.option import Command
from wfind_index.language.parser import Invocation

MODULES = {
    "wfind": "wfind_index.cli.wfind",
    "crawl": "wfind_index.cli.crawl",
    "query": "wfind_index.cli.query",
    "search": "wfind_index.cli.search",
    "show": "wfind_index.cli.show",
    "why": "wfind_index.cli.why",
    "refresh": "wfind_index.cli.refresh",
    "changes": "wfind_index.cli.changes",
    "list": "wfind_index.cli.listing",
    "stats": "wfind_index.cli.stats",
    "remove": "wfind_index.cli.remove",
    "prune": "wfind_index.cli.prune",
    "verify": "wfind_index.cli.verify",
    "reindex": "wfind_index.cli.reindex",
    "merge": "wfind_index.cli.merge",
    "init": "wfind_index.cli.init",
    "check": "wfind_index.cli.check",
    "report": "wfind_index.cli.report",
    "mirror": "wfind_index.cli.mirror",
    "export": "wfind_index.cli.export",
    "import": "wfind_index.cli.importing",
    "feed": "wfind_index.cli.feed",
    "seek": "wfind_index.cli.seek",
    "serve": "wfind_index.cli.serve",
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
