"""What the page says while there is nothing to search."""

import shlex
from typing import NamedTuple

from wfind_index.config.indexes import CACHE, DEFAULT, is_pattern, list_indexes
from wfind_index.config.projects import DEPS


class Welcome(NamedTuple):
    name: str  # of what is served
    crawl: str  # the command that fills it, if one does
    shows_packages: bool  # once `deps` has run
    others: list[str]  # the indexes that there are, in case the name is mistyped


def welcome(name: str) -> Welcome:
    others = [other for other, _ in list_indexes() if other not in (name, CACHE) and name != "*"]
    return Welcome(name, _crawl_command(name), name in (DEFAULT, "*", DEPS), others)


def _crawl_command(name: str) -> str:
    if name in (DEFAULT, "*"):
        return "wfind-index crawl"
    target = "NAME" if is_pattern(name) or "," in name else shlex.quote(name)
    return "" if name == DEPS else f"wfind-index crawl -index {target}"
