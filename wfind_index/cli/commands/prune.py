"""wfind-index prune"""

from wfind_index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import say
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted

COMMAND = Command(
    "prune",
    "Drop earlier versions of documents, and give their space back",
    options=(options.INDEX, options.KEEP, *options.MESSAGES),
    defaults={options.KEEP: 0},
    description="The last copy of a document that has gone from its source is an earlier version too.",
    examples=(("wfind-index prune -keep 1", "Keep one earlier version of each document"),),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    keep = settings[options.KEEP] if settings.typed(options.KEEP) else None
    dropped = Index(settings[options.INDEX]).prune(keep=keep)
    say(settings, f"dropped {counted(dropped, 'earlier version')}")
    if keep is not None:
        say(settings, f"from now on this index keeps {counted(keep, 'earlier version')} of each document (-keep)")
    return 0
