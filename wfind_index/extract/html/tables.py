"""Telling tables of data from those that only lay a page out, and keeping count of a table's columns."""

import re

from selectolax.lexbor import LexborNode

from wfind_index.extract.html.classes import LINE_NUMBERS
from wfind_index.extract.html.links import Attributes

MAX_SPAN = 100  # columns of one cell, and tabs before one

_GUTTERS = ",".join(f"td.{name}" for name in (*LINE_NUMBERS, "lntd", "icon"))
_SIGNS_OF_LAYOUT = f"table,h1,h2,h3,h4,h5,h6,nav,main,{_GUTTERS}"
_LONGEST_ROW = 3000  # characters of data in a table that has no header
_NUMBER = re.compile(r"\s*\+?(\d{1,9})")


class OpenTable:
    def __init__(self, element: LexborNode, attributes: Attributes) -> None:
        self.for_layout = attributes.get("role") in ("presentation", "none")
        self._may_lay_out = element.tag == "table" and not _has_header(element) and _lays_out(element)
        self.terms_before = 0  # how many the page had when the row began
        self.in_row = False  # of data
        self._row = 0
        self._column = 0  # where the last cell began
        self._next_column = 0
        self._covered: dict[int, int] = {}  # by column, the last row that a cell from above covers

    def holds_data(self, row: LexborNode) -> bool:
        return not (self.for_layout or (self._may_lay_out and _lays_out(row)))

    def start_group(self) -> None:
        self._covered.clear()

    def start_row(self, terms_before: int) -> None:
        self.in_row, self.terms_before = True, terms_before
        self._row += 1
        self._column = self._next_column = 0

    def place(self, attributes: Attributes) -> int:
        """Put a cell in the row, and say how many columns after the last one it begins."""
        column = self._next_column
        while column in self._covered and self._covered[column] >= self._row:
            column += 1
        columns, rows = spans(attributes) if "colspan" in attributes or "rowspan" in attributes else (1, 1)
        if rows > 1:
            self._covered.update(dict.fromkeys(range(column, column + columns), self._row + rows - 1))
        steps, self._column, self._next_column = column - self._column, column, column + columns
        return steps if steps < MAX_SPAN else MAX_SPAN


def spans(attributes: Attributes) -> tuple[int, int]:
    """A cell's columns and rows. A rowspan of 0 reaches to the end."""
    columns, rows = (_NUMBER.match(attributes.get(name) or "") for name in ("colspan", "rowspan"))
    return min(max(int(columns[1]), 1), MAX_SPAN) if columns else 1, (int(rows[1]) or 65534) if rows else 1


def _lays_out(element: LexborNode) -> bool:
    if any(child.is_element_node and child.css_matches(_SIGNS_OF_LAYOUT) for child in element.iter()):
        return True
    return len(element.text()) > _LONGEST_ROW


def _has_header(table: LexborNode) -> bool:
    row = table.css_first("tr")
    return row is not None and (sum(cell.tag == "th" for cell in row.iter()) > 1 or _is_in_head(row))


def _is_in_head(row: LexborNode) -> bool:
    return row.parent is not None and row.parent.tag == "thead"
