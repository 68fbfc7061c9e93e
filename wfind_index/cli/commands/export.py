"""wfind-index export"""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import nullcontext
from itertools import chain
from typing import IO

from wfind_index.api.hits import describe
from wfind_index.api.index import Index
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.cli.printing.output import counted, say
from wfind_index.cli.printing.results import explain_miss, print_account
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.query.lines import shown
from wfind_index.query.results import Account
from wfind_index.query.stored import run_query
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.text.terminal import printable_field
from wfind_index.tools.replacing import replacing
from wfind_index.urls.files import display

FORMAT: Option[str | None] = Option(
    "format", "An archive of the original bytes, or JSON Lines of the text; otherwise FILE's name tells", default=None,
    metavar="warc|jsonl", convert=values.choice("warc", "jsonl"),
)  # fmt: skip
_FORMATS = {".warc": "warc", ".jsonl": "jsonl", ".ndjson": "jsonl"}
# JSON allows these as they are, but some readers split lines at them, and terminals obey them.
_LINE_BREAKERS = re.compile("[\x7f-\x9f\u2028\u2029]")

COMMAND = Command(
    "export",
    "Write an index's documents as a WARC archive or as JSON Lines",
    "FILE [TEST...]",
    (
        options.INDEX, FORMAT, options.JSON, options.IN, options.MAX, options.PESSIMISTIC, options.ASPLAIN,
        options.ENGINE, *options.MESSAGES,
    ),
    helps={
        options.INDEX: "The index to export, or several with commas between them",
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


def run(invocation: Invocation) -> int:
    settings, [name] = invocation.settings, invocation.operands
    kind, packed = _format(name, invocation), name.lower().endswith(".gz")
    account = Account()
    with Index(settings[options.INDEX]) as index, index.reading() as stores:
        results = run_query(stores, invocation.sections, account)
        chosen = (document for result in results if (document := result.subject.document))
        if (first := next(chosen, None)) is None:
            say(settings, f"no document to export; {printable_field(name)} was not written")
            explain_miss(index, settings)
            return 1
        with nullcontext(sys.stdout.buffer) if name == "-" else replacing(name) as file:
            if kind == "warc":
                written = _write_warc(file, packed, chain([first], chosen), stores, settings)
            else:
                written = _write_lines(file, packed, chain([first], chosen))
    say(settings, f"{written} written to {'standard output' if name == '-' else printable_field(name)}")
    print_account(account, settings)
    return 0


def _format(name: str, invocation: Invocation) -> str:
    settings = invocation.settings
    kind = settings[FORMAT] or _FORMATS.get(os.path.splitext(name.lower().removesuffix(".gz"))[1])
    if kind == "warc" and settings.typed(options.JSON) and settings[options.JSON]:
        raise UsageError(
            f"-json and {'-format warc' if settings[FORMAT] else f'the name {name}'} contradict each other"
        )
    if kind or settings[options.JSON]:
        return kind or "jsonl"
    raise UsageError(f"'{name}' does not end in .warc, .warc.gz, .jsonl or .jsonl.gz; rename it, or give -format")


def _write_warc(
    file: IO[bytes], packed: bool, documents: Iterable[Document], stores: Iterable[Store], settings: Settings
) -> str:
    from wfind_index.tools.warc.exporter import Exporter

    exporter, count = Exporter(file, packed), 0
    for document in documents:
        if exporter.add(document):
            count += 1
        else:
            say(settings, printable_field(f"{display(document.url)}: left out, since the index lacks its bytes"))
    redirects = sum(map(exporter.add_redirects, stores))
    return counted(count, "document") + f" and {counted(redirects, 'redirect')}" * bool(redirects)


def _write_lines(file: IO[bytes], packed: bool, documents: Iterable[Document]) -> str:
    import gzip
    import json

    count = 0
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else nullcontext(file) as lines:
        for document in documents:
            fields = describe(Subject(document.url, document=document))._asdict()
            del fields["undecided"]
            fields["text"] = shown(document.text, document.details.paged) if document.record.readable else None
            line = _LINE_BREAKERS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(fields, ensure_ascii=False))
            lines.write(line.encode() + b"\n")
            count += 1
    return counted(count, "document")
