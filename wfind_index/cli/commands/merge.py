"""wfind-index merge"""

from wfind_index import Index
from wfind_index.cli.printing.output import say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.language import options
from wfind_index.language.commands.merge import MERGE
from wfind_index.language.parser import Invocation

COMMAND = MERGE


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index = Index(settings[options.INDEX])
    with Watcher(settings) as watch:
        merged = index.merge(*invocation.operands, progress=watch, settings=settings)
    counts = f"{merged.added:,} added, {merged.changed:,} changed, {merged.unchanged:,} unchanged"
    removed = f", {merged.removed:,} removed" if merged.removed else ""
    say(settings, f"merged into the index {index.name}: {counts}{removed}")
    if merged.withheld:
        say(settings, f"{merged.withheld:,} left out, since `remove` took them from this index later")
    return 0
