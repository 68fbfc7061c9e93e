"""What `refresh` accepts."""

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, switch
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL_DEFAULTS

LOGIN: Option[tuple[str, ...]] = Option(
    "login", "The password or token of a crawl that was started with one, as in ftp://ann:secret@host/ or "
    "https://host/?access_token=secret", default=(),
    metavar="URL", convert=values.each(values.nonempty), repeatable=True, secret=True,
)  # fmt: skip
LOCAL = switch("local", "Repeat only the crawls of folders and files, which need no network")

REFRESH = Command(
    "refresh",
    "Repeat an index's crawls and poll its feeds, fetching only what has changed",
    options=(
        options.INDEX,
        options.IN,
        options.SOURCE,
        LOCAL,
        *options.NETWORK,
        LOGIN,
        *options.PARSING,
        options.BROWSER,
        options.KEEP,
        *options.MESSAGES,
    ),
    defaults=CRAWL_DEFAULTS,
    helps={
        options.INDEX: "The index to refresh; or several, by a pattern such as '*' or with commas between them",
        options.IN: "Repeat only the crawls and feeds that start under PREFIX, or above it",
        options.SOURCE: "Repeat only the crawl or feed of the source NAME",
    },
    most_used=(options.INDEX, options.SOURCE, options.IN, options.HOLDOFF, LOGIN),
    description="Each crawl runs with the options it was made with; options given here override them for this run. "
    "Only 404, 410 or a file that is really gone removes a document. After any other failure the old copy stays, "
    "marked stale. A feed's entries are never removed, and its -output and -enclosures are not written.\n\n"
    "Passwords and added headers are never stored, so a crawl that had them is repeated only if they are given again.",
    examples=(("wfind-index refresh && wfind-index changes", "Update the index and list what changed"),),
)
