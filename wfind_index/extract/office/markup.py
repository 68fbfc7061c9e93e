"""The text markup of Office Open XML. Word, drawings, charts and comments use the same few names for it."""

from collections.abc import Callable, Mapping

from wfind_index.extract.container import Container, Element, attribute, check_depth, local_name
from wfind_index.extract.office import package
from wfind_index.extract.office.fields import hyperlink_target
from wfind_index.extract.prose import BLOCK, LINE, SPACE, Prose

# A Fallback repeats its Choice; del and moveFrom are tracked deletions; rPh spells out a reading; the rest is layout.
_SKIPPED = frozenset({"Fallback", "del", "moveFrom", "rPh", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "numCache"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# These sit in the middle of a sentence, even of a word, so they are read after their paragraph.
_ASIDES = frozenset({"txbxContent", "txBody", "rt"})
_ATTACHED = ("chart", "diagramData", "drawing", "header", "footer", "footnotes", "endnotes", "notesSlide", "comments")
_TITLE_PLACEHOLDERS = ("title", "ctrTitle")


class MarkupReader:
    """Reads parts, each once, together with the parts attached to them."""

    def __init__(
        self,
        container: Container,
        prose: Prose,
        parse: Callable[[str], Element] | None = None,
        heading_styles: Mapping[str, int] | None = None,
    ) -> None:
        self._container = container
        self._prose = prose
        self._parse = parse or container.xml
        self._heading_styles = heading_styles or {}
        self._seen: set[str] = set()
        self._related: package.Relations = {}
        self._asides: list[Element] | None = None  # None outside a paragraph
        self._fields: list[tuple[list[str], int]] = []  # instruction and start of each open field
        self._placeholders = True

    def read_part(self, part: str, *, placeholders: bool = True) -> None:
        """Without `placeholders`, a slide layout's "Click to edit" prompts are left out."""
        if part in self._seen:
            return
        self._seen.add(part)
        if part not in self._container:
            self._prose.problems.append(f"damaged: its part {part} is missing")
            return
        self._related = package.relations(self._container, part)
        self._placeholders = placeholders
        self._walk(self._parse(part), 0)
        self._prose.gap(BLOCK)
        self.read_attached(self._related)

    def read_attached(self, related: package.Relations) -> None:
        for part in package.parts(related, *_ATTACHED):
            self.read_part(part)

    def _walk(self, parent: Element, depth: int) -> None:
        check_depth(depth)
        prose = self._prose
        for element in parent:
            name = local_name(element)
            start = prose.mark()
            if name == "t":
                prose.write(element.text or "")
                if len(element):  # in SmartArt it holds paragraphs
                    self._walk(element, depth + 1)
            elif name in _SKIPPED:
                continue
            elif name == "p":
                self._paragraph(element, depth + 1)
            elif name in _CHARACTERS:
                prose.write(_CHARACTERS[name])
            elif name in ("br", "cr"):
                prose.gap(LINE)
            elif name in ("fldChar", "instrText"):
                self._field(name, element)
            elif name in _ASIDES and self._asides is not None:
                self._asides.append(element)
            elif name in ("v", "text") and not len(element):  # a label of a chart, a comment on a slide
                prose.block(element.text or "")
            elif name != "sp" or self._placeholders or element.find(".//{*}ph") is None:
                self._walk(element, depth + 1)
                self._close(name, element, start)

    def _close(self, name: str, element: Element, start: int) -> None:
        prose = self._prose
        if name == "r":
            if "/drawingml/" in element.tag and (click := element.find("{*}rPr/{*}hlinkClick")) is not None:
                prose.link(self._address(click), start)
        elif name == "tc":
            prose.end_cell(start)
        elif name in ("tr", "comment"):
            prose.gap(BLOCK)
        elif name in ("num", "den", "oMath"):
            prose.gap(SPACE)
        elif name in ("hyperlink", "hlinkClick"):
            anchor = attribute(element, "anchor")
            prose.link(self._address(element) + (anchor and "#" + anchor), start)
        elif name == "fldSimple":
            prose.link(hyperlink_target(attribute(element, "instr")), start)
        elif name == "sp" and attribute(element.find(".//{*}ph"), "type") in _TITLE_PLACEHOLDERS:
            prose.heading(1, start)
        elif name == "altChunk":
            self._insert(package.target(element, self._related))

    def _address(self, element: Element) -> str:
        """A jump to another slide points to a part, which is no address."""
        relation = self._related.get(attribute(element, "id"))
        return relation.target if relation and relation.external else ""

    def _paragraph(self, paragraph: Element, depth: int) -> None:
        outer = self._asides
        asides = self._asides = []
        start = self._prose.mark()
        self._walk(paragraph, depth)
        if self._heading_styles:
            style = attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")
            self._prose.heading(self._heading_styles.get(style, 0), start)
        self._prose.gap(BLOCK)
        self._asides = None
        for aside in asides:
            self._walk(aside, depth + 1)
            self._prose.gap(BLOCK)
        self._asides = outer

    def _field(self, name: str, element: Element) -> None:
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append(([], self._prose.mark()))
        elif self._fields and name == "instrText":
            self._fields[-1][0].append(element.text or "")
        elif self._fields and step == "end":
            instruction, start = self._fields.pop()
            self._prose.link(hyperlink_target("".join(instruction)), start)

    def _insert(self, part: str) -> None:
        """Word shows an inserted file (HTML, RTF, another docx) as part of the document."""
        from wfind_index.extract.document import extract
        from wfind_index.extract.source import Source

        if part in self._seen:
            return
        self._seen.add(part)
        inserted = extract(Source(self._container.read(part)))
        self._prose.embed(inserted)
        self._prose.links += inserted.links
        if not inserted.readable:
            self._prose.problems.append(f"its part {part} was not read: {inserted.problem or inserted.type}")
