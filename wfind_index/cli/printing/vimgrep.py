"""-vimgrep: file:line:column:text, over files that an editor can open. Columns count bytes of UTF-8, as in Vim."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wfind_index.api.index import Index
from wfind_index.cli.printing.output import say
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.query.evaluate import Evaluator
from wfind_index.query.lines import Line, lines_around, match_spans, shown
from wfind_index.query.results import Account
from wfind_index.store import documents
from wfind_index.store.database import Store
from wfind_index.store.documents import Document
from wfind_index.store.text_files import text_file
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display

if TYPE_CHECKING:
    from wfind_index.api.searching import SearchHit, Syntax


def print_matches(index: Index, sections: Sequence[Section], account: Account) -> int:
    """Every match of `query`. Says how many results there were."""
    expression, settings = sections[-1]
    if settings[options.JSON] or settings[options.COUNT] or settings[options.CONTEXT]:
        raise UsageError("-vimgrep has a layout of its own, and does not go with -json, -count or -context")
    evaluator, count = Evaluator(expression, settings), 0
    with index.reading() as stores:
        for result in index.results(sections, account):
            count += 1
            document, readings = result.subject.document, result.subject.readings(evaluator.asplain)
            if document is None or not readings:
                say(settings, f"{printable_field(display(result.url))} is a result, but has no text to open")
                continue
            text, paged = readings[0].text, document.details.paged
            lines = lines_around(text, paged, match_spans(evaluator, result.subject) or [(0, 0)], 0)
            _print(_holder(stores, document.url)[0], document, text, lines)
    return count


def print_passages(stores: Sequence[Store], hits: "Sequence[SearchHit]", text: str, syntax: "Syntax") -> None:
    """One line for each hit of `search`."""
    from wfind_index.api.searching import text_matches

    for hit in hits:
        store, document = _holder(stores, hit.url)
        paged = document.details.paged
        lines = lines_around(document.text, paged, text_matches(store, document, text, syntax), 0)
        marks = next((line.marks[:1] for line in lines if line.number == hit.line), [(0, 0)])
        line = Line(hit.line, hit.page, shown(document.text, paged).split("\n")[hit.line - 1], marks)
        _print(store, document, document.text, [line])


def _holder(stores: Sequence[Store], url: str) -> tuple[Store, Document]:
    return next((store, document) for store in stores if (document := documents.find(store, url)))


def _print(store: Store, document: Document, text: str, lines: Sequence[Line]) -> None:
    path = printable_field(text_file(store.folder, document.record, shown(text, document.details.paged)))
    for line in lines:
        for start, _ in line.marks:
            print(path, line.number, len(line.text[:start].encode()) + 1, printable(line.text), sep=":")
