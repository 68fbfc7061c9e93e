"""The blocks of AsciiDoc. Its reference parser is written in Ruby, and Python's one only writes HTML."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from wfind_index.extract.asciidoc.inline import Inlines
from wfind_index.extract.asciidoc.tables import rows_of
from wfind_index.extract.model import ASCIIDOC, Extracted
from wfind_index.extract.source import Source
from wfind_index.extract.text import plain
from wfind_index.extract.text.lines import Line, Words, lines_of
from wfind_index.extract.text.page import SourcePage
from wfind_index.structure import nodes
from wfind_index.structure.notation import numeral

_NOTES = ("NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION")
_NOTE = re.compile(rf"({'|'.join(_NOTES)}):\s+")
_HEADING = re.compile(r"(={1,6}|#{1,6})\s+(?=\S)")
_HEADING_END = re.compile(r"(?<!\s)\s++(?:=+|\[\[([\w:.-]+)\]\])$")
_UNDERLINES = "=-~^+"  # of the older headings, by level
_DELIMITER = re.compile(r"([-.=*_+/])\1{3,}|--|[|,!]={3,}|```[\w+#-]*")
_ATTRIBUTE = re.compile(r":(!?\w[\w-]*!?):(?:\s+(.*))?")
_BLOCK_ATTRIBUTES = re.compile(r"\[(?:\[([\w:.-]+)(?:,.*)?\]|([\w#.%,\"{].*)?)\]")
_ID = re.compile(r"""^[\w.%-]*#([\w:-]+)|\bid=["']?([\w:.-]+)""")
_TITLE = re.compile(r"\.(?=[^\s.])")
_UNSHOWN = re.compile(r"//(?!/).*|ifn?def::[^\s\[]*\[:.*\]|toc::\[.*\]|'''|<<<|\+")
_MACRO = re.compile(r"(\w+)::([^\s\[][^\[]*|)\[(.*)\]")
_CONDITION = re.compile(r"(?:ifn?def|ifeval)::.*\]")
_OPTION = re.compile(r"(?<![\w\]-])--?(?:\[no-\])?[\w?][\w-]*")
_ITEM = re.compile(r"(?P<marker>\*{1,5}|-|\.{1,5}|\d{1,9}\.|[a-zA-Z]\.|<(?:\d+|\.)>)\s+(?:\[(?P<tick>[ x*])\]\s+)?")
_TERM = re.compile(r"(?!//)(?P<term>\S.{0,300}?)(?P<marker>:{2,4}|;;)(?:\s+|$)")
# By a list's style, or else by its marker.
_NUMERALS = {
    "loweralpha": "a",
    "upperalpha": "A",
    "lowerroman": "i",
    "upperroman": "I",
    "arabic": "1",
    "..": "a",
    "...": "i",
}
_FIELDS = ("author", "description", "keywords", "lang", "revnumber", "revdate")


def read(source: Source) -> Extracted:
    return plain.read_with(source, read_asciidoc)


def read_asciidoc(text: str, structured: bool) -> Extracted:
    page = SourcePage(text, structured)
    inlines = Inlines(page)
    _Blocks(page, inlines, lines_of(text)).write()
    return page.finish(ASCIIDOC, [(name, inlines.attributes.get(name, "")) for name in _FIELDS])


@dataclass
class _Preface:
    """The lines above a block that say what it is."""

    attributes: str = ""
    title: Line | None = None

    @property
    def style(self) -> str:
        return re.split(r"[,#.%]", self.attributes, maxsplit=1)[0].strip()

    @property
    def credit(self) -> str:
        """Of a quotation."""
        names = [name.strip(' "') for name in self.attributes.split(",")[1:] if self.style == "quote"]
        return "— " + ", ".join(filter(None, names)) if any(names) else ""

    @property
    def language(self) -> str:
        return [*self.attributes.split(","), ""][1].strip() if self.style in ("source", "") else ""


def _item(line: Line) -> re.Match[str] | None:
    return _ITEM.match(line.text) or _TERM.match(line.text)


def _list_of(item: re.Match[str]) -> str:
    """What the items of one list have in common."""
    return re.sub(r"\d+", "1", re.sub("[a-zA-Z]", "a", item["marker"]))


class _Blocks:
    """Goes through some lines once. `_at` is the next that has not been written."""

    def __init__(self, page: SourcePage, inlines: Inlines, lines: Sequence[Line]) -> None:
        self._page, self._inlines, self._lines = page, inlines, lines
        self._at = 0
        self._lists: list[str] = []  # those that are open

    def write(self) -> None:
        while self._at < len(self._lines):
            self._block()

    def _within(self, lines: Sequence[Line]) -> None:
        _Blocks(self._page, self._inlines, lines).write()

    def _line(self, ahead: int = 0) -> Line:
        return self._lines[self._at + ahead] if self._at + ahead < len(self._lines) else Line(0, 0, "")

    def _block(self) -> None:
        preface = self._preface()
        line = self._line()
        if not line.text or self._heading():
            return
        self._page.place_labels(line.start)
        if not line.indent and _DELIMITER.fullmatch(line.text):
            self._delimited(preface)
        elif found := _MACRO.fullmatch(line.text):
            self._macro(preface, found)
            if _CONDITION.fullmatch(line.text) and self._lists and not _item(self._line()):  # of the same item
                self._block()
        elif found := _item(line):
            self._caption(preface)
            self._list(found, preface)
        else:
            self._paragraph(preface)

    def _preface(self) -> _Preface:
        preface = _Preface()
        while self._at < len(self._lines):
            line = self._line()
            if found := _ATTRIBUTE.fullmatch(line.text):
                self._inlines.attributes[found[1]] = self._inlines.expanded(found[2] or "")
            elif found := _BLOCK_ATTRIBUTES.fullmatch(line.text):
                preface.attributes = ",".join(filter(None, [preface.attributes, found[2]]))
                named = _ID.search(found[2] or "")
                self._page.labels += filter(None, [found[1], named and (named[1] or named[2])])
            elif _TITLE.match(line.text) and not line.indent:
                preface.title = line.part(1)
            elif _CONDITION.fullmatch(line.text) and (end := self._end_of_settings()):
                self._within(self._lines[self._at + 1 : end])
                self._at = end
            elif line.text and not _UNSHOWN.fullmatch(line.text):
                break
            self._at += 1
        return preface

    def _end_of_settings(self) -> int:
        """Of the present condition, if it holds only attributes; else 0. Any other is shown, since none is decided."""
        ahead = 1
        while _ATTRIBUTE.fullmatch(self._line(ahead).text):
            ahead += 1
        return self._at + ahead if self._line(ahead).text.startswith("endif::") else 0

    def _heading(self) -> bool:
        line, below = self._line(), self._line(1).text
        if found := _HEADING.match(line.text):
            level, title = len(found[1]), line.part(found.end())
        elif len(below) > 1 and abs(len(below) - len(line.text)) < 3 and not below.strip(below[0]):
            level, title = _UNDERLINES.find(below[0]) + 1, line
        else:
            return False
        if line.indent or not level or _DELIMITER.fullmatch(line.text) or (not found and _item(line)):
            return False
        self._at += 1 if found else 2
        if end := _HEADING_END.search(title.text):
            title = title.part(0, end.start())
            self._page.labels += filter(None, [end[1]])
        with self._page.heading(level, title) as said:
            self._inlines.write([title])
        words, is_named = "".join(said), bool(self._page.labels)
        self._page.place_labels(title.start)
        if not is_named:
            self._page.anchors.add_heading(words, title.start)
            self._page.name("_" + re.sub(r"\W+", "_", words.lower()).strip("_"), title.start)  # Asciidoctor's own
        return True

    def _caption(self, preface: _Preface) -> None:
        if title := preface.title:
            with self._page.node(nodes.Paragraph(0, 0), title.start), self._page.node(nodes.Strong(0, 0), title.start):
                self._inlines.write([title])

    def _delimited(self, preface: _Preface) -> None:
        opening, first = self._line(), self._at + 1
        closing = "```" if opening.text[0] == "`" else opening.text
        ends = (at for at in range(first, len(self._lines)) if self._lines[at][::2] == (0, closing))
        end = next(ends, len(self._lines))
        self._at, lines, mark = end + 1, self._lines[first:end], opening.text[0]
        if mark in "|,!":
            self._table(preface, opening, lines)
        elif mark == "`":
            self._styled(_Preface(f"source,{opening.text[3:]}", preface.title), "source", opening, lines)
        else:
            styles = {"/": "comment", "-": "source", ".": "literal", "+": "literal", "_": "quote"}
            self._styled(preface, "open" if opening.text == "--" else styles.get(mark, "example"), opening, lines)

    def _styled(self, preface: _Preface, default: str, opening: Line, lines: Sequence[Line]) -> None:
        page, style = self._page, preface.style
        if "comment" in (style, default):
            return
        if style in ("stem", "latexmath", "asciimath"):
            page.formula(lines)
        elif style in ("source", "listing", "literal", "verse") or default in ("source", "literal"):
            self._caption(preface)
            page.code(lines, preface.language)
        elif style in _NOTES or preface.title:
            kind = "fold" if "collapsible" in preface.attributes else "note"
            with page.node(nodes.Panel(0, 0, kind=kind), (preface.title or opening).start):
                with page.node(nodes.Title(0, 0), (preface.title or opening).start):
                    page.say(style.capitalize() + ": " * bool(preface.title) if style in _NOTES else "")
                    self._inlines.write([preface.title] if preface.title else [])
                self._within(lines)
        elif default == "open" and style != "quote":
            self._within(lines)
        else:
            with page.node(nodes.Quote(0, 0), opening.start):
                self._within(lines)
                page.say(preface.credit)

    def _table(self, preface: _Preface, opening: Line, lines: Sequence[Line]) -> None:
        page, start = self._page, opening.start
        self._caption(preface)
        with page.node(nodes.Table(0, 0), start):
            for row in rows_of(lines, preface.attributes, opening.text[0] == "," or "format=csv" in preface.attributes):
                start = next((content[0].start for _, content in row if content), start)
                with page.node(nodes.Row(0, 0), start):
                    for cell, content in row:
                        with page.node(cell, start):
                            if len(content) == 1:  # "-" or "1." alone is a value
                                self._inlines.write(content)
                            else:
                                self._within(content)

    def _macro(self, preface: _Preface, found: re.Match[str]) -> None:
        """An image is shown; any other, such as include::, is only named."""
        line = self._line()
        self._at += 1
        self._caption(preface)
        with self._page.node(nodes.Paragraph(0, 0), line.start):
            if found[1] == "image":
                self._inlines.image(found[2], found[3], line.start)
            else:
                self._page.styled(nodes.Code(0, 0), Words([line]))

    def _running_text(self, first: Line) -> list[Line]:
        """From the present line, of which `first` is the part that counts, to the end of its paragraph."""
        lines = [first] if first.text else []
        self._at += 1
        while (line := self._line()).text and line.text != "+" and not (self._lists and _item(line)):
            if not line.indent and (_DELIMITER.fullmatch(line.text) or _BLOCK_ATTRIBUTES.fullmatch(line.text)):
                break
            if not _UNSHOWN.fullmatch(line.text):
                lines.append(line)
            self._at += 1
        return lines

    def _paragraph(self, preface: _Preface) -> None:
        line = self._line()
        note = _NOTE.match(line.text)
        lines = self._running_text(line.part(note.end())._replace(indent=0) if note else line)
        if note or preface.style:
            self._styled(_Preface(note[1], preface.title) if note else preface, "open", line, lines)
            return
        self._caption(preface)
        if line.indent:
            self._page.code(lines)
        else:
            with self._page.node(nodes.Paragraph(0, 0), line.start):
                self._inlines.write(lines)

    def _list(self, first: re.Match[str], preface: _Preface) -> None:
        kind = _list_of(first)
        start = re.search(r"start=(\d{1,9})", preface.attributes)
        number = None if kind[0] in "*-" else int(start[1]) if start else 1
        node = nodes.Definitions(0, 0) if first.re is _TERM else nodes.ItemList(0, 0, first=number)
        style = _NUMERALS.get(preface.style) or _NUMERALS.get(kind)
        self._lists.append(kind)
        terms: list[Line] = []  # those that still have no description
        with self._page.node(node, self._line().start):
            for place in count(number or 1):
                if not (found := _item(self._line())) or _list_of(found) != kind:
                    break
                if found.re is _TERM:
                    terms.append(self._line().part(*found.span("term")))
                self._list_item(found, f"{numeral(place, style)}." if style else "")
                if terms and self._define(terms):
                    terms.clear()
        self._lists.pop()

    def _define(self, terms: list[Line]) -> bool:
        """Terms become a section, once what was just written has described them. Options are its anchors."""
        last = next(line for back in count(1) if (line := self._line(-back)).text)
        if last.start <= terms[-1].start and last.text.endswith(("::", ";;")):
            return False
        for term in terms:
            for name in _OPTION.findall(term.text) if term.text.lstrip("`*").startswith("-") else ():
                self._page.name(name.replace("[no-]", ""), term.start)
        depth = sum(kind[0] in ":;" for kind in self._lists)
        self._page.definitions.append((depth, terms[0].start, terms[-1].end, last.end))
        return True

    def _list_item(self, found: re.Match[str], label: str) -> None:
        page, line = self._page, self._line()
        node: nodes.Node = nodes.Item(0, 0, label=found["marker"] if found["marker"][0].isalpha() else label)
        if found.re is _TERM:
            node = nodes.Description(0, 0)
            with page.node(nodes.Term(0, 0), line.start):
                self._inlines.write([line.part(*found.span("term"))])
            while found.end() == len(line.text) and self._at + 2 < len(self._lines) and not self._line(1).text:
                self._at += 1  # blank lines may stand between a term and its text
        with page.node(node, line.start):
            with page.node(nodes.Paragraph(0, 0), line.start):
                if tick := found.groupdict().get("tick"):
                    place = line.start + found.start("tick")
                    page.put(nodes.Tick(0, 0, checked=tick != " "), place - 1, place + 2)
                    page.say(" ")
                self._inlines.write(self._running_text(line.part(found.end())))
            self._attached()

    def _opens_list(self) -> bool:
        line = self._line(1) if _BLOCK_ATTRIBUTES.fullmatch(self._line().text) else self._line()
        found = _item(line)
        return found is not None and _list_of(found) not in self._lists and not _HEADING.match(line.text)

    def _attached(self) -> None:
        """The blocks that a + joins to an item, and the lists within it."""
        while self._at < len(self._lines):
            line = self._line()
            if not line.text:
                self._at += 1
            elif line.text == "+" or line.text.startswith("endif::") or self._opens_list():
                self._block()
            else:
                return
