"""The cells of a table, in their rows."""

import re
from collections.abc import Iterator, Sequence

from wfind_index.extract.text.lines import Line, trimmed
from wfind_index.structure import nodes

Cell = tuple[nodes.Cell, Sequence[Line]]

# Before a bar may stand the columns and rows that the cell spans, its alignment and its style: 2.3+^a|
_BAR = re.compile(r"(?:(?<!\S)(?:(\d{1,3})?(?:\.(\d{1,3}))?[+*])?[<^>]?(?:\.[<^>])?[adehlms]?)?(?<!\\)\|")
_COMMA_SEPARATED = re.compile(r'\s*(?:"((?:[^"]|"")*)"|([^,]*))(?:,|$)')
_COLUMNS = re.compile(r'cols=(?:"([^"]*)"|([^,\s]*))')


def rows_of(lines: Sequence[Line], attributes: str, is_csv: bool) -> Iterator[list[Cell]]:
    lines = trimmed(lines)
    if not lines:
        return
    cells = _csv_cells if is_csv else _cells
    width = _declared_width(attributes) or sum(cell.columns for cell, _ in cells(lines[:1]))
    stands_apart = len(lines) > 1 and not lines[1].text and len(cells(lines[:1])) >= width
    headed = "noheader" not in attributes and ("header" in attributes or stands_apart)
    row: list[Cell] = []
    covering: list[tuple[int, int]] = []  # for each cell so far, its columns and the rows that it still covers
    for cell, content in cells(lines):
        cell.header = headed
        row.append((cell, trimmed(content)))
        covering.append((cell.columns, cell.rows))
        if sum(columns for columns, _ in covering) >= width:
            yield row
            row, headed = [], False
            covering = [(columns, rows - 1) for columns, rows in covering if rows > 1]
    if row:
        yield row


def _declared_width(attributes: str) -> int:
    found = _COLUMNS.search(attributes)
    columns = re.split("[,;]", found[1] or found[2] or "") if found else []
    if len(columns) == 1 and columns[0].isdecimal():
        return int(columns[0][:4])
    return sum(int(count[1]) if (count := re.match(r"\s*(\d{1,3})\*", column)) else 1 for column in columns)


def _cells(lines: Sequence[Line]) -> list[tuple[nodes.Cell, list[Line]]]:
    cells: list[tuple[nodes.Cell, list[Line]]] = []
    for line in lines:
        done = 0
        for bar in _BAR.finditer(line.text):
            if cells and bar.start():
                cells[-1][1].append(line.part(done, bar.start())._replace(indent=0))
            cells.append((nodes.Cell(0, 0, columns=int(bar[1] or 1) or 1, rows=int(bar[2] or 1) or 1), []))
            done = bar.end()
        if not cells:
            cells.append((nodes.Cell(0, 0), []))
        cells[-1][1].append(line.part(done)._replace(indent=0) if done else line)
    return cells


def _csv_cells(lines: Sequence[Line]) -> list[tuple[nodes.Cell, list[Line]]]:
    return [
        (nodes.Cell(0, 0), [line.part(*found.span(found.lastindex or 0))._replace(indent=0)])
        for line in lines
        for found in _COMMA_SEPARATED.finditer(line.text)
        if found[0] or line.text.endswith(",")
    ]
