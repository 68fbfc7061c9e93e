"""What `feed` accepts. `refresh` parses a saved feed's arguments with this too."""

import grp
import re
from collections.abc import Sequence
from itertools import chain, dropwhile

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings, switch
from wfind_index.arguments.values import Holdoff
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.tools.feeds.typed import without_options

_SORT_KEYS = ("source", "date", "priority", "title", "author", "category")


def _mode(text: str) -> int:
    if not re.fullmatch(r"0?[0-7]{3}", text):
        raise UsageError(f"expected an octal mode such as 644, not '{text}'")
    return int(text, 8)


def _group(text: str) -> int:
    try:
        return grp.getgrnam(text).gr_gid
    except (KeyError, ValueError):
        if re.fullmatch(r"[0-9]{1,9}", text):
            return int(text)
        raise UsageError(f"there is no group '{text}'") from None


# fmt: off
FORMAT: Option[str | None] = Option(
    "format", "Write the entries in this format, or in one that another package adds", default=None,
    metavar="rss|atom|json|html|sitenews|twiki", convert=lambda text: values.nonempty(text).lower())
TEMPLATE: Option[str | None] = Option(
    "template", "Write the entries through this Jinja2 template", default=None, metavar="FILE", convert=values.path)
OUTPUT: Option[str | None] = Option(
    "output", "Replace this file, keeping the old one as FILE.bak; - is standard output", default=None, metavar="FILE",
    convert=lambda text: None if text == "-" else values.path(text))
MODE: Option[int | None] = Option(
    "mode", "The permissions of saved files, in octal", default=None, metavar="MODE", convert=_mode,
    show=lambda mode: "" if mode is None else f"{mode:03o}")
GROUP: Option[int | None] = Option(
    "group", "The group of saved files, by name or number", default=None, metavar="GROUP", convert=_group)
TITLE: Option[str | None] = Option(
    "title", "The title of the feed that is written", default=None, metavar="TEXT", convert=values.nonempty)
SORT: Option[str | None] = Option(
    "sort", "The order of the entries; one source keeps its own, and several are sorted by date", default=None,
    metavar="|".join(_SORT_KEYS), convert=values.choice(*_SORT_KEYS))
REVERSE = switch("reverse", "Reverse the order")
EXPIRED = switch("expired", "Take entries whose expiry date has passed too")
ARTICLES = switch("articles", "Also fetch and index the page that each chosen entry links to")
ENCLOSURES: Option[str | None] = Option(
    "enclosures", "Save the chosen entries' attachments in this folder", default=None, metavar="DIR",
    convert=values.path)

# Saved with each source. `refresh` updates the index alone, and writes no files.
SAVED: options.Options = (
    ARTICLES, SORT, REVERSE, EXPIRED, options.MAX, options.PESSIMISTIC, options.KEEP,
    *(option for option in options.NETWORK + options.PARSING
      if option not in (options.CLUSTER, options.ENDVALIDATE, options.FORCE)))

FEED = Command(
    "feed",
    "Read feeds, index their entries, and write them in another format",
    "SOURCE... [-- TEST...]",
    (
        options.INDEX, FORMAT, TEMPLATE, options.JSON, OUTPUT, MODE, GROUP, TITLE, ENCLOSURES, *SAVED,
        options.ENDVALIDATE, options.FORCE, *options.MESSAGES),
    defaults={options.HOLDOFF: Holdoff("-", 0.25), options.PESSIMISTIC: True},
    helps={
        options.MAX: "Choose at most N entries, after testing and sorting",
        options.SILENT: "Print nothing but a format that was asked for, even if a source cannot be fetched",
    },
    min_operands=1,
    max_operands=None,
    takes_expression=True,
    most_used=(options.INDEX, ARTICLES, options.MAX, FORMAT, OUTPUT),
    description="A source is the URL or path of RSS, Atom, JSON records or a SiteNews file. Every entry is indexed, "
    "and stays after it drops off the feed; `refresh` polls the sources again.\n\n"
    "Tests, -sort and -max choose the entries to write. If a source cannot be read, nothing is written and the exit "
    "status is 2.",
    examples=(
        ("wfind-index feed https://example.org/news.rss -articles", "Index the entries and the pages they link to"),
        ("wfind-index feed https://example.org/news.rss -max 5 -output news.html -silent", "Headlines, from cron"),
        ("wfind-index feed a.rss b.atom -format atom -- kernel -not rumour", "Merge two feeds, and filter them"),
    ),
)
# fmt: on


def saved_arguments(settings: Settings, argv: Sequence[str]) -> list[str]:
    """The tests stay as typed, so that an age stays relative."""
    tests = dropwhile(lambda arguments: arguments[0] != "--", without_options(FEED, argv))
    return [*settings.arguments(SAVED), *chain.from_iterable(tests)]
