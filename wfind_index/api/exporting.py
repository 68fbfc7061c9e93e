"""Writing documents as a WARC archive or as JSON Lines."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from itertools import chain
from typing import IO, NamedTuple

from wfind_index.api.hits import describe
from wfind_index.api.session import Sessions
from wfind_index.crawl.summary import Progress, Watch
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.commands.export import FORMAT
from wfind_index.language.parser import Invocation
from wfind_index.query.lines import shown
from wfind_index.query.results import Account
from wfind_index.query.stored import run_query
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document
from wfind_index.store.records.documents import count as count_documents
from wfind_index.tools.replacing import replacing

_FORMATS = {".warc": "warc", ".jsonl": "jsonl", ".ndjson": "jsonl"}
# JSON allows these as they are, but some readers split lines at them, and terminals obey them.
_LINE_BREAKERS = re.compile("[\x7f-\x9f\u2028\u2029]")


class Exported(NamedTuple):
    documents: int
    redirects: int
    left_out: list[str]  # URLs that the index lists without their bytes
    account: Account


def export(sessions: Sessions, target: str | IO[bytes], invocation: Invocation, watch: Watch) -> Exported:
    """If the tests choose no document, nothing is written."""
    name, account = target if isinstance(target, str) else "-", Account()
    kind, packed = _format(name, invocation), name.lower().endswith(".gz")
    with sessions.reading() as stores:
        results = run_query(stores, invocation.sections, account)
        chosen = (document for result in results if (document := result.subject.document))
        if (first := next(chosen, None)) is None:
            return Exported(0, 0, [], account)
        every = _watched(chain([first], chosen), sum(map(count_documents, stores)), watch)
        with replacing(target) if isinstance(target, str) else nullcontext(target) as file:
            if kind == "warc":
                return _write_warc(file, packed, every, stores, account)
            return _write_lines(file, packed, every, account)


def _watched(chosen: Iterable[Document], most: int, watch: Watch) -> Iterator[Document]:
    for done, document in enumerate(chosen, 1):
        yield document
        if watch:
            watch(Progress(done, most, document.url, None))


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
    file: IO[bytes], packed: bool, documents: Iterable[Document], stores: Iterable[Store], account: Account
) -> Exported:
    from wfind_index.tools.warc.exporter import Exporter

    exporter, count, left_out = Exporter(file, packed), 0, []
    for document in documents:
        if exporter.add(document):
            count += 1
        else:
            left_out.append(document.url)
    return Exported(count, sum(map(exporter.add_redirects, stores)), left_out, account)


def _write_lines(file: IO[bytes], packed: bool, documents: Iterable[Document], account: Account) -> Exported:
    import gzip
    import json

    count = 0
    with gzip.GzipFile("", "wb", 6, file, mtime=0) if packed else nullcontext(file) as lines:
        for document in documents:
            fields = describe(Subject(document.url, document=document))._asdict()
            del fields["undecided"], fields["index"]
            fields["text"] = shown(document.text, document.details.paged) if document.record.readable else None
            line = _LINE_BREAKERS.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(fields, ensure_ascii=False))
            lines.write(line.encode() + b"\n")
            count += 1
    return Exported(count, 0, [], account)
