"""wfind-index show"""

import sys
from collections.abc import Sequence
from contextlib import suppress

from wfind_index.api.hits import describe
from wfind_index.api.index import Index
from wfind_index.api.reading import find_document
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings
from wfind_index.cli.printing.output import counted, print_json, say
from wfind_index.cli.printing.unused import note_unused
from wfind_index.errors import MissingDocumentError, UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.query.lines import shown
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.text.terminal import printable

EARLIER: Option[int] = Option(
    "earlier", "Show the copy from N versions ago", default=0, metavar="N", convert=values.count
)

COMMAND = Command(
    "show",
    "Print the stored text of a document",
    "URL",
    (options.INDEX, options.RAW, options.LINE, options.CONTEXT, options.PAGE, EARLIER, options.JSON, *options.MESSAGES),
    helps={
        options.LINE: "Begin at line N, as numbered by query -lines",
        options.CONTEXT: "With -line, print only that line and N before and after it",
    },
    min_operands=1,
    max_operands=1,
    description="URL may also be a local file's path, or a link from `search`: with #section or #page=N, the text "
    "begins there.",
    examples=(
        ("wfind-index show https://example.org/guide.html | less", "Read a page offline"),
        ("wfind-index show manual.pdf -page 12", "One page of a PDF"),
    ),
)


def run(invocation: Invocation) -> int:
    settings, [typed] = invocation.settings, invocation.operands
    if settings[options.RAW]:
        note_unused(COMMAND, invocation, "with -raw", options.LINE, options.CONTEXT, options.PAGE, options.JSON)
    elif not settings[options.LINE]:
        note_unused(COMMAND, invocation, "without -line", options.CONTEXT)
    with Index(settings[options.INDEX]) as index, index.reading() as stores:
        document, fragment = _find(stores, typed, settings[EARLIER])
        record = document.record
        if settings[options.RAW]:
            _print_raw(document)
        elif settings[options.JSON]:
            fields = describe(Subject(record.url, document=document))._asdict()
            print_json(fields | {"text": _text(document, settings, fragment)})
        elif not record.readable:
            cause = record.problem or f"{record.type} has none"
            raise MissingDocumentError(f"there is no text to show: {cause}; -raw gives the original bytes")
        else:
            text = _text(document, settings, fragment)
            print(printable(text), end="\n" * (bool(text) and not text.endswith("\n")))
    if record.stale:
        say(settings, f"this copy is stale: {record.stale}")
    if record.truncated:
        say(settings, "only the beginning of this document was fetched (-maxsize)")
    return 0


def _find(stores: Sequence[Store], typed: str, earlier: int) -> tuple[Document, str]:
    """The document, and the fragment. In a path, # begins a fragment only if it is no part of a stored file's name."""
    if "://" in typed:
        return find_document(stores, typed, earlier), typed.partition("#")[2]
    try:
        return find_document(stores, typed, earlier), ""
    except MissingDocumentError:
        path, _, fragment = typed.rpartition("#")
        if path:
            with suppress(MissingDocumentError):
                return find_document(stores, path, earlier), fragment
        raise


def _print_raw(document: Document) -> None:
    data = document.original()
    if data is None:
        raise MissingDocumentError("this file is listed, but was not copied into the index: it is huge and has no text")
    if sys.stdout.isatty():
        print(printable(data.decode(document.record.charset or "utf-8", "backslashreplace").replace("\r\n", "\n")))
    else:
        sys.stdout.buffer.write(data)


def _text(document: Document, settings: Settings, fragment: str) -> str:
    from urllib.parse import unquote

    paged, line, page = document.details.paged, settings[options.LINE], settings[options.PAGE]
    if line and page:
        raise UsageError("give -line or -page, not both")
    if paged and not (line or page) and fragment.startswith("page="):
        page = values.positive(fragment.removeprefix("page="))
    if page:
        pages = document.text.split("\f") if paged else [document.text]
        if page > len(pages):
            raise UsageError(f"-page {page}: the document has {counted(len(pages), 'page')}")
        return shown(pages[page - 1], paged).strip("\n")
    text = shown(document.text, paged)
    if not line:
        anchors = dict(document.details.anchors)
        start = anchors.get(unquote(fragment), anchors.get(fragment)) if fragment else None
        if start is not None:
            return text[text.rfind("\n", 0, start + 1) + 1 :]
        if fragment:
            say(settings, f"the document has no anchor #{fragment}, so this is all of its text")
        return text
    lines = text.removesuffix("\n").split("\n")
    if line > len(lines):
        raise UsageError(f"-line {line}: the document has {counted(len(lines), 'line')}")
    context = settings[options.CONTEXT]
    return "\n".join(lines[max(line - 1 - context, 0) : line + context if settings.given(options.CONTEXT) else None])
