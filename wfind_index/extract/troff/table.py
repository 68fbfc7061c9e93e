"""tbl: the lines between .TS and .TE."""

import re

from wfind_index.extract.prose import BLOCK
from wfind_index.extract.troff.interpreter import Line
from wfind_index.extract.troff.page import Page

_SEPARATOR_OPTION = re.compile(r"tab\s*\((.)\)", re.IGNORECASE)
_RULES = ("_", "=", "\\_", "\\=", "\\^")


class Table:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._separator = "\t"
        self._in_layout = True
        self._in_text_block = False
        self._cell_start = page.prose.mark()

    def take(self, line: Line) -> bool:
        """False leaves the line to the macro package, as within T{ and T}."""
        if line.name == "T&":
            self._in_layout = True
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
        if line == ("", "") or (line.name is None and line.rest.rstrip().endswith(".")):
            self._in_layout = False

    def _row(self, text: str) -> None:
        prose = self._page.prose
        cells = (text[2:] if self._in_text_block else text).split(self._separator)
        self._in_text_block = cells[-1].strip() == "T{"
        for cell in cells[:-1] if self._in_text_block else cells:
            if cell.strip() not in _RULES and not cell.startswith("\\R"):
                prose.write(self._page.plain(cell).strip())
            prose.end_cell(self._cell_start)
            self._cell_start = prose.mark()
        if not self._in_text_block:
            prose.gap(BLOCK)
