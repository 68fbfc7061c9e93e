"""xlsx: each sheet's name, rows, page headers, comments, text boxes and links."""

import io
import re
from collections.abc import Iterator
from functools import lru_cache, reduce

from lxml import etree

from wfind_index.extract.container import Container, Element, attribute, local_name
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.layout.superscripts import separator
from wfind_index.extract.model import Link
from wfind_index.extract.office import number_formats, package
from wfind_index.extract.office.markup import MarkupReader
from wfind_index.structure.notation import struck_text

_ESCAPED_CHARACTER = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_HEADER_STYLE = re.compile(r'&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|[BIUESXYOH])')
_HYPERLINK_FORMULA = re.compile(r'HYPERLINK\("([^"]+)"\s*[,)]', re.IGNORECASE)


def read_workbook(container: Container, main: str, prose: Prose) -> None:
    _Workbook(container, main, prose).read()


class _Workbook:
    def __init__(self, container: Container, main: str, prose: Prose) -> None:
        self._container = container
        self._prose = prose
        self._root = container.xml(main)
        self._related = package.relations(container, main)
        self._strings = [
            _rich_text(item) for part in self._present("sharedStrings") for item in self._stream(part, "si")
        ]
        self._styles = [style for part in self._present("styles") for style in _cell_styles(container.xml(part))]
        from_1904 = attribute(self._root.find("{*}workbookPr"), "date1904") in ("1", "true")
        self._epoch = number_formats.epoch_of(from_1904)

    def read(self) -> None:
        attachments = MarkupReader(self._container, self._prose)
        for sheet in self._root.iterfind("{*}sheets/{*}sheet"):
            self._prose.block(sheet.get("name", ""), heading=1)
            if part := package.target(sheet, self._related):
                related = package.relations(self._container, part)
                self._sheet(part, related)
                attachments.read_attached(related)

    def _present(self, kind: str) -> list[str]:
        return [part for part in package.parts(self._related, kind) if part in self._container]

    def _stream(self, part: str, *names: str) -> Iterator[Element]:
        """The tree of a large sheet would take many times the memory of its XML."""
        data = io.BytesIO(self._container.read(part))
        for _, element in etree.iterparse(data, tag=["{*}" + name for name in names], resolve_entities=False):
            yield element
            element.clear()

    def _sheet(self, part: str, related: package.Relations) -> None:
        prose = self._prose
        linked = any(relation.kind == "hyperlink" for relation in related.values())
        shown: dict[str, str] = {}  # by cell, for the links, which follow the rows
        margins: list[str] = []
        table = prose.open()
        for element in self._stream(part, "row", "hyperlink", "headerFooter"):
            name = local_name(element)
            if name == "row":
                prose.text_row(self._row(element, shown if linked else {}))
            elif name == "headerFooter":
                margins += [_page_header(line.text or "") for line in element]
            elif address := package.target(element, related):
                place = element.get("location", "")
                label = shown.get(element.get("ref", "").partition(":")[0], "")
                prose.links.append(Link(address + (place and "#" + place), "a.href", label))
        prose.table(table)
        for margin in margins:
            prose.block(margin)

    def _row(self, row: Element, shown: dict[str, str]) -> list[str]:
        """A file leaves out empty cells, and names the column of the next."""
        texts: list[str] = []
        column = 0
        for cell in row:
            place = cell.get("r", "")
            column = _column(place.rstrip("0123456789")) or column + 1
            if text := self._cell(cell):
                texts += [""] * (column - 1 - len(texts))
                texts.append(text)
                shown[place] = text
        return texts

    def _cell(self, cell: Element) -> str:
        style = int(cell.get("s", "0"))
        number_format, is_struck = self._styles[style] if style < len(self._styles) else ("", False)
        text = self._value(cell, number_format)
        return struck_text(text) if is_struck else text

    def _value(self, cell: Element, number_format: str) -> str:
        kind = cell.get("t")
        value = formula = ""
        for child in cell:
            name = local_name(child)
            if name == "v":
                value = child.text or ""
            elif name == "is":
                return _rich_text(child)
            elif name == "f":
                formula = child.text or ""
        if not value:
            text = ""
        elif kind == "s":
            text = self._strings[int(value)]
        elif kind == "b":
            text = "FALSE" if value == "0" else "TRUE"
        elif kind in (None, "n"):
            text = number_formats.formatted(value, number_format, self._epoch)
        else:
            text = _unescape(value)
        if formula and (call := _HYPERLINK_FORMULA.search(formula)):
            self._prose.links.append(Link(call[1], "a.href", text))
        return text


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    """A is 1. Anything but a column's name is 0."""
    if not re.fullmatch("[A-Z]{1,3}", letters):
        return 0
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("A") + 1, letters, 0)


def _rich_text(item: Element) -> str:
    text, was_raised = "", False
    for piece in item.iter("{*}t"):
        run, words = piece.getparent(), piece.text or ""
        if run is not None and run is not item:
            if local_name(run) == "rPh":
                continue
            raised = attribute(run.find("{*}rPr/{*}vertAlign"), "val") == "superscript"
            text += separator(text[-8:], words, was_raised, raised)
            was_raised = raised
            words = struck_text(words) if _is_struck(run.find("{*}rPr")) else words
        text += words
    return _unescape(text)


def _unescape(text: str) -> str:
    return _ESCAPED_CHARACTER.sub(lambda found: chr(int(found[1], 16)), text).replace("\r\n", "\n")


def _page_header(line: str) -> str:
    """Styles do not split a word; the codes for a position, the page number or the date do."""
    return "&".join(re.sub("&.", " ", _HEADER_STYLE.sub("", piece)) for piece in line.split("&&")).strip()


def _cell_styles(styles: Element) -> list[tuple[str, bool]]:
    """Of each, its format for numbers and whether it strikes the text out."""
    codes = dict(number_formats.BUILT_IN)
    for entry in styles.iterfind("{*}numFmts/{*}numFmt"):
        codes[entry.get("numFmtId", "")] = entry.get("formatCode", "")
    struck = {str(number) for number, font in enumerate(styles.iterfind("{*}fonts/{*}font")) if _is_struck(font)}
    return [
        (codes.get(style.get("numFmtId", ""), ""), style.get("fontId") in struck)
        for style in styles.iterfind("{*}cellXfs/{*}xf")
    ]


def _is_struck(font: Element | None) -> bool:
    strike = None if font is None else font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")
