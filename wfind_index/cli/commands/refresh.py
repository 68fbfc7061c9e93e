"""wfind-index refresh"""

from functools import partial

from wfind_index import Index, Refreshed
from wfind_index.arguments.option import Settings, switch
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher, print_summary
from wfind_index.language import options
from wfind_index.language.commands.refresh import LOCAL, REFRESH
from wfind_index.language.parser import Invocation
from wfind_index.urls.files import display

WATCH = switch("watch", "Keep running, and refresh each folder as soon as something in it changes")

COMMAND = REFRESH._replace(options=(*REFRESH.options, WATCH), most_used=(*REFRESH.most_used, WATCH))


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index = Index(settings[options.INDEX])
    on_crawl = partial(_print, settings, index.several)
    if settings[WATCH]:
        say(settings, "watching for changes; Ctrl-C stops")
        index.watch(on_crawl=on_crawl, settings=settings)
        return 0
    with Watcher(settings) as watch:
        summary = index.refresh(progress=watch, on_crawl=on_crawl, settings=settings)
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
