"""The paragraphs and tables of one story of an RTF file."""

from wfind_index.extract.layout.flow import BLOCK
from wfind_index.extract.layout.prose import Prose


class Layout:
    """RTF marks where a paragraph, cell or row ends, so each begins where the one before it did."""

    def __init__(self, story: Prose) -> None:
        self._story = story
        self.label: Prose | None = None  # of the item that the present paragraph is
        self._numbers: dict[int, int] = {}  # by depth, how many items have come in a row
        self._paragraph = 0
        self._table: int | None = None
        self._row: int | None = None
        self._cell: int | None = None

    def enter_cell(self) -> int:
        story = self._story
        self._table = story.open() if self._table is None else self._table
        self._row = story.open() if self._row is None else self._row
        self._cell = story.open() if self._cell is None else self._cell
        return self._cell

    def before_text(self, in_table: bool) -> None:
        if in_table:
            self.enter_cell()
        elif self._row is None:
            self.end_table()

    def end_paragraph(self, heading: int, depth: int) -> None:
        if heading and self._table is None:
            self._story.heading(heading, self._paragraph)
            self.label = None
        self.end_item(depth)
        self._story.gap(BLOCK)
        self._paragraph = self._story.mark()

    def end_item(self, depth: int) -> None:
        """A label that is one letter alone is a bullet from a font of symbols."""
        if self.label is None:
            self._numbers.clear()
            return
        label, self.label = self.label.since(0).strip(), None
        number = self._numbers[depth] = self._numbers.get(depth, 0) + 1
        self._numbers = {level: count for level, count in self._numbers.items() if level <= depth}
        is_bullet = len(label) < 2 and not label.isdecimal()
        mark = max(self._paragraph, self._cell + 1 if self._cell is not None else 0)
        self._story.item(mark, depth, None if is_bullet else number, "" if is_bullet else label)

    def end_cell(self) -> None:
        self.end_item(0)
        self._story.cell(self.enter_cell())
        self._cell = None

    def end_row(self) -> None:
        if self._cell is not None:
            self.end_cell()
        if self._row is not None:
            self._story.row(self._row)
        self._row = None

    def end_table(self) -> None:
        if self._table is not None:
            self.end_row()
            self._story.table(self._table)
            self._table, self._paragraph = None, self._story.mark()
