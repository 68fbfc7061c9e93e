"""What a query accepts, on the command line and in the Python API."""

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.language import options

FORMAT: Option[str | None] = Option(
    "format", "Print the results as a feed, newest first", default=None, metavar="rss|atom",
    convert=values.choice("rss", "atom"),
)  # fmt: skip


QUERY = Command(
    "query",
    "Search an index with wfind's tests, offline",
    "[TEST...]",
    (
        options.INDEX, options.IN, options.SOURCE, options.MAIN, options.ASOF, options.LINES, options.CONTEXT,
        options.COUNT, options.JSON, options.PRINT, options.VIMGREP, FORMAT, options.RANK, options.COLOR,
        options.EXPLAIN, options.SCAN, options.ENGINE, options.GDEPTH,
        *(option for option in options.PIPE if option is not options.SYMLINKS), *options.MESSAGES,
    ),
    helps={options.INDEX: "The index to search; several with commas between them, or a pattern such as '*'"},
    takes_expression=True,
    takes_pipes=True,
    most_used=(
        options.INDEX, options.IN, options.LINES, options.CONTEXT, options.COUNT, options.MAX, options.JSON,
    ),
    description="Lists every stored document that passes the tests, in order of URL. With no test, lists them all.\n\n"
    "The first pipe section tests every document; later ones follow the stored links.",
    examples=(
        ("wfind-index query 'memory barrier' -lines", "Lines that hold a phrase"),
        ("wfind-index query thread safe -wordnear 4", "Two words close together"),
        ("wfind-index query '/spin_?lock_irq\\w+/' -not -url changelog", "A regular expression, and a test of the URL"),
    ),
)  # fmt: skip
