"""What a docx paragraph or run is, by its own properties, its style and the styles behind that."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docx.oxml.styles import CT_Style, CT_Styles

from wfind_index.extract.container import Element, attribute, local_name
from wfind_index.extract.office.roles import ListItem, is_fixed_width, role_of
from wfind_index.structure import nodes
from wfind_index.structure.notation import numeral

_HEADING_NAME = re.compile(r"heading ([1-9])|title", re.IGNORECASE)
_MAX_INHERITANCE = 10
_OFF = ("0", "false", "off")
_SWITCHES = {"b": nodes.Strong, "i": nodes.Emphasis, "strike": nodes.Struck, "dstrike": nodes.Struck}
_NUMERALS = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_SCRIPTS = {"superscript": nodes.Superscript, "subscript": nodes.Subscript}

Looks = dict[str, type[nodes.Inline] | None]  # by property; None where it is turned off


class ParagraphKind(NamedTuple):
    heading: int = 0
    role: type[nodes.Node] | None = None
    item: ListItem | None = None


class _Style(NamedTuple):
    heading: int = 0
    role: type[nodes.Node] | None = None
    numbering: Element | None = None


class WordStyles:
    def __init__(self, styles: Element | None, numbering: Element | None) -> None:
        self._paragraphs: dict[str, _Style] = {}
        self._runs: dict[str, Looks] = {}
        self._lists = _Lists(numbering)
        self.language = ""
        if isinstance(styles, CT_Styles):
            self.language = attribute(styles.find("{*}docDefaults//{*}lang"), "val")
            for style in styles.xpath("w:style[@w:styleId]"):
                if attribute(style, "type") == "character":
                    self._runs[style.styleId] = _character_style(style)
                else:
                    self._paragraphs[style.styleId] = _paragraph_style(style)

    def paragraph(self, paragraph: Element) -> ParagraphKind:
        """To be asked once for each paragraph, in order, since it counts the items of lists."""
        own = {local_name(entry): entry for entry in paragraph.iterfind("{*}pPr/*")}
        style = self._paragraphs.get(attribute(own.get("pStyle"), "val"), _Style())
        heading = _outline_level(own["outlineLvl"]) if "outlineLvl" in own else style.heading
        item = self._lists.count(own.get("numPr"), style.numbering)
        if heading or item:
            return ParagraphKind(heading, None, item)
        return ParagraphKind(0, style.role or (nodes.CodeBlock if _is_typewritten(paragraph) else None))

    def run(self, properties: Element) -> list[type[nodes.Inline]]:
        looks = self._runs.get(attribute(properties.find("{*}rStyle"), "val"), {}) | _looks(properties)
        return [look for look in looks.values() if look]


def _lineage(style: CT_Style | None) -> Iterator[CT_Style]:
    for _ in range(_MAX_INHERITANCE):
        if style is None:
            return
        yield style
        style = style.base_style


def _outline_level(entry: Element) -> int:
    level = attribute(entry, "val")
    return (int(level) + 1) % 10 if level.isdecimal() else 0  # 9 is body text


def _paragraph_style(style: CT_Style) -> _Style:
    """A style's id is translated with Word, but the names of the built-in styles stay English."""
    heading = role = numbering = None
    for ancestor in reversed(list(_lineage(style))):
        if named := _HEADING_NAME.fullmatch(ancestor.name_val or ""):
            heading = int(named[1] or 1)
        elif (outline := ancestor.find("{*}pPr/{*}outlineLvl")) is not None:
            heading = _outline_level(outline)
        typewritten = is_fixed_width(attribute(ancestor.find("{*}rPr/{*}rFonts"), "ascii"))
        role = role_of(ancestor.name_val or "") or (nodes.CodeBlock if typewritten else role)
        if (listed := ancestor.find("{*}pPr/{*}numPr")) is not None:
            numbering = listed
    return _Style(heading or 0, role, numbering)


def _character_style(style: CT_Style) -> Looks:
    looks: Looks = {}
    for ancestor in reversed(list(_lineage(style))):
        for properties in ancestor.iterfind("{*}rPr"):
            looks |= _looks(properties)
        if role_of(ancestor.name_val or "") is nodes.CodeBlock:
            looks["rFonts"] = nodes.Code
    return looks


def _looks(properties: Element) -> Looks:
    looks: Looks = {}
    for entry in properties:
        name = local_name(entry)
        if name in _SWITCHES:
            looks[name] = None if attribute(entry, "val") in _OFF else _SWITCHES[name]
        elif name == "vertAlign":
            looks[name] = _SCRIPTS.get(attribute(entry, "val"))
        elif name == "rFonts" and is_fixed_width(attribute(entry, "ascii")):
            looks[name] = nodes.Code
    return looks


def _is_typewritten(paragraph: Element) -> bool:
    """Code is often pasted in with no style, only a font. An empty line has the font on its paragraph mark."""
    runs = [run for run in paragraph.iterfind("{*}r") if run.find("{*}t") is not None] or paragraph.findall("{*}pPr")
    return bool(runs) and all(is_fixed_width(attribute(run.find("{*}rPr/{*}rFonts"), "ascii")) for run in runs)


class _Lists:
    """Instances of one abstract list share its counters, unless they start a level anew."""

    def __init__(self, numbering: Element | None) -> None:
        self._abstracts = {attribute(each, "abstractNumId"): each for each in _all(numbering, "abstractNum")}
        self._instances = {attribute(each, "numId"): each for each in _all(numbering, "num")}
        self._counters: dict[str, dict[int, int]] = {}
        self._used: set[tuple[str, int]] = set()

    def count(self, *given: Element | None) -> ListItem | None:
        def value(name: str) -> str:
            return next((found for each in given if each is not None and (found := _value(each, name))), "")

        instance = self._instances.get(value("numId"))
        if instance is None:
            return None
        depth = min(int(value("ilvl")), 8) if value("ilvl").isdecimal() else 0
        name = _value(instance, "abstractNumId")
        override = _level(instance, "lvlOverride", depth)
        level = self._level(instance, depth)
        counters = self._counters.setdefault(name, {})
        for deeper in [each for each in counters if each > depth]:
            del counters[deeper]
        if _value(level, "numFmt") in ("", "bullet", "none"):
            return depth, None, ""
        restart = "" if (value("numId"), depth) in self._used else _value(override, "startOverride")
        self._used.add((value("numId"), depth))
        start = restart or _value(level, "start")
        first = int(start) if start.isdecimal() else 1
        counters[depth] = first if restart or depth not in counters else counters[depth] + 1
        return depth, counters[depth], self._label(instance, level, counters)

    def _level(self, instance: Element, depth: int) -> Element | None:
        own = _level(_level(instance, "lvlOverride", depth), "lvl", depth)
        return _level(self._abstracts.get(_value(instance, "abstractNumId")), "lvl", depth) if own is None else own

    def _label(self, instance: Element, level: Element | None, counters: dict[int, int]) -> str:
        """In a pattern such as "Article %1(%2)", each number is written in the way of its own level."""

        def number(found: re.Match[str]) -> str:
            depth = int(found[1]) - 1
            style = "" if _all(level, "isLgl") else _value(self._level(instance, depth), "numFmt")
            return numeral(counters.get(depth, 1), _NUMERALS.get(style, "1"))

        return re.sub(r"%([1-9])", number, _value(level, "lvlText")[:200])


def _all(parent: Element | None, name: str) -> list[Element]:
    return [] if parent is None else parent.findall("{*}" + name)


def _value(parent: Element | None, name: str) -> str:
    return "" if parent is None else attribute(parent.find("{*}" + name), "val")


def _level(parent: Element | None, name: str, depth: int) -> Element | None:
    return next((entry for entry in _all(parent, name) if attribute(entry, "ilvl") == str(depth)), None)
