"""CSV whose text stays text in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Iterator

from wfind_index.text.terminal import printable_field

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")  # and their full-width forms


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """Text is always quoted: where the separator is a semicolon, one in a bare cell would start another cell."""
    line = io.StringIO()
    writer = csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="")
    for row in rows:
        writer.writerow(map(_cell, row))
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = printable_field(value)
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
