"""Rich Text Format, with its headers, footers, notes, text boxes, links and properties."""

import codecs
import re
from dataclasses import dataclass, replace

from lxml import etree

from wfind_index.extract.container import Element
from wfind_index.extract.layout.flow import CELL, LINE
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.model import Extracted
from wfind_index.extract.office.fields import hyperlink_target
from wfind_index.extract.office.formulas import tex_of_office
from wfind_index.extract.office.rtf_layout import Layout
from wfind_index.extract.office.symbols import as_drawn, sign_at
from wfind_index.extract.source import Source, Unreadable
from wfind_index.structure import nodes

MAX_GROUP_DEPTH = 10_000

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n\0]+)",
    re.DOTALL,
)
_CHARACTERS = {
    "tab": "\t", "emdash": "—", "endash": "–", "emspace": " ", "enspace": " ", "qmspace": " ", "bullet": "•",
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "zwj": "\u200d", "zwnj": "\u200c",
    "~": "\xa0", "_": "-",
}  # fmt: skip
_SCRIPTS = {"super": nodes.Superscript, "sub": nodes.Subscript, "nosupersub": None}
_BLOCK_ENDS = frozenset({"par", "sect", "page", "column", "nestrow", "\n", "\r"})
_ASIDES = frozenset(
    {"footnote", "annotation", "shptxt", "dptxbxtext"}
    | {margin + pages for margin in ("header", "footer") for pages in ("", "l", "r", "f")}
)
_PROPERTIES = {
    **{name: name for name in ("title", "subject", "author", "keywords", "company", "manager", "category")},
    "doccomm": "description",
    "operator": "lastmodifiedby",
}
# Not shown, or a second rendering for old readers. Other destinations of that kind start with \*.
_HIDDEN = frozenset(
    {"fonttbl", "colortbl", "stylesheet", "info", "pict", "objdata", "sp", "shprslt", "nonshppict", "nonesttables"}
    | {"xe", "tc", "revtbl", "listtable", "listoverridetable", "ftnsep", "ftnsepc"}
)
_OPTIONAL_WITH_TEXT = frozenset({"shpinst", "do", "ud", "fldinst", "nesttableprops", "shp", "shpgrp"})
_DOCUMENT_CODE_PAGES = {"ansi": 1252, "mac": 10000, "pc": 437, "pca": 850}
_FONT_CODE_PAGES = {
    77: 10000, 128: 932, 129: 949, 130: 1361, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258, 177: 1255,
    178: 1256, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
}  # fmt: skip
_SYMBOL_CHARSET = 2
_SYMBOL_FONT = re.compile(r"Symbol|Wingdings(?: \d)?")
_SYMBOL_FIELD = re.compile(r'\s*SYMBOL (\d{1,5}) \\f "([^"]*)"')
_MAC_CODECS = {10000: "mac-roman", 10001: "shift_jis", 10006: "mac-greek", 10007: "mac-cyrillic", 10029: "mac-latin2"}


@dataclass
class _Group:
    """What a group inherits from the one around it."""

    story: Prose | None  # where its text goes
    font: int | None = None
    fallback_length: int = 1  # characters that follow \u for readers without Unicode
    deleted: bool = False
    struck: bool = False
    depth: int = 0  # of its paragraph in a list
    math: Element | None = None  # an equation's groups mirror the elements that a docx has for it
    heading: int = 0
    in_table: bool = False
    script: type[nodes.Inline] | None = None
    in_font_table: bool = False
    instruction: Prose | None = None  # of the innermost field
    field_start: int = 0
    ansi_twin: "_Group | None" = None  # \upr: the group to go on with at \ud


def read(source: Source) -> Extracted:
    return _Reader(source.structured).read(source.data)


class _Reader:
    def __init__(self, structured: bool) -> None:
        self._body = Prose(structured)
        self._group = _Group(self._body)
        self._outer: list[_Group] = []
        self._asides: list[Prose] = []  # they interrupt a sentence, so they follow the body
        self._properties: list[tuple[str, Prose]] = []
        self._code_page = 1252
        self._font_pages: dict[int | None, int] = {}
        self._symbol_fonts: dict[int | None, str] = {}  # each with its name
        self._default_font: int | None = None
        self._bytes = bytearray()  # one character may take several escapes
        self._units: list[int] = []  # and two \u
        self._skip = 0
        self._optional = False
        self._layouts: dict[Prose, Layout] = {}

    def read(self, data: bytes) -> Extracted:
        position = max(data.find(b"{"), 0)
        while token := _TOKEN.search(data, position):
            position = token.end()
            word, number, code, symbol, brace, text = token.groups()
            if text or code or symbol in (b"\\", b"{", b"}"):
                self._add(text or symbol or bytes([int(code, 16)]))
            elif brace:
                self._brace(brace)
            elif word == b"bin":
                position += max(int(number or 0), 0)
            else:
                self._control((word or symbol).decode("latin-1"), int(number) if number else None)
        self._flush()
        if self._outer:
            self._body.problems.append("damaged: it is cut short")
        self._layout_of(self._body).end_item(0)
        for layout in self._layouts.values():
            layout.end_table()
        for aside in self._asides:
            self._body.block(aside.since(0))
            self._body.links += aside.links
        properties = [(name, value.since(0)) for name, value in self._properties]
        return self._body.finish("application/rtf", properties, _codec(self._code_page))

    def _add(self, raw: bytes) -> None:
        skipped = min(self._skip, len(raw))
        self._skip -= skipped
        if self._group.in_font_table and self._group.font in self._symbol_fonts:
            if name := _SYMBOL_FONT.search(raw.decode("latin-1")):
                self._symbol_fonts[self._group.font] = self._symbol_fonts[self._group.font] or name[0]
        elif skipped < len(raw) and self._group.story:
            if self._units:
                self._flush()
            self._bytes += raw[skipped:]

    def _flush(self) -> None:
        font = self._default_font if self._group.font is None else self._group.font
        symbols = self._symbol_fonts.get(font, "")
        if self._bytes:
            codec = "latin-1" if symbols else _codec(self._font_pages.get(font, self._code_page))
            self._write(as_drawn(self._bytes.decode(codec, "replace"), symbols))
            self._bytes.clear()
        if self._units:
            text = b"".join(unit.to_bytes(2, "big") for unit in self._units).decode("utf-16-be", "replace")
            self._write(as_drawn(text, symbols) if min(self._units) > 0xFF else text)
            self._units.clear()

    def _write(self, text: str) -> None:
        group = self._group
        if group.math is not None:
            group.math.text = (group.math.text or "") + "".join(filter(str.isprintable, text))
        elif group.story and not group.deleted:
            self._layout_of(group.story).before_text(group.in_table and group.story is self._body)
            script = [group.script] if group.script and group.story is self._body else []
            group.story.write(text, [*script, nodes.Struck] if group.struck else script)

    def _layout_of(self, story: Prose) -> Layout:
        if story not in self._layouts:
            self._layouts[story] = Layout(story)
        return self._layouts[story]

    def _brace(self, brace: bytes) -> None:
        self._flush()
        self._skip, self._optional = 0, False
        if brace == b"{":
            if len(self._outer) >= MAX_GROUP_DEPTH:
                raise Unreadable(f"past the limit of {MAX_GROUP_DEPTH:,} levels of nesting")
            self._outer.append(self._group)
            self._group = replace(self._group)
        elif self._outer:
            closed, self._group = self._group, self._outer.pop()
            if closed.story and closed.math is not None and self._group.math is None and not closed.deleted:
                self._layout_of(closed.story).before_text(closed.in_table and closed.story is self._body)
                closed.story.formula(tex_of_office(closed.math))
            if closed.story and closed.instruction and closed.instruction is not self._group.instruction:
                instruction = closed.instruction.since(0)
                if (symbol := _SYMBOL_FIELD.match(instruction)) and not closed.story.since(closed.field_start):
                    self._write(sign_at(int(symbol[1]), symbol[2]))
                closed.story.link(hyperlink_target(instruction), closed.field_start)

    def _control(self, word: str, number: int | None) -> None:
        group = self._group
        if word == "u" and number is not None:
            if self._bytes:
                self._flush()
            self._units.append(number & 0xFFFF)
            self._skip = group.fallback_length
            return
        if self._skip:
            self._skip -= 1
            return
        optional, self._optional = self._optional, word == "*"
        if self._bytes or (self._units and word != "uc"):
            self._flush()
        if word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word == "moMath" or (group.math is not None and word[0] == "m" and word[1:] and number is None):
            group.math = etree.Element("oMath") if group.math is None else etree.SubElement(group.math, word[1:])
        elif not self._destination(word, optional):
            self._setting(word, number)
            if group.story and not group.deleted:
                self._layout(word, group.story)

    def _destination(self, word: str, optional: bool) -> bool:
        group = self._group
        if word in _PROPERTIES and group.ansi_twin is None:
            group.story = Prose()
            self._properties.append((_PROPERTIES[word], group.story))
        elif word in _ASIDES and group.story:
            group.story = Prose()
            self._asides.append(group.story)
        elif word in ("listtext", "pntext") and group.story:  # an item's label, as it was last shown
            layout, group.story = self._layout_of(group.story), Prose()
            layout.label = group.story
        elif word == "field" and group.story:
            group.instruction, group.field_start = Prose(), group.story.mark()
        elif word == "fldinst":
            group.story = group.instruction
        elif word == "upr":
            group.ansi_twin, group.story = replace(group), None
        elif word == "ud" and group.ansi_twin:
            self._group = replace(group.ansi_twin)
        elif word in _HIDDEN or (optional and word not in _OPTIONAL_WITH_TEXT and word != "cs"):
            group.story = None
            group.in_font_table |= word == "fonttbl"
        else:
            return False
        return True

    def _setting(self, word: str, number: int | None) -> None:
        group = self._group
        if word == "f":
            group.font = number
        elif word == "plain":
            group.font, group.deleted, group.struck, group.script = None, False, False, None
        elif word in _SCRIPTS:
            group.script = _SCRIPTS[word] if number != 0 else None
        elif word == "intbl":
            group.in_table = True
        elif word == "pard":
            group.heading, group.depth, group.in_table = 0, 0, False
        elif word == "deleted":
            group.deleted = number != 0
        elif word in ("strike", "striked"):
            group.struck = number != 0
        elif word in _DOCUMENT_CODE_PAGES:
            self._code_page = _DOCUMENT_CODE_PAGES[word]
        elif number is None:
            return
        elif word == "uc":
            group.fallback_length = max(number, 0)
        elif word == "outlinelevel":
            group.heading = (number + 1) % 10  # 9 is body text
        elif word == "ilvl":
            group.depth = min(max(number, 0), 8)
        elif word == "deff":
            self._default_font = number
        elif word == "ansicpg":
            self._code_page = number
        elif word == "fcharset" and number == _SYMBOL_CHARSET:
            self._symbol_fonts[group.font] = ""
        elif word == "fcharset" and number in _FONT_CODE_PAGES:
            self._font_pages[group.font] = _FONT_CODE_PAGES[number]
        elif word == "cpg" and group.in_font_table:
            self._font_pages[group.font] = number

    def _layout(self, word: str, story: Prose) -> None:
        if word == "line":
            story.gap(LINE)
        elif word == "chftn":
            story.note_mark("")
        elif word == "cell":
            self._layout_of(story).end_cell()
        elif word == "nestcell":
            story.gap(CELL)
        elif word == "row":
            self._layout_of(story).end_row()
        elif word in _BLOCK_ENDS:
            self._layout_of(story).end_paragraph(self._group.heading, self._group.depth)


def _codec(code_page: int) -> str:
    """Word reads a code page that it does not know as its own."""
    try:
        return codecs.lookup(_MAC_CODECS.get(code_page, f"cp{code_page}")).name
    except LookupError:
        return "cp1252"
