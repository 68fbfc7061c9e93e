"""wfind-index merge"""

from wfind_index.api.index import Index
from wfind_index.arguments.option import Command
from wfind_index.cli.printing.output import say
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store.database import Store
from wfind_index.store.merging import merge
from wfind_index.store.writing import Writer

COMMAND = Command(
    "merge",
    "Copy other indexes into this one",
    "INDEX...",
    (options.INDEX, options.KEEP, *options.MESSAGES),
    helps={options.INDEX: "The index to copy into; it is made if need be"},
    min_operands=1,
    max_operands=None,
    description="Documents, earlier versions and saved crawls are copied; the sources stay as they are. Where both "
    "have a URL, the copy fetched last is current and the other becomes an earlier version.",
    examples=(("wfind-index merge python postgres -index work", "Make one index of two"),),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    target, sources = Index(settings[options.INDEX]), Index(",".join(invocation.operands))
    if target.folder in sources.folders:
        raise UsageError(f"the index {target.name} cannot be merged into itself; name the target with -index")
    with sources.reading() as stores, Store(target.folder, "write", create=True) as store:
        writer = Writer(store, "merge", settings[options.KEEP], resume=True)
        for source in stores:
            merge(source, writer)
        writer.finish()
    counts = ", ".join(f"{writer.tally[change]:,} {change}" for change in ("added", "changed", "unchanged"))
    say(settings, f"merged into the index {target.name}: {counts}")
    return 0
