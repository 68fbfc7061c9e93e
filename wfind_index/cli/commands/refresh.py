"""wfind-index refresh"""

from wfind_index.api.crawling import Overrides, refresh
from wfind_index.api.index import Index
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher, print_summary
from wfind_index.errors import FetchError
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL_DEFAULTS
from wfind_index.language.parser import Invocation, parse
from wfind_index.urls.files import display

LOGIN: Option[tuple[str, ...]] = Option(
    "login", "The password of a crawl that was started with one, as in ftp://ann:secret@host/", default=(),
    metavar="URL", convert=values.each(values.nonempty), repeatable=True, secret=True,
)  # fmt: skip

COMMAND = Command(
    "refresh",
    "Repeat an index's crawls and poll its feeds, fetching only what has changed",
    options=(options.INDEX, *options.NETWORK, LOGIN, *options.PARSING, options.KEEP, *options.MESSAGES),
    defaults=CRAWL_DEFAULTS,
    description="Each crawl runs with the options it was made with; options given here override them for this run. "
    "Only 404, 410 or a file that is really gone removes a document. After any other failure the old copy stays, "
    "marked stale. A feed's entries are never removed, and its -output and -enclosures are not written.\n\n"
    "Passwords and added headers are never stored, so a crawl that had them is repeated only if they are given again.",
    examples=(("wfind-index refresh && wfind-index changes", "Update the index and list what changed"),),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index = Index(settings[options.INDEX])
    typed = parse(COMMAND, invocation.argv).settings
    overrides = Overrides(settings, list(filter(typed.given, COMMAND.options)), settings[LOGIN])
    read = []
    with Watcher(settings) as watch:
        for saved, outcome in refresh(index.folder, overrides, watch):
            name = display(saved.starts[0]) + f" and {len(saved.starts) - 1} more" * (len(saved.starts) > 1)
            if isinstance(outcome, str):
                say(settings, f"{name} was not refreshed: {outcome}")
            elif not outcome.documents and saved.command == "feed":
                say(settings, f"{name} has no entries")
            else:
                print_summary(outcome, settings, f"from {name}")
            read.append(not isinstance(outcome, str) and outcome.starts_read > 0)
    if not read:
        say(settings, f"the index {index.name} has no crawl to repeat, and no feed")
    elif not any(read):
        raise FetchError("no start could be read; the stored copies were kept")
    return 0
