"""Word, Excel and PowerPoint 97-2003, and the wrapper that holds an encrypted newer file."""

import io
import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from wfind_index.extract.layout.flow import BLOCK, LINE
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.model import Extracted
from wfind_index.extract.office import binary
from wfind_index.extract.source import Source, Unreadable
from wfind_index.structure import nodes

if TYPE_CHECKING:
    from wfind_index.extract.office.old_workbook import Cells

_Format = Literal["doc", "xls", "ppt"]
_BY_STREAM: dict[str, tuple[_Format, str]] = {
    "WordDocument": ("doc", "application/msword"),
    "Workbook": ("xls", "application/vnd.ms-excel"),
    "Book": ("xls", "application/vnd.ms-excel"),
    "PowerPoint Document": ("ppt", "application/vnd.ms-powerpoint"),
}
_SUMMARY, _TITLE_PROPERTY = "\x05SummaryInformation", 2
_ENCRYPTED = "encrypted: it needs a password"
_NOT_PROPERTIES = ("format", "warnings")
_LOOKS = {
    "bold": nodes.Strong,
    "italic": nodes.Emphasis,
    "strikethrough": nodes.Struck,
    "superscript": nodes.Superscript,
    "subscript": nodes.Subscript,
}


def read(source: Source) -> Extracted:
    import olefile

    with olefile.OleFileIO(io.BytesIO(source.data)) as storage:
        if storage.exists("EncryptedPackage") or storage.exists("EncryptedSummary"):
            raise Unreadable(_ENCRYPTED)
        stream_name = next((name for name in _BY_STREAM if storage.exists(name)), None)
        if stream_name is None:
            return Extracted("application/x-ole-storage", 0, readable=False)
        kind, mime_type = _BY_STREAM[stream_name]
        stream = storage.openstream(stream_name).read()
        titled = storage.exists(_SUMMARY) and bool(storage.getproperties(_SUMMARY).get(_TITLE_PROPERTY))
    try:
        document = _parse(source.data, kind)
    except Unreadable as error:
        return Extracted(mime_type, 0, readable=False, problem=str(error))
    prose = Prose(source.structured)
    # Flattening a nested table loses no word; the other warnings tell of something left unread.
    warnings = document["metadata"].get("warnings", ())
    prose.problems += [f"read in part: {warning}" for warning in warnings if "flattened" not in warning]
    _write_sections(prose, document.get("sections", []), kind, _styled_cells(prose, stream) if kind == "xls" else {})
    if kind == "doc":
        known = {link.href for link in prose.links}
        prose.links += [link for link in binary.word_links(stream) if link.href not in known]
    elif kind == "ppt":
        present = set(prose.since(0).splitlines())
        for paragraph in dict.fromkeys(binary.slide_margins(stream)):
            if paragraph not in present:
                prose.block(paragraph)
    return prose.finish(mime_type, _properties(document["metadata"], titled))


def _parse(data: bytes, kind: _Format) -> dict[str, Any]:
    import office_oxide

    try:
        tree = office_oxide.Document.from_bytes(data, kind).to_ir_json()
    except office_oxide.OfficeOxideError as error:
        raise Unreadable(_ENCRYPTED if "encrypted" in str(error) else f"damaged: {error}") from error
    # For a large sheet, to_ir() takes twice the memory of JSON read without its many empty values.
    document: dict[str, Any] = json.loads(tree, object_hook=lambda node: {k: v for k, v in node.items() if v})
    return document


def _styled_cells(prose: Prose, stream: bytes) -> dict[str, "Cells"]:
    from wfind_index.extract.office.old_workbook import styled_cells

    try:
        return styled_cells(stream)
    except MemoryError:
        raise
    except Exception:  # xlrd has no one error for a damaged file
        prose.problems.append("read in part: the formats of its cells are damaged")
        return {}


def _properties(metadata: dict[str, Any], titled: bool) -> Iterator[tuple[str, str]]:
    """Where the file has no title, office-oxide makes one up, such as "Sheet1"."""
    for name, value in metadata.items():
        if name not in _NOT_PROPERTIES and (titled or name != "title"):
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, str):
                    yield name.replace("_", ""), item


def _write_sections(prose: Prose, sections: list[dict[str, Any]], kind: _Format, styled: dict[str, "Cells"]) -> None:
    margins = []
    for number, section in enumerate(sections, 1):
        start = prose.open()
        if kind == "xls":
            prose.block(section.get("title") or "", heading=1)
        for element in section.get("elements", ()):
            if "rows" in element and (cells := styled.pop(section.get("title", ""), None)):
                _write_table(prose, element["rows"], cells)
            else:
                _write(prose, element)
        _write(prose, section.get("speaker_notes"))
        if kind == "ppt":
            prose.slide(number, start)
        for name, margin in section.items():
            if name.endswith(("header", "footer")) and margin not in margins:
                margins.append(margin)
    _write(prose, margins)


def _write(prose: Prose, node: Any) -> None:
    """Any node of office-oxide's tree, whose containers differ only in the name of their list."""
    if isinstance(node, str):
        prose.block(node)
    elif isinstance(node, list):
        for child in node:
            _write(prose, child)
    elif isinstance(node, dict):
        kind, start = node.get("type"), prose.mark()
        if kind == "text" and "text" in node:
            _write_run(prose, node)
        elif kind == "line_break":
            prose.gap(LINE)
        for name in ("caption", "content", "nested"):
            _write(prose, node.get(name))
        for number, item in enumerate(node.get("items", ()), node.get("start_number", 1)):
            item_start = prose.open()
            _write(prose, item)
            prose.item(item_start, 0, number if node.get("ordered") else None)
        if "rows" in node:
            _write_table(prose, node["rows"], {})
        if kind == "heading":
            prose.heading(node.get("level", 1), start)
        if kind in ("heading", "paragraph"):
            prose.gap(BLOCK)


def _write_run(prose: Prose, run: dict[str, Any]) -> None:
    start = prose.mark()
    looks = [look for name, look in _LOOKS.items() if name in run or name == run.get("vertical_align")]
    prose.write(run["text"], looks)
    prose.link(run.get("hyperlink", ""), start)


def _write_table(prose: Prose, rows: list[dict[str, Any]], styled: "Cells") -> None:
    """As in HTML, a place that a spanning cell covers has no cell. A text in `styled` replaces a cell's own."""
    prose.gap(BLOCK)
    table = prose.open()
    covered_until: dict[int, int] = {}  # by column, the first row in which it is free again
    for number, cells in enumerate(row.get("cells", []) for row in rows):
        if not cells and number >= max(covered_until.values(), default=0):
            continue
        row, column = prose.open(), 0
        for cell in cells:
            while covered_until.get(column, 0) > number:
                prose.skip_columns(1)
                column += 1
            start, columns, height = prose.open(), cell.get("col_span", 1), cell.get("row_span", 1)
            _write(prose, styled.get((number, column), cell))
            prose.cell(start, columns=columns, rows=height)
            prose.skip_columns(columns - 1)
            if height > 1:
                covered_until |= dict.fromkeys(range(column, column + columns), number + height)
            column += columns
        prose.row(row)
    prose.table(table)
