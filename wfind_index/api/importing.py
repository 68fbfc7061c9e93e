"""Adding the documents of WARC archives to an index."""

import mmap
import os
import shutil
import stat
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from typing import IO, NamedTuple

from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.crawl.summary import Watch
from wfind_index.errors import UsageError
from wfind_index.tools.warc.framing import Bytes, Damage, Record, read_records
from wfind_index.tools.warc.importer import Importer


class Imported(NamedTuple):
    documents: int
    added: int
    changed: int
    unchanged: int
    counts: Mapping[str, int]  # of other records: redirect, error, older, truncated, withheld, other
    unreadable: Sequence[tuple[str, str]]  # stored without text: URL and cause
    faults: Sequence[tuple[str, str, str]]  # records that should have given a document: archive, place and cause
    guessed: Sequence[tuple[str, str]] = ()  # whose charset was guessed: URL and the guess


def import_archives(sessions: Sessions, files: Sequence[str | IO[bytes]], settings: Settings, watch: Watch) -> Imported:
    if not files:
        raise UsageError("give at least one WARC file to import")
    with ExitStack() as stack:
        archives: dict[str, Bytes] = {}
        for file in dict.fromkeys(files):
            name = file if isinstance(file, str) else f"stream {len(archives) + 1}" if "-" in archives else "-"
            archives[name] = _mapped(file, name, stack)
            _require_a_record(name, archives[name])
        with sessions.writing("import", settings, create=True, watch=watch) as session:
            importer, tally = Importer(session.writer, settings, watch), session.writer.tally
            importer.run(archives)
    return Imported(
        documents=len(importer.documents),
        added=tally["added"],
        changed=tally["changed"],
        unchanged=tally["unchanged"],
        counts=importer.counts,
        unreadable=importer.unreadable,
        faults=importer.faults,
        guessed=list(importer.guessed.items()),
    )


def _mapped(source: str | IO[bytes], name: str, stack: ExitStack) -> Bytes:
    """Mapped into memory, since damage and revisit records are resolved by going back."""
    file: IO[bytes] = stack.enter_context(open(source, "rb")) if isinstance(source, str) else source  # noqa: SIM115
    if file is source or not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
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
