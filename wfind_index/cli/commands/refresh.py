"""wfind-index refresh"""

from functools import partial

from wfind_index import Index, Refreshed
from wfind_index.arguments.option import Settings
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher, print_summary
from wfind_index.language import options
from wfind_index.language.commands.refresh import LOCAL, REFRESH
from wfind_index.language.parser import Invocation
from wfind_index.urls.files import display

COMMAND = REFRESH


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index = Index(settings[options.INDEX])
    with Watcher(settings) as watch:
        summary = index.refresh(progress=watch, on_crawl=partial(_print, settings, index.several), settings=settings)
    if not (summary.crawls or index.skipped):
        narrowed = settings.typed(options.IN) or settings.typed(options.SOURCE) or settings[LOCAL]
        where = " among those asked for" if narrowed else ""
        say(settings, f"the index {index.name} has no crawl to repeat, and no feed{where}")
    return 0


def _print(settings: Settings, several: bool, crawl: Refreshed) -> None:
    first, *others = crawl.starts
    name = f"{display(first)} and {len(others)} more" if others else display(first)
    if several:
        name += f" in the index {crawl.index}"
    if crawl.summary is None:
        say(settings, f"{name} was not refreshed: {crawl.problem}")
    elif not crawl.summary.documents and crawl.command == "feed":
        say(settings, f"{name} has no entries")
    else:
        print_summary(crawl.summary, settings, f"from {name}")
