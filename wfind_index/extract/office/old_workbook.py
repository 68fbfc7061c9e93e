"""The cells of an xls file that office-oxide misreads: numbers with a format, and what is struck out."""

import io
from collections.abc import Iterator

import xlrd

from wfind_index.extract.office import number_formats
from wfind_index.structure.notation import struck_text

Cells = dict[tuple[int, int], str]  # by row and column


def styled_cells(stream: bytes) -> dict[str, Cells]:
    """By the name of their sheet."""
    book = xlrd.open_workbook(file_contents=stream, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    return {sheet.name: dict(_styled(book, sheet)) for sheet in book.sheets()}


def _styled(book: xlrd.Book, sheet: xlrd.sheet.Sheet) -> Iterator[tuple[tuple[int, int], str]]:
    epoch = number_formats.epoch_of(bool(book.datemode))
    codes = {str(key): one.format_str or "" for key, one in book.format_map.items()} | number_formats.BUILT_IN
    for row, cells in enumerate(sheet.get_rows()):
        for column, cell in enumerate(cells):
            style = book.xf_list[cell.xf_index]
            is_struck = book.font_list[style.font_index].struck_out
            if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                text = number_formats.formatted(repr(cell.value), codes.get(str(style.format_key), ""), epoch)
                yield (row, column), struck_text(text) if is_struck else text
            elif cell.ctype == xlrd.XL_CELL_TEXT and is_struck:
                yield (row, column), struck_text(cell.value)
