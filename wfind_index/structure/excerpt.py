"""A part of a document's tree, in the terms that every writer of it needs."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

from wfind_index.structure import nodes
from wfind_index.structure.nodes import Node
from wfind_index.structure.notation import formula_text, tick_text
from wfind_index.structure.sections import Outlined, Span, clipped, main_spans
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.urls.normalize import fragment, resolve_all

EMPHASIS, STRONG = 1, 2
_RUNS_CODE = ("javascript:", "vbscript:", "data:")


class Structured(Outlined, Protocol):
    """An `Extracted` with its blocks."""

    @property
    def text(self) -> str: ...
    @property
    def base(self) -> str: ...
    @property
    def charset(self) -> str: ...
    @property
    def blocks(self) -> Sequence[Node]: ...


class Run(NamedTuple):
    """Text in one style. The styles are in order, from the outermost."""

    text: str
    struck: bool = False
    link: str = ""
    direction: tuple[str, bool] | None = None  # as in Directed
    script: str = ""  # "sup" or "sub"
    stress: int = 0  # EMPHASIS, STRONG or both
    code: bool = False
    image: str | None = None  # the address of an image, perhaps empty, whose description the text is
    notation: bool = False  # a formula or a tick, spelt alike in plain text and in Markdown


_PLAIN = Run("")


class Grid(NamedTuple):
    """A table without spans. A value stands in each row that its cell covers, and in the first of its columns."""

    header: list[nodes.Cell | None]  # all None if the table has none
    body: list[list[nodes.Cell | None]]


class Excerpt:
    """The main content between two offsets. Without `links`, a link is only its text and an image has no address."""

    def __init__(
        self, document: Structured, url: str, start: int = 0, end: int | None = None, links: bool = True
    ) -> None:
        self._document, self._url, self._text, self._links = document, url, document.text, links
        self._spans = clipped(main_spans(document, len(document.text)), start, end)
        self._starts, self._ends = [start for start, _ in self._spans], [end for _, end in self._spans]

    def _within(self, start: int, end: int) -> list[Span]:
        return clipped(self._spans[bisect_right(self._ends, start) : bisect_left(self._starts, end)], start, end)

    def shows(self, node: Node) -> bool:
        if node.start < node.end:
            return bool(self._within(node.start, node.end))
        return bool(self._within(node.start, node.start + 1)) or self._ends[-1:] == [node.start] == [len(self._text)]

    def _slice(self, start: int, end: int) -> str:
        return " ".join(self._text[first:last] for first, last in self._within(start, end))

    def _address(self, href: str) -> str:
        [target] = resolve_all(self._url, self._document.base, [href], self._document.charset)
        if not target or not self._links or target.startswith(_RUNS_CODE):
            return ""
        return f"{target}#{anchor}" if (anchor := fragment(href)) else target

    def parts(self, node: Node) -> Iterator[Node]:
        """A node's blocks, with what stands between them as paragraphs."""
        done = node.start
        loose: list[Node] = []
        for child in node.children:
            if isinstance(child, nodes.Inline):
                loose.append(child)
                continue
            if loose or self._text[done : child.start].strip():
                yield nodes.Paragraph(done, child.start, loose)
            yield child
            done, loose = child.end, []
        if loose or self._text[done : node.end].strip():
            yield nodes.Paragraph(done, node.end, loose)

    def runs(self, node: Node, style: Run = _PLAIN, stressed: bool = True) -> list[Run]:
        runs, done = [], node.start
        for child in node.children:
            runs.append(style._replace(text=self._slice(done, child.start)))
            done = child.end
            if isinstance(child, nodes.Image):
                if self._within(child.start - 1, child.end + 1):
                    address = self._address(child.source) if child.source else ""
                    runs.append(style._replace(text=" ".join(child.alt.split()), code=False, image=address))
                runs += self.runs(child, style, stressed)  # a diagram's labels
            elif isinstance(child, nodes.Sign):
                runs.append(style._replace(text=self._shown(child)))
            elif isinstance(child, nodes.Formula | nodes.Tick):
                runs.append(style._replace(text=_spelt(child) if self.shows(child) else "", code=False, notation=True))
            else:
                runs += self.runs(child, self._style(child, style, stressed), stressed)
        runs.append(style._replace(text=self._slice(done, node.end)))
        return [run for run in runs if run.text or run.image]

    def _shown(self, sign: nodes.Sign) -> str:
        return sign.shown if sign.shown and self._within(sign.start - (sign.start == sign.end), sign.end) else ""

    def _style(self, node: Node, outer: Run, stressed: bool) -> Run:
        if isinstance(node, nodes.Hyperlink):
            return outer._replace(link=self._address(node.href))
        if isinstance(node, nodes.Superscript | nodes.Subscript):
            return outer._replace(script="sup" if isinstance(node, nodes.Superscript) else "sub")
        if isinstance(node, nodes.Struck):
            return outer._replace(struck=True)
        if isinstance(node, nodes.Directed):
            return outer._replace(direction=(node.direction, node.forced))
        if isinstance(node, nodes.Code):
            return outer._replace(code=True)
        if stressed and not outer.code and isinstance(node, nodes.Strong):
            return outer._replace(stress=outer.stress | STRONG)
        if stressed and not outer.code and isinstance(node, nodes.Emphasis):
            return outer._replace(stress=outer.stress | EMPHASIS)
        return outer

    def code(self, node: Node) -> str:
        pieces, done = [], node.start
        for sign in node.children:
            if isinstance(sign, nodes.Sign):
                pieces += [self._slice(done, sign.start), self._shown(sign)]
                done = sign.end
        code = "".join([*pieces, self._slice(done, node.end)])
        return code.replace(LINE_HYPHEN, "").replace("\r", "\n").strip("\n").rstrip()

    def grid(self, table: nodes.Table) -> Grid | None:
        """The rows that the excerpt touches, under their header."""
        rows = [row for row in table.children if isinstance(row, nodes.Row)]
        placed = _placed(rows)
        columns = sorted({column for cells in placed for column in cells})
        headed = bool(rows) and _is_header(rows[0])
        body = [cells for row, cells in list(zip(rows, placed, strict=True))[headed:] if self.shows(row)]
        if not columns or not (body or (headed and self.shows(rows[0]))):
            return None
        header, *lines = ([cells.get(column) for column in columns] for cells in (placed[0] if headed else {}, *body))
        return Grid(header, lines)

    @cached_property
    def whole(self) -> "Excerpt":
        """For the cells of a grid and the title of a panel, since half a row would be a wrong fact."""
        return Excerpt(self._document, self._url, links=self._links)


def _spelt(node: nodes.Formula | nodes.Tick) -> str:
    return tick_text(node.checked) if isinstance(node, nodes.Tick) else formula_text(node.tex, node.displayed)


def labelled(items: nodes.ItemList) -> Iterator[tuple[str, Node]]:
    """Each item with its number or letter, which is "" for a bullet."""
    for number, item in enumerate(items.children, items.first or 0):
        own = item.label if isinstance(item, nodes.Item) else ""
        yield own or ("" if items.first is None else f"{number}."), item


def titled(panel: nodes.Panel) -> tuple[Node | None, Node]:
    """Its title, and the rest of it."""
    if panel.children and isinstance(title := panel.children[0], nodes.Title):
        return title, Node(title.end, panel.end, panel.children[1:])
    return None, Node(panel.start, panel.end, panel.children)


def is_one_paragraph(node: Node) -> bool:
    return isinstance(node, nodes.Paragraph) and all(isinstance(child, nodes.Inline) for child in node.children)


def _is_header(row: nodes.Row) -> bool:
    cells = [cell for cell in row.children if isinstance(cell, nodes.Cell)]
    return any(cell.header for cell in cells) and all(cell.header or cell.start == cell.end for cell in cells)


def _placed(rows: list[nodes.Row]) -> list[dict[int, nodes.Cell]]:
    """For each row, its cells by column."""
    grid = []
    above: dict[int, tuple[nodes.Cell, int]] = {}  # by first column: a cell from a row above, and its last row
    for number, row in enumerate(rows):
        above = {column: entry for column, entry in above.items() if entry[1] >= number}
        places = {column: cell for column, (cell, _) in above.items() if not (cell.header and _is_header(row))}
        column = 0
        for cell in row.children:
            if isinstance(cell, nodes.Cell):
                while column in above:
                    column += above[column][0].columns
                places[column] = cell
                if cell.rows > 1:
                    above[column] = cell, number + cell.rows - 1
                column += cell.columns
        grid.append(places)
    return grid
