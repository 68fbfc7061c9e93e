"""OpenDocument text, spreadsheets, presentations, drawings and formulas, with their templates."""

import re
from collections.abc import Iterator

from wfind_index.extract.container import Container, Element, attribute, check_depth, local_name, text_of
from wfind_index.extract.model import Extracted
from wfind_index.extract.prose import BLOCK, LINE, Prose
from wfind_index.extract.source import Source, Unreadable

MODULES: tuple[str, ...] = ()

# Deleted text, note numbers, a comment's signature, and the patterns of generated indexes.
_SKIPPED = frozenset({"tracked-changes", "note-citation", "creator", "date", "binary-data", "index-title-template"})
# These sit in the middle of a sentence, even of a word, so they are read after their paragraph.
_ASIDES = frozenset({"note-body", "annotation", "ruby-text"})
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_MATH = "{http://www.w3.org/1998/Math/MathML}"
_MATH_TOKENS = tuple(_MATH + name for name in ("mi", "mn", "mo", "ms", "mtext"))
_LABELS = ("header-decl", "footer-decl", "title", "desc")  # of slides and shapes; their text is in no paragraph
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_MAX_SPACES = 80
_PROPERTY_NAMES = {"initial-creator": "author", "keyword": "keywords", "creation-date": "created", "date": "modified"}


def read(source: Source) -> Extracted:
    container = Container(source.data)
    manifest = "META-INF/manifest.xml"
    if manifest in container and container.xml(manifest).find(".//{*}encryption-data") is not None:
        raise Unreadable("encrypted: it needs a password")
    mime_type = container.read("mimetype").decode("ascii", "replace").strip()
    prose = Prose()
    reader = _Reader(prose, sheets="spreadsheet" in mime_type)
    embedded = [name for name in container if name.endswith("/content.xml")]
    for part in ("content.xml", *embedded):
        root = container.xml(part)
        if root.tag == _MATH + "math":
            prose.block(_formula(root))
        for body in root.iterfind("{*}body"):
            reader.walk(body)
    if "styles.xml" in container:
        for master in container.xml("styles.xml").iterfind("{*}master-styles/{*}master-page"):
            reader.walk(master, prompts=False)
    return prose.finish(mime_type, _properties(container))


def _formula(math: Element) -> str:
    """Its names, numbers and signs as shown, without the annotation that holds the editor's source."""
    return " ".join(word for token in math.iter(*_MATH_TOKENS) for word in text_of(token).split())


def _properties(container: Container) -> Iterator[tuple[str, str]]:
    for entry in container.xml("meta.xml").iterfind("{*}meta/*") if "meta.xml" in container else ():
        name = local_name(entry)
        yield attribute(entry, "name") or _PROPERTY_NAMES.get(name, name), text_of(entry)


class _Reader:
    def __init__(self, prose: Prose, sheets: bool) -> None:
        self._prose = prose
        self._sheets = sheets
        self._prompts = True

    def walk(self, root: Element, prompts: bool = True) -> None:
        """Without `prompts`, a master page's "Click to edit" placeholders are left out."""
        self._prompts = prompts
        self._children(root, None, 0)

    def _children(self, parent: Element, asides: list[Element] | None, depth: int) -> None:
        """`asides` is None outside a paragraph, where character data is not shown."""
        check_depth(depth)
        if asides is not None and parent.text:
            self._prose.write(_WHITE_SPACE.sub(" ", parent.text))
        for element in parent:
            self._element(element, asides, depth + 1)
            if asides is not None and element.tail:
                self._prose.write(_WHITE_SPACE.sub(" ", element.tail))

    def _element(self, element: Element, asides: list[Element] | None, depth: int) -> None:
        prose = self._prose
        name = local_name(element)
        start = prose.mark()
        if not name or (name in _SKIPPED and not self._is_field(element, name, asides)):
            return
        if asides is not None and (name in _ASIDES or element.tag.startswith(_DRAWING)):
            asides.append(element)
        elif name in ("p", "h", "ruby-text"):
            self._paragraph(element, name, depth)
        elif element.tag == _MATH + "math":
            prose.block(_formula(element))
        elif name == "s":
            count = attribute(element, "c")
            prose.write(" " * (min(int(count), _MAX_SPACES) if count.isdecimal() else 1))
        elif name == "tab":
            prose.write("\t")
        elif name == "line-break":
            prose.gap(LINE)
        elif name in _LABELS and asides is None:
            prose.block(text_of(element))
        elif self._is_shown(element):
            if name == "table" and self._sheets:
                prose.block(attribute(element, "name"), heading=1)
            self._children(element, asides, depth)
            if name == "a":
                prose.link(attribute(element, "href"), start)
            elif name in ("table-cell", "covered-table-cell"):
                self._end_cell(element, start)
            elif name == "table-row":
                prose.gap(BLOCK)
            elif name == "frame" and attribute(element, "class") == "title":
                prose.heading(1, start)

    @staticmethod
    def _is_field(element: Element, name: str, asides: list[Element] | None) -> bool:
        """text:creator and text:date show their value in the running text."""
        return asides is not None and name != "note-citation" and element.tag.startswith(_TEXT)

    def _is_shown(self, element: Element) -> bool:
        return self._prompts or not (attribute(element, "class") or attribute(element, "display") == "false")

    def _end_cell(self, cell: Element, start: int) -> None:
        """Equal neighbours are stored once. Two of them keep every phrase that ends or starts there."""
        if attribute(cell, "number-columns-repeated") not in ("", "1") and (text := self._prose.since(start)):
            self._prose.end_cell(start)
            self._prose.write(text)
        self._prose.end_cell(start)

    def _paragraph(self, paragraph: Element, name: str, depth: int) -> None:
        asides: list[Element] = []
        start = self._prose.mark()
        self._children(paragraph, asides, depth)
        if name == "h":
            level = attribute(paragraph, "outline-level")
            self._prose.heading(int(level) if level.isdecimal() else 1, start)
        self._prose.gap(BLOCK)
        for aside in asides:
            self._element(aside, None, depth + 1)
