"""wfind-index crawl"""

from wfind_index.api.crawling import require_a_start
from wfind_index.api.index import Index
from wfind_index.cli.commands.starts import read_starts
from wfind_index.cli.printing.progress import Watcher, print_summary
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL
from wfind_index.language.parser import Invocation

COMMAND = CRAWL


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    starts = read_starts(invocation.operands)
    with Index(settings[options.INDEX]) as index, Watcher(settings) as watch:
        summary = index.run_crawl(starts, settings, watch)
    if summary.starts_read or summary.stale or summary.removed:
        print_summary(summary, settings, f"crawled into the index {index.name}")
    require_a_start(summary)
    return 0
