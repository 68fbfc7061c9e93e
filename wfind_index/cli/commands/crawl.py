"""wfind-index crawl"""

from wfind_index import Index, UsageError
from wfind_index.api.crawling import NoStartError
from wfind_index.cli.printing.progress import Watcher, print_summary
from wfind_index.cli.starts import read_starts
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL
from wfind_index.language.parser import Invocation

COMMAND = CRAWL


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index, starts = Index(settings[options.INDEX]), read_starts(invocation.operands)
    if not starts:
        raise UsageError("there is no start: standard input was empty")
    subject = f"crawled into the index {index.name}"
    try:
        with Watcher(settings) as watch:
            summary = index.crawl(*starts, progress=watch, settings=settings)
    except NoStartError as error:
        if error.summary.stale or error.summary.removed:
            print_summary(error.summary, settings, subject)
        raise
    print_summary(summary, settings, subject)
    return 0
