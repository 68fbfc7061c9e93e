"""What `import` accepts."""

from wfind_index.arguments.option import Command
from wfind_index.language import options

IMPORT = Command(
    "import",
    "Add the documents of WARC archives to an index",
    "FILE...",
    (options.INDEX, options.ENGINE, options.KEEP, *options.PARSING, options.ARCHIVES, *options.MESSAGES),
    min_operands=1,
    max_operands=None,
    description="Reads WARC files, plain or gzipped, or - for standard input. Of several captures of a URL, the latest "
    "is the one that is searched. From a damaged archive it takes what is whole, and names the rest.",
    examples=(("wfind-index import site.warc.gz -index site", "Make an archive from wget searchable"),),
)
