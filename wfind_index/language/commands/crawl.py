"""What a crawl accepts. The command line, the Python API and `refresh` all parse their arguments with this."""

from typing import Any

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.arguments.values import Holdoff
from wfind_index.language import options

NAME: Option[str | None] = Option(
    "name", "Call this source NAME, or NAME@VERSION, and not after its folder or site", default=None, metavar="NAME",
    convert=values.nonempty,
)  # fmt: skip
OWN_STEERING = (
    options.IMAGES,
    options.GITIGNORE,
    options.INSTALLED,
    options.FILELINKS,
    options.RENDER,
    options.RENDERALL,
)  # of no use to the other commands that crawl
# Saved with a crawl, for `refresh` to repeat. Not -browser: an index must not name a program to run.
SAVED = tuple(
    option
    for option in (
        *options.STEERING,
        *OWN_STEERING,
        *options.NETWORK,
        *options.PARSING,
        options.ARCHIVES,
        options.ENGINE,
        NAME,
    )
    if option not in (options.CLUSTER, options.ENDVALIDATE, options.FORCE)
)
CRAWL_DEFAULTS: dict[Option[Any], object] = {options.DEPTH: None, options.HOLDOFF: Holdoff("-", 0.25)}
# The table's own wording speaks of wfind's sections and tests.
STEERING_HELPS: dict[Option[Any], str] = {
    options.SAMEDOMAIN: "Follow links only within a registered domain",
    options.PESSIMISTIC: "Follow no links from documents for which -while is undecided",
}

CRAWL = Command(
    "crawl",
    "Fetch sites, folders and documents into an index",
    "START...",
    (
        options.INDEX,
        *SAVED,
        options.KEEP,
        options.BROWSER,
        options.CLUSTER,
        options.ENDVALIDATE,
        options.FORCE,
        *options.MESSAGES,
    ),
    defaults=CRAWL_DEFAULTS | {options.GITIGNORE: True},
    helps={
        **STEERING_HELPS,
        options.SYMLINKS: "Follow all symbolic links, not only those to files inside the starts; -nosymlinks, none",
    },
    takes_starts=True,
    min_operands=1,
    most_used=(
        options.INDEX,
        options.DEPTH,
        options.SCOPE,
        options.INCLUDE,
        options.EXCLUDE,
        options.MAXPAGES,
        options.SITEMAP,
        options.RENDER,
        options.HOLDOFF,
    ),
    description="A start is a URL (http, https, ftp, ftps), a file or a folder, or - for a list of them on standard "
    "input. Links are followed under each start's folder.\n\n"
    "Run the same command again to carry on after an interruption, or to bring the index up to date.",
    examples=(
        ("wfind-index crawl ~/Documents", "Index a folder"),
        ("wfind-index crawl https://docs.example.org/3/ -index python", "Index a site under a name of its own"),
        ("wfind-index crawl https://example.org/ -exclude /old/ -depth 3", "Take less of a site"),
    ),
)
