"""What `export` accepts."""

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.language import options

FORMAT: Option[str | None] = Option(
    "format", "An archive of the original bytes, or JSON Lines of the text; otherwise FILE's name tells", default=None,
    metavar="warc|jsonl", convert=values.choice("warc", "jsonl"),
)  # fmt: skip

EXPORT = Command(
    "export",
    "Write an index's documents as a WARC archive or as JSON Lines",
    "FILE [TEST...]",
    (
        options.INDEX, FORMAT, options.JSON, options.IN, options.SOURCE, options.MAX, options.PESSIMISTIC,
        options.ASPLAIN, options.ENGINE, *options.MESSAGES,
    ),
    helps={
        options.INDEX: "The index to export; several with commas between them, or a pattern such as '*'",
        options.JSON: "The same as -format jsonl",
    },
    min_operands=1,
    max_operands=1,
    takes_expression=True,
    description="Writes the documents that `query` would list; with no test, all. FILE ends in .warc or .jsonl, "
    "then .gz to compress it; - is standard output. An existing FILE is replaced only by a complete one.",
    examples=(
        ("wfind-index export site.warc.gz", "Archive the whole index"),
        ("wfind-index export locks.jsonl mutex -o semaphore", "The text of some documents"),
    ),
)  # fmt: skip
