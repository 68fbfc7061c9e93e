"""What `wfind` accepts."""

from wfind_index.arguments.option import Command
from wfind_index.language import options

WFIND = Command(
    "wfind",
    "find and grep for the web: search documents, following their links",
    "START... [--] [TEST...]",
    tuple(dict.fromkeys((
        *(option for option in options.MANUAL if option.scope in ("global", "pipe")), *options.NETWORK,
        options.LINES, options.CONTEXT, options.COUNT, options.JSON, options.COLOR,
        options.INDEX, options.MAXAGE, options.REFRESH, options.OFFLINE, options.CACHESIZE, options.KEEP,
        options.ENGINE, *options.PARSING,
    ))),
    helps={
        options.INDEX: "The index that serves as the cache; else the one named cache",
        options.KEEP: "Keep N earlier versions of each document; 1 in the index named cache, unless given",
    },
    takes_starts=True,
    min_operands=1,
    takes_expression=True,
    takes_pipes=True,
    most_used=(
        options.DEPTH, options.LINES, options.MAX, options.PRINT, options.DOWNLOAD, options.HOLDOFF, options.OFFLINE,
    ),
    description="A start is a URL (http, https, ftp, ftps, file), a file or a folder, or - for a list of them on "
    "standard input. Ranges and lists expand as in curl: [1-5], {one,two}.\n\n"
    "Only as much is fetched as the tests need, and it is kept: a second search of a site downloads nothing.",
    examples=(
        ("wfind /usr/share/man/man1/perl* =array", "Manual pages that mention a word"),
        ("wfind https://example.org/ -nostart -depth 1", "The links of a page"),
        ("wfind https://example.org/ -name /pdf$/ -download", "Save the PDFs within two links of a page"),
    ),
)  # fmt: skip
