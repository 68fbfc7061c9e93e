"""tbl: the lines between .TS and .TE."""

import re

from wfind_index.extract.layout.flow import BLOCK
from wfind_index.extract.troff.interpreter import Line
from wfind_index.extract.troff.page import Page

_SEPARATOR_OPTION = re.compile(r"tab\s*\((.)\)", re.IGNORECASE)
_RULES = ("_", "=", "\\_", "\\=", "\\^")
_FONT_OR_WIDTH = re.compile(r"[fF]\s*(?:\(..|\[[^]]*\]|[A-Z]{1,2}|.)|\([^)]*\)|[wW][\d.]+[a-z]?")
_COLUMN = re.compile(r"[lrcnas^_=-]")


class Grid:
    """A table that is written cell by cell."""

    def __init__(self, page: Page) -> None:
        self._prose, self._lists = page.prose, page.lists
        self._prose.gap(BLOCK)
        self._lists.end_tag()
        self._lists.end_display()
        self._lists.in_table = True
        self._table = self._prose.open()
        self._row: int | None = None
        self._cell = 0

    def begin_row(self) -> None:
        if self._row is None:
            self._row = self._prose.open()
            self._cell = self._prose.open()

    def next_cell(self, columns: int = 1) -> None:
        self.begin_row()
        self._end_cell(columns)
        self._cell = self._prose.open()

    def _end_cell(self, columns: int) -> None:
        self._prose.cell(self._cell, columns=columns)
        self._prose.skip_columns(columns - 1)

    def end_row(self, columns: int = 1) -> None:
        if self._row is not None:
            self._end_cell(columns)
            self._prose.row(self._row)
            self._row = None

    def end(self) -> None:
        self.end_row()
        self._prose.table(self._table)
        self._lists.in_table = False


class Table:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.grid = Grid(page)
        self._separator = "\t"
        self._in_layout = True
        self._in_text_block = False
        self._layouts: list[list[int]] = []  # for each row to come, the columns that each cell spans
        self._spans: list[int] = []  # of the cells left in this row

    def take(self, line: Line) -> bool:
        """False leaves the line to the macro package, as within T{ and T}."""
        if line.name == "T&":
            self._in_layout, self._layouts = True, []
        elif self._in_layout:
            self._layout(line)
        elif line.name is None and (not self._in_text_block or line.rest.startswith("T}")):
            self._row(line.rest)
        elif line.name and line.name[0].isdigit():  # a row that starts with a fraction
            self._row(f".{line.name}{self._separator}{line.rest}")
        else:
            return line.name == "TH"  # here it ends the table's heading
        return True

    def _layout(self, line: Line) -> None:
        if line.name is None and (option := _SEPARATOR_OPTION.search(line.rest)):
            self._separator = option[1]
        for row in line.rest.rpartition(";")[2].split(",") if line.name is None else ():
            keys = "".join(_COLUMN.findall(_FONT_OR_WIDTH.sub("", row).lower()))
            if keys.strip("_=-"):
                self._layouts.append([len(cell) for cell in re.findall(".s*", keys)])
        if line == ("", "") or (line.name is None and line.rest.rstrip().endswith(".")):
            self._in_layout = False

    def _row(self, text: str) -> None:
        if not self._in_text_block:
            if text.strip() in ("", "_", "="):
                return
            self._spans = list(self._layouts[0]) if self._layouts else []
            self._layouts = self._layouts[1:] or self._layouts  # the last one holds for all further rows
        self.grid.begin_row()
        *cells, last = (text[2:] if self._in_text_block else text).split(self._separator)
        for cell in cells:
            self._write(cell)
            self.grid.next_cell(self._span())
        self._in_text_block = last.strip() == "T{"
        if not self._in_text_block:
            self._write(last)
            self.grid.end_row(self._span())

    def _span(self) -> int:
        return self._spans.pop(0) if self._spans else 1

    def _write(self, cell: str) -> None:
        if cell.strip() not in _RULES and not cell.startswith("\\R"):
            self._page.prose.write(self._page.plain(cell).strip())
