"""OpenDocument text, spreadsheets, presentations, drawings and formulas, with their templates."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from wfind_index.extract.container import Container, Element, attribute, check_depth, local_name, text_of
from wfind_index.extract.layout.flow import BLOCK
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.model import Extracted
from wfind_index.extract.office.formulas import tex_of_mathml
from wfind_index.extract.office.opendocument_styles import Styles
from wfind_index.extract.office.pictures import Pictures
from wfind_index.extract.source import Source, Unreadable
from wfind_index.structure import nodes

MAX_REPEATS = 1_000_000  # cells

# Deleted text, a comment's signature, and the patterns of generated indexes.
_SKIPPED = frozenset({"tracked-changes", "creator", "date", "binary-data", "index-title-template"})
# These sit in the middle of a sentence, even of a word, so they are read after their paragraph.
_ASIDES = frozenset({"note-body", "annotation", "ruby-text"})
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_MATH = "{http://www.w3.org/1998/Math/MathML}"
_LABELS = ("header-decl", "footer-decl", "title", "desc")  # of slides and shapes; their text is in no paragraph
_MARGINS = ("header", "footer", "date-time", "page-number")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_MAX_SPACES = 80
_PROPERTY_NAMES = {"initial-creator": "author", "keyword": "keywords", "creation-date": "created", "date": "modified"}


class _Objects(NamedTuple):
    pictures: Pictures
    formulas: dict[str, str]  # the TeX of each that has not been placed yet, by its folder


def read(source: Source) -> Extracted:
    container = Container(source.data)
    manifest = "META-INF/manifest.xml"
    if manifest in container and container.xml(manifest).find(".//{*}encryption-data") is not None:
        raise Unreadable("encrypted: it needs a password")
    mime_type = container.read("mimetype").decode("ascii", "replace").strip()
    prose = Prose(source.structured)
    shared = [container.xml("styles.xml")] if "styles.xml" in container else []
    roots = {name: container.xml(name) for name in container if name.endswith("/content.xml")}
    objects = _Objects(Pictures(container, source.structured), {})
    for name, root in roots.items():
        if root.tag == _MATH + "math":
            objects.formulas[name.removesuffix("/content.xml")] = tex_of_mathml(root)
    for root in (container.xml("content.xml"), *roots.values()):
        for body in root.iterfind("{*}body"):
            _Reader(prose, Styles([*shared, root]), objects, sheets="spreadsheet" in mime_type).walk(body)
        if root.tag == _MATH + "math" and root not in roots.values():
            prose.formula(tex_of_mathml(root), displayed=True)
    for tex in objects.formulas.values():  # those that no text has a place for
        prose.gap(BLOCK)
        prose.formula(tex, displayed=True)
    styles = Styles(shared)
    prose.language = styles.language
    for root in shared:
        for master in root.iterfind("{*}master-styles/*"):
            _Reader(prose, styles, objects, sheets=False).walk(master, master=True)
    return prose.finish(mime_type, _properties(container))


def _properties(container: Container) -> Iterator[tuple[str, str]]:
    for entry in container.xml("meta.xml").iterfind("{*}meta/*") if "meta.xml" in container else ():
        name = local_name(entry)
        yield attribute(entry, "name") or _PROPERTY_NAMES.get(name, name), text_of(entry)


class _Reader:
    def __init__(self, prose: Prose, styles: Styles, objects: _Objects, sheets: bool) -> None:
        self._objects = objects
        self._prose = prose
        self._styles = styles
        self._sheets = sheets
        self._in_master = False
        self._looks: list[type[nodes.Inline]] = []  # of the text being read
        self._lists: list[str] = []  # the style of each open list
        self._items: list[int] = []  # the number of each open item
        self._numbers: dict[tuple[str, int], int] = {}  # by style and depth, where a list that continues goes on
        self._slides = 0
        self._repeats_left = MAX_REPEATS

    def walk(self, root: Element, master: bool = False) -> None:
        self._in_master = master
        self._children(root, None, 0)

    def _children(self, parent: Element, asides: list[Element] | None, depth: int) -> None:
        """`asides` is None outside a paragraph, where character data is not shown."""
        check_depth(depth)
        if asides is not None and parent.text:
            self._prose.write(_WHITE_SPACE.sub(" ", parent.text), self._looks)
        for element in parent:
            self._element(element, asides, depth + 1)
            if asides is not None and element.tail:
                self._prose.write(_WHITE_SPACE.sub(" ", element.tail), self._looks)

    def _element(self, element: Element, asides: list[Element] | None, depth: int) -> None:
        prose = self._prose
        name = local_name(element)
        if not name or (name in _SKIPPED and not self._is_field(element, asides)):
            return
        if name == "frame" and (tex := self._formula(element)):
            prose.formula(tex, displayed=asides is None)
            prose.gap(BLOCK if asides is None else "")
        elif asides is not None and (name in _ASIDES or element.tag.startswith(_DRAWING)):
            self._picture(element)
            asides.append(element)
        elif name in ("p", "h", "ruby-text"):
            self._paragraph(element, name, depth)
        elif name == "s":
            prose.write(" " * min(_count(element, "c"), _MAX_SPACES))
        elif name == "tab":
            prose.write("\t")
        elif name == "line-break":
            prose.line_break()
        elif name == "note-citation":
            prose.note_mark(text_of(element))
        elif name in ("bookmark", "bookmark-start"):
            prose.bookmark(attribute(element, "name"))
        elif name in _LABELS and asides is None:
            prose.block(text_of(element))
        elif name == "table":
            self._table(element, depth)
        elif name == "list":
            self._list(element, depth)
        elif name == "page" and element.tag.startswith(_DRAWING):
            self._slide(element, depth)
        elif self._is_shown(element):
            self._container(element, name, asides, depth)

    def _formula(self, frame: Element) -> str:
        if (math := frame.find(f"{{*}}object/{_MATH}math")) is not None:
            return tex_of_mathml(math)
        folder = attribute(frame.find("{*}object"), "href")
        return self._objects.formulas.pop(folder.removeprefix("./").rstrip("/"), "")

    def _picture(self, frame: Element) -> None:
        """An object or a table comes with a picture of itself, after it."""
        if len(frame) and local_name(frame[0]) == "image":
            description = frame.findtext("{*}title") or frame.findtext("{*}desc") or ""
            self._prose.image(description, self._objects.pictures.address(attribute(frame[0], "href")))

    def _container(self, element: Element, name: str, asides: list[Element] | None, depth: int) -> None:
        prose, outer = self._prose, self._looks
        start = prose.mark()
        if name == "span":
            self._looks = list(dict.fromkeys([*outer, *self._styles.span(element)]))
        elif name == "note-body" and (citation := element.getprevious()) is not None:
            prose.note_label = text_of(citation)
        self._children(element, asides, depth)
        self._looks = outer
        if name == "a":
            prose.link(attribute(element, "href"), start)
        elif _is_slide_title(element):
            prose.heading(1, start)

    @staticmethod
    def _is_field(element: Element, asides: list[Element] | None) -> bool:
        """text:creator and text:date show their value in the running text."""
        return asides is not None and element.tag.startswith(_TEXT)

    def _is_shown(self, element: Element) -> bool:
        """A master page's placeholders hold prompts such as "Click to edit", but for its margins."""
        if not self._in_master:
            return True
        is_prompt = attribute(element, "class") not in ("", *_MARGINS) or local_name(element) == "page-number"
        return not is_prompt and attribute(element, "display") != "false"

    def _paragraph(self, paragraph: Element, name: str, depth: int) -> None:
        prose = self._prose
        asides: list[Element] = []
        role = None if name == "h" or self._sheets else self._styles.role(paragraph)
        start = prose.begin_paragraph(role)
        outer, self._looks = self._looks, [nodes.Struck] if self._styles.is_struck(paragraph) else self._looks
        self._children(paragraph, asides, depth)
        self._looks = outer
        if name == "h" or (not self._sheets and self._styles.is_title(paragraph)):
            prose.heading(_count(paragraph, "outline-level"), start)
        prose.end_paragraph(role, start)
        for aside in asides:
            self._element(aside, None, depth + 1)

    def _slide(self, page: Element, depth: int) -> None:
        start = self._prose.open()
        for shape in sorted(page, key=lambda shape: not _is_slide_title(shape)):
            self._picture(shape)
            self._element(shape, None, depth + 1)
        self._slides += 1
        self._prose.slide(self._slides, start)

    def _list(self, element: Element, depth: int) -> None:
        prose = self._prose
        key = (attribute(element, "style-name") or "".join(self._lists[-1:]), len(self._lists))
        number = self._styles.first_number(*key)
        continues = attribute(element, "continue-numbering") == "true" or attribute(element, "continue-list")
        if number is not None and continues:
            number = self._numbers.get(key, number)
        self._lists.append(key[0])
        for item in element:
            if item.find(".//{*}h") is not None:  # a numbered heading
                self._items.append(number or 0)
                self._children(item, None, depth + 1)
                self._items.pop()
                continue
            start = prose.open()
            number = None if number is None else _count(item, "start-value", number)
            self._items.append(number or 0)
            self._children(item, None, depth + 1)
            prose.item(start, 0, number, "" if number is None else self._styles.label(key[0], self._items))
            self._items.pop()
            if number is not None:
                number = self._numbers[key] = number + 1
        self._lists.pop()

    def _table(self, table: Element, depth: int) -> None:
        prose = self._prose
        prose.block(attribute(table, "name") if self._sheets else "", heading=1)
        start = prose.open()
        others: list[Element] = []  # shapes, and text that a merge has covered
        for row in _rows(table, others, depth):
            cells = list(row)
            while self._sheets and cells and not len(cells[-1]):
                cells.pop()
            for _ in range(self._repeats(row, "number-rows-repeated", len(cells)) if cells else 0):
                self._row(cells, depth + 1)
            others += [cell for cell in cells if local_name(cell) == "covered-table-cell" and len(cell)]
        prose.table(start, True if table.find("{*}table-header-rows") is not None else None)
        for other in others:
            self._element(other, None, depth + 1)

    def _row(self, cells: list[Element], depth: int) -> None:
        prose = self._prose
        row = prose.open()
        for cell in cells:
            count = self._repeats(cell, "number-columns-repeated", 1)
            if local_name(cell) != "table-cell":
                prose.skip_columns(count)
                continue
            outer, self._looks = self._looks, [nodes.Struck] if self._styles.is_struck(cell, "table-cell") else []
            for _ in range(count):
                start = prose.open()
                self._children(cell, None, depth + 1)
                columns, rows = _count(cell, "number-columns-spanned"), _count(cell, "number-rows-spanned")
                prose.cell(start, columns=columns, rows=rows)
            self._looks = outer
        prose.row(row)

    def _repeats(self, element: Element, name: str, cells: int) -> int:
        """Equal neighbours are stored once, so a small file can stand for billions of cells."""
        count = _count(element, name)
        if (count - 1) * cells > self._repeats_left:
            self._prose.problems.append(f"read in part: past the limit of {MAX_REPEATS:,} repeated cells")
            return 2
        self._repeats_left -= (count - 1) * cells
        return count


def _rows(parent: Element, others: list[Element], depth: int) -> Iterator[Element]:
    check_depth(depth)
    for child in parent:
        name = local_name(child)
        if name == "table-row":
            yield child
        elif name in ("table-header-rows", "table-rows", "table-row-group"):
            yield from _rows(child, others, depth + 1)
        else:
            others.append(child)


def _count(element: Element, name: str, default: int = 1) -> int:
    value = attribute(element, name)
    return int(value) or default if value.isdecimal() else default


def _is_slide_title(element: Element) -> bool:
    return local_name(element) == "frame" and attribute(element, "class") == "title"
