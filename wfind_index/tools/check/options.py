"""The options that only `check` has, and its own defaults for the others."""

from typing import Any

from wfind_index.arguments import values
from wfind_index.arguments.option import Option, switch
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL_DEFAULTS
from wfind_index.language.linktags import ALL_LINK_TAGS

_REDIRECT_CODES = ("300", "301", "302", "303", "307", "308")

# These hold a name or a prefix for other URLs: nothing that is meant to be fetched.
_NOT_FETCHED = frozenset({
    "applet.archive", "applet.code", "applet.codebase", "base.href", "head.profile", "img.usemap", "input.usemap",
    "isindex.action", "object.archive", "object.classid", "object.codebase", "object.usemap", "script.for",
})  # fmt: skip


def _folder(text: str) -> str:
    import os

    if not os.path.isdir(path := values.path(text)):
        raise UsageError(f"'{text}' is not a folder")
    return path


OFFSITE = switch("offsite", "Check links to other sites, once each", default=True)
ANCHORS = switch("anchors", "Check that each link's #anchor is on the page it leads to", default=True)
HEADONLY: Option[tuple[str, ...]] = Option(
    "headonly", "Ask only for the headers of URLs that match", default=(), metavar="REGEX",
    convert=values.each(values.regex), repeatable=True,
)  # fmt: skip
REDIRECTONLY: Option[str | None] = Option(
    "redirectonly", "Follow only redirects with this status", default=None, metavar="|".join(_REDIRECT_CODES),
    convert=values.choice(*_REDIRECT_CODES),
)  # fmt: skip
ROOT: Option[str | None] = Option(
    "root", "The folder that / means in a local page's links; else the start's folder", default=None, metavar="DIR",
    convert=_folder,
)  # fmt: skip

CHECK_DEFAULTS: dict[Option[Any], object] = {**CRAWL_DEFAULTS, options.FOLLOW: ALL_LINK_TAGS - _NOT_FETCHED}
