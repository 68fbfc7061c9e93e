"""What `merge` accepts."""

from wfind_index.arguments.option import Command
from wfind_index.language import options

MERGE = Command(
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
