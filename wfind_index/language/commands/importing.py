"""What `import` accepts."""

import mmap
import os
import shutil
import stat
import sys
import tempfile
from contextlib import ExitStack
from typing import IO
from wfind_index.arguments.option import Command, Settings
from wfind_index.cli.printing.output import counted, say
from wfind_index.cli.printing.progress import Watcher
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine
from wfind_index.store.writing import Writer
from wfind_index.text.terminal import printable_field
from wfind_index.tools.warc.framing import Bytes, Damage, Record, read_records
from wfind_index.tools.warc.importer import Importer

IMPORT = Command(
    "import",
    "Add the documents of WARC archives to an index",
    "FILE...",
    (options.INDEX, options.ENGINE, options.KEEP, *options.PARSING, *options.MESSAGES),
    min_operands=1,
    max_operands=None,
    description="Reads WARC files, plain or gzipped, or - for standard input. Of several captures of a URL, the latest "
    "is the one that is searched. From a damaged archive it takes what is whole, and names the rest.",
    examples=(("wfind-index import site.warc.gz -index site", "Make an archive from wget searchable"),),
)

