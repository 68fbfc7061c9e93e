"""What `reindex` accepts."""

from wfind_index.arguments.option import Command
from wfind_index.language import options

REINDEX = Command(
    "reindex",
    "Rebuild text and index from the stored originals, offline",
    options=(options.INDEX, options.ENGINE, *options.PARSING, options.ARCHIVES, *options.MESSAGES),
    description="Use it after installing a reader for more formats, or when `verify` says so. Queries see the old "
    "index until the new one is whole, and an interruption leaves the old one.",
    examples=(("wfind-index reindex -pdfreader pdfminer", "Read every PDF again with the other library"),),
)
