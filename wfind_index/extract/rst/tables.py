"""Tables: those drawn with characters, and those given as a list or as CSV."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from wfind_index.extract.text.lines import Line, lines_of, paragraph_end
from wfind_index.extract.text.page import SourcePage
from wfind_index.structure import nodes

WriteBlocks = Callable[[Sequence[Line]], None]
Row = Sequence[tuple[nodes.Cell, Sequence[Line]]]

_GRID_TOP = re.compile(r"\+-[-+]+-\+")
_SIMPLE_BORDER = re.compile(r"=+(?: +=+)+")


def table_end(lines: Sequence[Line], at: int) -> int:
    """0 if no drawn table begins there."""
    if _GRID_TOP.fullmatch(lines[at].text):
        return paragraph_end(lines, at)
    if not _SIMPLE_BORDER.fullmatch(lines[at].text):
        return 0
    for end in range(at + 2, len(lines) + 1):
        is_border = lines[end - 1].indent == lines[at].indent and _SIMPLE_BORDER.fullmatch(lines[end - 1].text)
        if is_border and (end == len(lines) or not lines[end].text):
            return end
    return 0


def write_drawn(page: SourcePage, lines: Sequence[Line], write: WriteBlocks) -> None:
    """One that is not well drawn is shown as it stands."""
    from docutils.parsers.rst import tableparser
    from docutils.statemachine import StringList

    parser = tableparser.GridTableParser() if lines[0].text[0] == "+" else tableparser.SimpleTableParser()
    block = StringList([" " * (line.indent - lines[0].indent) + line.text for line in lines])
    block.pad_double_width(parser.double_width_pad_char)
    try:
        _, head, body = parser.parse(block)
    except (tableparser.TableMarkupError, IndexError, AssertionError):
        page.code(lines)
        return
    _write(page, _drawn_rows(lines, [*head, *body]), len(head), lines[0].start, write)


def _drawn_rows(lines: Sequence[Line], rows: list[Any]) -> Iterator[Row]:
    """Docutils gives a cell's lines without their columns, so each is looked for in its line."""
    taken = [0] * len(lines)

    def placed(number: int, text: str) -> Line:
        [line] = lines_of(text)
        column = max(lines[number].text.find(line.text, taken[number]), 0)
        taken[number] = column + len(line.text)
        return line._replace(start=lines[number].start + column)

    for row in rows:
        yield [
            (
                nodes.Cell(0, 0, rows=more_rows + 1, columns=more_columns + 1),
                [placed(number, text) for number, text in enumerate(texts, first)],
            )
            for more_rows, more_columns, first, texts in filter(None, row)
        ]


def write_listed(page: SourcePage, lines: Sequence[Line], headers: int, write: WriteBlocks) -> None:
    rows = ([(nodes.Cell(0, 0), cell) for cell in _items(row)] for row in _items(lines))
    _write(page, rows, headers, lines[0].start, write)


def _items(lines: Sequence[Line]) -> Iterator[list[Line]]:
    margin = min((line.indent for line in lines if line.text), default=0)
    starts = [at for at, line in enumerate(lines) if line.text and line.indent == margin]
    for start, end in pairwise([*starts, len(lines)]):
        yield [lines[start].part(lines[start].text[0] in "-*+"), *lines[start + 1 : end]]


def write_csv(page: SourcePage, lines: Sequence[Line], headers: int, delimiter: str, write: WriteBlocks) -> None:
    reader = csv.reader([line.text + "\n" for line in lines], delimiter=delimiter, skipinitialspace=True)

    def rows() -> Iterator[Row]:
        for values in filter(None, reader):
            line = lines[reader.line_num - 1]
            yield [(nodes.Cell(0, 0), lines_of(value, line.start + max(line.text.find(value), 0))) for value in values]

    try:
        found = list(rows())
    except csv.Error:
        page.code(lines)
    else:
        _write(page, found, headers, lines[0].start, write)


def _write(page: SourcePage, rows: Iterable[Row], headers: int, start: int, write: WriteBlocks) -> None:
    with page.node(nodes.Table(0, 0), start):
        for number, row in enumerate(rows):
            start = min((lines[0].start for _, lines in row if lines), default=start)
            with page.node(nodes.Row(0, 0), start):
                for cell, lines in row:
                    cell.header = number < headers
                    with page.node(cell, start):
                        write(lines)
