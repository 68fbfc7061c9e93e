"""Printing lines as grep does: `result:line:text`, with dashes in place of the colons on a line of context."""

import sys
from collections.abc import Iterable
from itertools import compress

from wfind_index.cli.printing.output import MATCH, NAME, NUMBER, highlight, paint
from wfind_index.query.cutting import Line, Lines
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display


class LinePrinter:
    def __init__(
        self, color: bool, separate: bool, only_matches: bool = False, named: bool = True, numbered: bool = True
    ) -> None:
        """With `separate`, -- stands between lines that are not neighbours."""
        self._color, self._separate, self._only_matches = color, separate, only_matches
        self._shown = named, numbered
        self._printed = False

    def print(self, url: str, batches: Iterable[Lines]) -> bool:
        """Says whether the document had any lines."""
        name, previous = printable_field(display(url)), -1
        for lines in batches:
            if self._color or self._separate or self._only_matches or not all(self._shown):
                self._print_each(paint(name, NAME, self._color), lines, previous)
            else:
                places = [f"p{page}" for page in lines.pages] if lines.pages else lines.numbers
                texts = printable(lines.text).split("\n")
                sys.stdout.write("".join([f"{name}:{at}:{text}\n" for at, text in zip(places, texts, strict=True)]))
            previous = lines.numbers[-1]
        return previous >= 0

    def _print_each(self, name: str, lines: Lines, previous: int) -> None:
        rows = []
        for line in lines:
            if self._separate and self._printed and line.number != previous + 1:
                rows.append("--\n")
            previous, self._printed = line.number, True
            place = paint(f"p{line.page}" if line.page else str(line.number), NUMBER, self._color)
            sign = "-" if line.context else ":"
            label = "".join(field + sign for field in compress((name, place), self._shown))
            rows += [f"{label}{text}\n" for text in self._texts(line)]
        sys.stdout.write("".join(rows))

    def _texts(self, line: Line) -> list[str]:
        if self._only_matches:
            return [paint(printable(line.text[start:end]), MATCH, self._color) for start, end in line.marks]
        return [highlight(line.text, line.marks, self._color)]
