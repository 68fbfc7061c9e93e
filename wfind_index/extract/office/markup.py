"""The text markup of Office Open XML. Word, drawings, charts and comments use the same few names for it."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from wfind_index.extract.container import Container, Element, attribute, check_depth, local_name
from wfind_index.extract.layout.flow import BLOCK
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.office import package, tables
from wfind_index.extract.office.drawings import Bullets, is_title, placeholder, run_styles
from wfind_index.extract.office.fields import hyperlink_target
from wfind_index.extract.office.formulas import tex_of_office
from wfind_index.extract.office.pictures import Pictures
from wfind_index.extract.office.symbols import as_drawn, sign_at
from wfind_index.structure import nodes
from wfind_index.structure.notation import tick_text

if TYPE_CHECKING:
    from wfind_index.extract.office.word_styles import WordStyles

# A Fallback repeats its Choice; del and moveFrom are tracked deletions; rPh spells out a reading; the rest is layout.
_SKIPPED = frozenset({"Fallback", "del", "moveFrom", "rPh", "pPr", "rPr", "sdtPr", "tblPr", "tcPr", "numCache"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# These sit in the middle of a sentence, even of a word, so they are read after their paragraph.
_ASIDES = frozenset({"txbxContent", "txBody", "rt"})
_ATTACHED = ("chart", "diagramData", "drawing", "header", "footer", "footnotes", "endnotes", "notesSlide", "comments")
_NOTES = ("footnote", "endnote")
_NOTE_REFERENCES = ("footnoteReference", "endnoteReference")


class MarkupReader:
    """Reads parts, each once, together with the parts attached to them."""

    def __init__(
        self,
        container: Container,
        prose: Prose,
        parse: Callable[[str], Element] | None = None,
        styles: "WordStyles | None" = None,
    ) -> None:
        self._container = container
        self._prose = prose
        self._parse = parse or container.xml
        self._word_styles = styles
        self._pictures = Pictures(container, prose.structured)
        self._seen: set[str] = set()
        self._related: package.Relations = {}
        self._asides: list[Element] | None = None  # None outside a paragraph
        self._fields: list[tuple[list[str], int]] = []  # instruction and start of each open field
        self._styles: Sequence[type[nodes.Inline]] = ()  # of the text being read
        self._font = ""  # of the open run
        self._bullets = Bullets(None)
        self._note_numbers: dict[tuple[str, str], int] = {}

    def read_part(self, part: str, arrange: Callable[[Element], None] | None = None) -> None:
        """`arrange` may first take out or reorder what the part holds."""
        if part in self._seen:
            return
        self._seen.add(part)
        if part not in self._container:
            self._prose.problems.append(f"damaged: its part {part} is missing")
            return
        self._related = package.relations(self._container, part)
        root = self._parse(part)
        if arrange:
            arrange(root)
        self._walk(root, 0)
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
            if name == "t":
                prose.write(as_drawn(element.text or "", self._font), self._styles)
                if len(element):  # in SmartArt it holds paragraphs
                    self._walk(element, depth + 1)
            elif name in _SKIPPED:
                continue
            elif name == "p":
                self._paragraph(element, depth + 1)
            elif name == "tbl":
                self._table(element, depth + 1)
            elif name == "oMath":
                prose.formula(tex_of_office(element), displayed=local_name(parent) == "oMathPara")
            elif name in _CHARACTERS:
                prose.write(_CHARACTERS[name])
            elif name in ("br", "cr"):
                prose.line_break()
            elif name in ("fldChar", "instrText"):
                self._field(name, element)
            elif name in _ASIDES and self._asides is not None:
                self._asides.append(element)
            elif name in ("v", "text") and not len(element):  # a label of a chart, a comment on a slide
                prose.block(element.text or "")
            else:
                start, outer = prose.mark(), self._styles
                self._open(name, element)
                self._walk(element, depth + 1)
                self._close(name, element, start)
                self._styles = outer

    def _open(self, name: str, element: Element) -> None:
        prose = self._prose
        if name == "r":
            if (properties := element.find("{*}rPr")) is not None:
                in_word = "/drawingml/" not in element.tag
                own = self._word_styles.run(properties) if self._word_styles and in_word else run_styles(properties)
                self._styles = [*self._styles, *own]
                self._font = _font_of(element, properties)
        elif name == "sym" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := attribute(element, "char")):
            prose.write(sign_at(int(code, 16), attribute(element, "font")), self._styles)
        elif name == "sp":
            self._bullets = Bullets(element)
        elif name == "bookmarkStart":
            prose.bookmark(attribute(element, "name"))
        elif name in _NOTE_REFERENCES and not attribute(element, "customMarkFollows"):
            key = (name.removesuffix("Reference"), attribute(element, "id"))
            prose.note_mark(str(self._note_numbers.setdefault(key, len(self._note_numbers) + 1)))
        elif name in _NOTES and (number := self._note_numbers.get((name, attribute(element, "id")))):
            prose.note_label = str(number)
        elif name == "pic":
            # Word describes a picture on the frame around it.
            frames = (frame.find("{*}docPr") for frame in element.iterancestors("{*}inline", "{*}anchor"))
            alt = attribute(next(frames, None), "descr") or attribute(element.find(".//{*}cNvPr"), "descr")
            picture = self._related.get(attribute(element.find(".//{*}blip"), "embed"))
            prose.image(alt, self._pictures.address(picture.target) if picture else "")
            if self._asides is None:
                prose.gap(BLOCK)

    def _close(self, name: str, element: Element, start: int) -> None:
        prose = self._prose
        if name == "r":
            self._font = ""
            if "/drawingml/" in element.tag and (click := element.find("{*}rPr/{*}hlinkClick")) is not None:
                prose.link(self._address(click), start)
        elif name == "comment":
            prose.gap(BLOCK)
        elif name in ("hyperlink", "hlinkClick"):
            anchor = attribute(element, "anchor")
            prose.link(self._address(element) + (anchor and "#" + anchor), start)
        elif name == "fldSimple":
            prose.link(hyperlink_target(attribute(element, "instr")), start)
        elif name == "sp":
            self._bullets = Bullets(None)
            if is_title(placeholder(element)):
                prose.heading(1, start)
        elif name == "altChunk":
            self._insert(package.target(element, self._related))

    def _address(self, element: Element) -> str:
        """A jump to another slide points to a part, which is no address."""
        relation = self._related.get(attribute(element, "id"))
        return relation.target if relation and relation.external else ""

    def _paragraph(self, paragraph: Element, depth: int) -> None:
        prose, outer = self._prose, self._asides
        asides = self._asides = []
        heading, role, item = 0, None, None
        if "/drawingml/" in paragraph.tag:
            item = self._bullets.item(paragraph)
        elif self._word_styles:
            heading, role, item = self._word_styles.paragraph(paragraph)
        start = prose.begin_paragraph(role)
        if heading and item and paragraph.find(".//{*}t") is not None:
            prose.number(item[2])
        self._walk(paragraph, depth)
        prose.heading(heading, start)
        if item and not heading:
            prose.item(start, *item)
        prose.end_paragraph(role, start)
        self._asides = None
        for aside in asides:
            self._walk(aside, depth + 1)
            prose.gap(BLOCK)
        self._asides = outer

    def _table(self, table: Element, depth: int) -> None:
        prose = self._prose
        prose.gap(BLOCK)
        start = prose.open()
        hidden = []
        for places in tables.rows_of(table):
            row = prose.open()
            for place in places:
                if place.covered:
                    hidden.append(place.content)
                else:
                    cell = prose.open()
                    if place.content is not None:
                        self._walk(place.content, depth + 2)
                    prose.cell(cell, columns=place.columns, rows=place.rows)
                prose.skip_columns(place.width - (not place.covered))
            prose.row(row)
        prose.table(start, tables.is_headed(table))
        for content in hidden:  # text that a merge has covered is still the document's
            if content is not None:
                self._walk(content, depth + 2)

    def _field(self, name: str, element: Element) -> None:
        step = attribute(element, "fldCharType")
        if step == "begin":
            self._fields.append(([], self._prose.mark()))
            if (box := element.find("{*}ffData/{*}checkBox")) is not None:
                state = [*box.iterfind("{*}checked"), *box.iterfind("{*}default")][:1]
                self._prose.write(tick_text(any(attribute(one, "val") not in ("0", "false") for one in state)))
            elif (choices := element.find("{*}ffData/{*}ddList")) is not None:
                self._prose.write(_chosen(choices))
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
        inserted = extract(Source(self._container.read(part), structured=self._prose.structured))
        self._prose.embed(inserted)
        self._prose.links += inserted.links
        if not inserted.readable:
            self._prose.problems.append(f"its part {part} was not read: {inserted.problem or inserted.type}")


def _font_of(run: Element, properties: Element) -> str:
    """A drawing names a second font, for the characters that Unicode leaves to private use."""
    for font in properties.iterchildren("{*}rFonts", "{*}latin", "{*}sym", reversed=True):
        if local_name(font) == "sym" and not re.fullmatch(r"[\s\uf000-\uf0ff]+", run.findtext("{*}t") or ""):
            continue
        if name := attribute(font, "ascii") or attribute(font, "typeface"):
            return name
    return ""


def _chosen(choices: Element) -> str:
    entries = {str(place): attribute(entry, "val") for place, entry in enumerate(choices.iterfind("{*}listEntry"))}
    return entries.get(
        attribute(choices.find("{*}result"), "val") or attribute(choices.find("{*}default"), "val") or "0", ""
    )
