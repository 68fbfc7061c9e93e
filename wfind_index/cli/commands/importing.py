"""wfind-index import"""

import mmap
import os
import shutil
import stat
import sys
import tempfile
from contextlib import ExitStack
from typing import IO

from wfind_index.api.index import Index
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

COMMAND = Command(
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

_COUNTS = (
    ("redirect", "redirect", "recorded"),
    ("error", "HTTP error", "recorded"),
    ("older", "capture", "passed over: the index has a later one"),
    ("truncated", "document", "archived only in part"),
    ("other", "record", "passed over: not a document from http, https, ftp or a file"),
)


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    index = Index(settings[options.INDEX])
    with ExitStack() as stack:
        archives = {name: _open(name, stack) for name in dict.fromkeys(invocation.operands)}
        for name, data in archives.items():
            _require_a_record(name, data)
        with Store(index.folder, "write", create=True) as store, Watcher(settings) as watch:
            writer = Writer(store, "import", settings[options.KEEP])
            importer = Importer(writer, settings, watch)
            importer.run(archives)
            writer.finish()
            open_engine(store, settings[options.ENGINE])
    changes = [f"{count:,} {name}" for name in ("added", "changed", "unchanged") if (count := writer.tally[name])]
    details = f" ({', '.join(changes)})" if changes else ""
    say(settings, f"{counted(len(importer.documents), 'document')} imported into the index {index.name}{details}")
    _print_rest(importer, settings)
    return 0


def _open(name: str, stack: ExitStack) -> Bytes:
    """Mapped into memory, since damage and revisit records are resolved by going back."""
    file: IO[bytes] = sys.stdin.buffer if name == "-" else stack.enter_context(open(name, "rb"))  # noqa: SIM115
    if name == "-" or not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        pipe, file = file, stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(pipe, file)
        file.flush()
    if not os.fstat(file.fileno()).st_size:
        raise UsageError(f"{name} is empty")
    return stack.enter_context(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _require_a_record(name: str, data: Bytes) -> None:
    """A mistyped name should not leave an empty index behind."""
    if data[:4] == b"PK\3\4":
        raise UsageError(f"{name} is a zip file; unpack it and import the WARC files in it")
    first: Damage | None = None
    for record in read_records(data):
        if isinstance(record, Record):
            return
        first = first or record
    raise UsageError(f"{name} holds no whole WARC record{f' ({first.place}: {first.cause})' if first else ''}")


def _print_rest(importer: Importer, settings: Settings) -> None:
    for kind, noun, phrase in _COUNTS:
        if count := importer.counts[kind]:
            say(settings, f"{counted(count, noun)} {phrase}")
    if importer.unreadable:
        say(settings, f"{counted(len(importer.unreadable), 'document')} stored, but could not be read")
    for url, cause in importer.unreadable:
        say(settings, printable_field(f"  {url}: {cause}"))
    if importer.faults:
        say(settings, f"{counted(len(importer.faults), 'record')} could not be imported")
    for fault in importer.faults:
        say(settings, "  " + printable_field(": ".join(fault)))
