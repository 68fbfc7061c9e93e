"""wfind-index reindex"""

from wfind_index.api.index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import counted, say
from wfind_index.cli.printing.progress import Watcher, describe
from wfind_index.crawl.reindex import reindex
from wfind_index.crawl.summary import Progress
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store import upkeep
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine

COMMAND = Command(
    "reindex",
    "Rebuild text and index from the stored originals, offline",
    options=(options.INDEX, options.ENGINE, *options.PARSING, *options.MESSAGES),
    description="Use it after installing a reader for more formats, or when `verify` says so. Queries see the old "
    "index until the new one is whole, and an interruption leaves the old one.",
    examples=(("wfind-index reindex -pdfreader pdfminer", "Read every PDF again with the other library"),),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    with Store(Index(settings[options.INDEX]).folder, "write") as store, Watcher(settings) as bar:

        def watch(progress: Progress) -> None:
            if progress.notice:
                say(settings, describe(progress.notice))
            bar(progress._replace(notice=None))

        count = reindex(store, settings, watch)
        upkeep.give_back_space(store)
        open_engine(store, settings[options.ENGINE])
    say(settings, f"reindexed {counted(count, 'document')}, earlier versions included")
    return 0
