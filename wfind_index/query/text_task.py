"""What helpers do for a query: test the text of a content, and cut its lines."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING

from wfind_index.arguments.option import Settings
from wfind_index.language import options
from wfind_index.language.parser import Section
from wfind_index.language.tree import Constant, Expression, Group, Not, Phrase, Regex
from wfind_index.query.bounds import Ids
from wfind_index.query.evaluate import Evaluator, walk
from wfind_index.query.results import wants_lines
from wfind_index.query.sharing import shared
from wfind_index.query.subject import Subject
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document, Listed

if TYPE_CHECKING:
    from wfind_index.query.cutting import Lines

Report = Iterator[list["Lines"]]  # of no result, empty; of a result, at least one list
Reported = Iterator[tuple[Listed, Report | None]]

_DECIDED_BY_TEXT = (Phrase, Regex, Constant, Not, Group)


def with_help(store: Store, rows: Iterator[Listed], section: Section, certain: Ids) -> Reported:
    expression, settings = section
    # Other tests depend on the document as well as its content, and a helper may see a later state of that.
    if settings[options.ASPLAIN] or not all(isinstance(node, _DECIDED_BY_TEXT) for node in walk(expression)):
        return zip(rows, repeat(None))
    listed, lines = list(rows), wants_lines(settings)
    work = [row for row in listed if row.readable and (lines or row.content_id not in certain)]
    task = partial(_reader, expression, settings[options.MAIN], settings[options.CONTEXT] if lines else None)
    return shared(store, listed, work, task)


def _reader(expression: Expression, main: bool, context: int | None) -> Callable[[Document], Report]:
    """`context` is None if no lines are wanted."""
    from wfind_index.query.lines import matching_lines

    evaluator = Evaluator(expression, Settings().replace(options.MAIN, main))

    def read(document: Document) -> Report:
        subject = Subject(document.url, document=document)
        if evaluator.verdict(subject) is True:
            yield []
            if context is not None:
                yield from ([lines] for lines in matching_lines(evaluator, subject, context))

    return read
