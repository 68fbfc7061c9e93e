"""The options of `mirror`."""

import re

from wfind_index.arguments import values
from wfind_index.arguments.option import Option, switch
from wfind_index.errors import UsageError
from wfind_index.urls.normalize import resolve

_EXTENSION_RULE = re.compile(r"([\w.+-]+/[\w.+-]+)=((?:\.?[a-z0-9]{1,16})(?:,\.?[a-z0-9]{1,16})*)?", re.ASCII)


def _quote_character(text: str) -> str:
    if len(text) != 1 or not "!" <= text <= "~" or text in "/\\.":
        raise UsageError(f"expected one ASCII character other than a slash, a backslash or a dot, not '{text}'")
    return text


def _extension_rule(text: str) -> str:
    if not _EXTENSION_RULE.fullmatch(text.lower()):
        raise UsageError(f"expected a type and its extensions, as in text/html=htm,html, not '{text}'")
    return text.lower()


def _prefix(text: str) -> str:
    from urllib.parse import quote

    if "?" in text or "#" in text or resolve("http://host/", values.nonempty(text)) is None:
        raise UsageError(f"expected the URL of a folder, such as /mirrors or https://example.org/copy, not '{text}'")
    return quote(text.rstrip("/"), safe="/:%~@[]", errors="surrogateescape") + "/"


# fmt: off
ALWAYS: Option[tuple[str, ...]] = Option(
    "always", "Follow links to URLs that match, even outside the scope", default=(), metavar="REGEX",
    convert=values.each(values.regex), repeatable=True)
ASK = switch("ask", "Ask before leaving out a link that is outside the scope")
ONSITE = switch("onsite", "Follow links in the scope; -noonsite leaves the choice to -always and -ask", default=True)
OFFSITE = switch("offsite", "Fetch from other sites: assets, and what -always and -ask let in", default=True)
OFFSITEDEPTH: Option[int | None] = Option(
    "offsitedepth", "Once -always or -ask has led to another site, follow N more links there", default=None,
    metavar="N", convert=values.count)
ASSETS = switch("assets", "Take each page's images, styles, scripts and media, wherever they are", default=True)
GUESS = switch("guess", "Also try the images that a script names, in the script's own folder", default=True)
UNFOLLOWED: Option[str | None] = Option(
    "unfollowed", "Write the links that were not followed to FILE; - is standard output", default=None,
    metavar="FILE", convert=lambda text: text if text == "-" else values.path(text))

REWRITE: Option[str] = Option(
    "rewrite", "Which links lead into the copy: those to existing files, to the same site, all, or none",
    default="existing", metavar="existing|site|all|none", convert=values.choice("existing", "site", "all", "none"))
PREFIX: Option[str | None] = Option(
    "prefix", "Begin rewritten links with the URL at which DIR is served, instead of making them relative",
    default=None, metavar="URL", convert=_prefix)
KEEPNAMES = switch("keepnames", "Add no extension to file names, and quote only what a name cannot hold")
METACHARS: Option[str] = Option(
    "metachars", "The characters to quote in file names", default="?&*%=#", metavar="TEXT", convert=str)
QUOTECHAR: Option[str] = Option(
    "quotechar", "What stands before the hexadecimal code of a quoted character", default="@", metavar="CHARACTER",
    convert=_quote_character)
EXTENSION: Option[tuple[str, ...]] = Option(
    "extension", "The extensions for a MIME type, as in text/html=htm,html; a name with none of them gets the first",
    default=(), metavar="TYPE=LIST", convert=values.each(_extension_rule), repeatable=True)
# fmt: on

SELECTING = (ALWAYS, ASK, ONSITE, OFFSITE, OFFSITEDEPTH, ASSETS, GUESS)
WRITING = (UNFOLLOWED, REWRITE, PREFIX, KEEPNAMES, METACHARS, QUOTECHAR, EXTENSION)
