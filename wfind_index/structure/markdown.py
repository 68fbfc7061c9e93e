"""Any part of a document as GitHub-flavoured Markdown."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import Protocol

from wfind_index.structure import nodes
from wfind_index.structure.markdown_inline import Run, backticks, code_span, destination, escaped, inline
from wfind_index.structure.nodes import Node
from wfind_index.structure.sections import DEEPEST_HEADING, Outlined, Span, clipped, main_spans
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.urls.normalize import fragment, resolve_all

_RUNS_CODE = ("javascript:", "vbscript:", "data:")
_LANGUAGE = re.compile(r"[\w+#.-]*")
_HARD_BREAK = "  \n"


class Structured(Outlined, Protocol):
    """An `Extracted` with its blocks."""

    @property
    def text(self) -> str: ...
    @property
    def base(self) -> str: ...
    @property
    def blocks(self) -> Sequence[Node]: ...


def markdown(document: Structured, url: str, start: int = 0, end: int | None = None) -> str:
    """The main content between two offsets. Part of a table keeps its header, and part of a list its numbers."""
    spans = clipped(main_spans(document, len(document.text)), start, end)
    writer = _Writer(document, url, spans)
    return "\n\n".join(piece for block in document.blocks for piece in writer.block(block))


class _Writer:
    def __init__(self, document: Structured, url: str, spans: list[Span]) -> None:
        self._document, self._url, self._spans = document, url, spans
        self._text = document.text
        self._starts, self._ends = [start for start, _ in spans], [end for _, end in spans]

    def _within(self, start: int, end: int) -> list[Span]:
        return clipped(self._spans[bisect_right(self._ends, start) : bisect_left(self._starts, end)], start, end)

    def _shows(self, node: Node) -> bool:
        if node.start < node.end:
            return bool(self._within(node.start, node.end))
        return bool(self._within(node.start, node.start + 1)) or self._ends[-1:] == [node.start] == [len(self._text)]

    def _slice(self, start: int, end: int) -> str:
        return " ".join(self._text[first:last] for first, last in self._within(start, end))

    def _address(self, href: str) -> str:
        [target] = resolve_all(self._url, self._document.base, [href])
        if not target or target.startswith(_RUNS_CODE):
            return ""
        return f"{target}#{anchor}" if (anchor := fragment(href)) else target

    def block(self, node: Node) -> Iterator[str]:
        """The Markdown blocks for a node, none of them empty."""
        if self._shows(node):
            yield from filter(None, self._written(node))

    def _written(self, node: Node) -> Iterator[str]:
        if isinstance(node, nodes.Heading):
            if line := inline(self._runs(node, Run(""), stress=False), " "):
                yield "#" * min(node.level, DEEPEST_HEADING) + " " + re.sub(r"(?<!\S)#+$", r"\\\g<0>", line)
        elif isinstance(node, nodes.CodeBlock | nodes.Lines):
            yield self._fenced(node)
        elif isinstance(node, nodes.Term) and all(isinstance(child, nodes.Inline) for child in node.children):
            yield inline([run._replace(strong=True) for run in self._runs(node, Run(""), stress=False)], _HARD_BREAK)
        elif isinstance(node, nodes.Quote):
            yield _indented("\n\n".join(self._content(node)), "> ", "> ")
        elif isinstance(node, nodes.ItemList):
            yield self._list(node)
        elif isinstance(node, nodes.Table):
            for child in node.children:
                if not isinstance(child, nodes.Row):
                    yield from self.block(child)
            yield self._table([row for row in node.children if isinstance(row, nodes.Row)])
        else:
            yield from self._content(Node(node.start, node.end, [node]) if isinstance(node, nodes.Inline) else node)

    def _parts(self, node: Node) -> Iterator[Node]:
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

    def _content(self, node: Node) -> Iterator[str]:
        for part in self._parts(node):
            if not _is_one_paragraph(part):
                yield from self.block(part)
            elif written := inline(self._runs(part, Run("")), _HARD_BREAK):
                yield written

    def _runs(self, node: Node, style: Run, stress: bool = True) -> list[Run]:
        runs, done = [], node.start
        for child in node.children:
            runs.append(style._replace(text=self._slice(done, child.start)))
            done = child.end
            if isinstance(child, nodes.Image):
                if self._within(child.start - 1, child.end + 1):
                    runs.append(style._replace(text=self._image(child), code=False, written=True))
            elif isinstance(child, nodes.Sign):
                runs.append(style._replace(text=self._shown(child)))
            else:
                runs += self._runs(child, self._style(child, style, stress), stress)
        runs.append(style._replace(text=self._slice(done, node.end)))
        return [run for run in runs if run.text]

    def _shown(self, sign: nodes.Sign) -> str:
        return sign.shown if sign.shown and self._within(sign.start - (sign.start == sign.end), sign.end) else ""

    def _style(self, node: Node, outer: Run, stress: bool) -> Run:
        if isinstance(node, nodes.Hyperlink):
            return outer._replace(link=self._address(node.href))
        if isinstance(node, nodes.Superscript | nodes.Subscript):
            return outer._replace(script="sup" if isinstance(node, nodes.Superscript) else "sub")
        if isinstance(node, nodes.Code):
            return outer._replace(code=True)
        if stress and not outer.code and isinstance(node, nodes.Strong):
            return outer._replace(strong=True)
        if stress and not outer.code and isinstance(node, nodes.Emphasis):
            return outer._replace(emphasis=True)
        return outer

    def _image(self, image: nodes.Image) -> str:
        alt = escaped(" ".join(image.alt.split()))
        address = self._address(image.source) if image.source else ""
        return f"![{alt}]({destination(address)})" if address or alt else ""

    def _code(self, node: Node) -> str:
        pieces, done = [], node.start
        for sign in node.children:
            if isinstance(sign, nodes.Sign):
                pieces += [self._slice(done, sign.start), self._shown(sign)]
                done = sign.end
        code = "".join([*pieces, self._slice(done, node.end)])
        return code.replace(LINE_HYPHEN, "").replace("\r", "\n").strip("\n").rstrip()

    def _fenced(self, node: Node) -> str:
        code = self._code(node)
        language = node.language if isinstance(node, nodes.CodeBlock) and _LANGUAGE.fullmatch(node.language) else ""
        fence = backticks(code, 3)
        return code and f"{fence}{language}\n{code}\n{fence}"

    def _list(self, node: nodes.ItemList) -> str:
        items = []
        for number, item in enumerate(node.children, node.first or 0):
            blocks = list(self.block(item))
            marker = "- " if node.first is None else f"{max(number, 0)}. "
            # A list within an item follows its line directly, unless its number could be read as text.
            tight = len(blocks) == 2 and blocks[1].startswith(("- ", "1. ")) and "\n" not in blocks[0]
            items.append(_indented(("\n" if tight else "\n\n").join(blocks), marker, " " * len(marker)))
        return ("\n\n" if any("\n\n" in item for item in items) else "\n").join(filter(None, items))

    def _table(self, rows: list[nodes.Row]) -> str:
        grid = _grid(rows)
        columns = sorted({column for places in grid for column in places})
        headed = bool(grid) and _is_header(rows[0])
        shown = [places for row, places in list(zip(rows, grid, strict=True))[headed:] if self._shows(row)]
        if not columns or not (shown or headed and self._shows(rows[0])):
            return ""
        whole = _Writer(self._document, self._url, [(0, len(self._text))])  # half a row would be a wrong fact
        header, *body = (
            [whole._cell(places[column]).replace("|", "\\|") if column in places else "" for column in columns]
            for places in (grid[0] if headed else {}, *shown)
        )
        return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(columns), *body))

    def _cell(self, node: Node) -> str:
        """Blocks on one line, which is all that a cell of a Markdown table can be."""
        if isinstance(node, nodes.CodeBlock | nodes.Lines):
            lines = [code_span(line) if line.strip() else "" for line in self._code(node).split("\n")]
            return f"<pre>{'<br>'.join(lines)}</pre>"
        if _is_one_paragraph(node):
            return inline(self._runs(node, Run("")), "<br>")
        if isinstance(node, nodes.Row):
            return " / ".join(map(self._cell, node.children))
        pieces = [self._cell(part) for part in self._parts(node)]
        if isinstance(node, nodes.ItemList):
            numbered = enumerate(pieces, node.first or 0)
            pieces = [f"• {piece}" if node.first is None else f"{number}. {piece}" for number, piece in numbered]
        return "<br>".join(filter(None, pieces))


def _is_one_paragraph(node: Node) -> bool:
    return isinstance(node, nodes.Paragraph) and all(isinstance(child, nodes.Inline) for child in node.children)


def _is_header(row: nodes.Row) -> bool:
    cells = [cell for cell in row.children if isinstance(cell, nodes.Cell)]
    return any(cell.header for cell in cells) and all(cell.header or cell.start == cell.end for cell in cells)


def _grid(rows: list[nodes.Row]) -> list[dict[int, nodes.Cell]]:
    """For each row, its cells by column. Markdown has no spans, so a value is repeated in each row that it covers."""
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


def _indented(blocks: str, first: str, rest: str) -> str:
    if not blocks:
        return ""
    line, *lines = blocks.split("\n")
    return "\n".join([first + line, *(rest + line if line else rest.rstrip() for line in lines)])
