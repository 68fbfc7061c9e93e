"""wfind-index reindex"""

from wfind_index import Index
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.language import options
from wfind_index.language.commands.reindex import REINDEX
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted

COMMAND = REINDEX


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    with Watcher(settings, every_notice=True) as watch:
        count = Index(settings[options.INDEX]).reindex(progress=watch, settings=settings)
    say(settings, f"reindexed {counted(count, 'document')}, earlier versions included")
    return 0
