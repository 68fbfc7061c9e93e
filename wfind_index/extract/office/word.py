"""docx. python-docx parses the parts and resolves styles; its text API misses too much, so the XML is walked."""

import re
from typing import cast

from docx.oxml import parse_xml
from docx.oxml.styles import CT_Style, CT_Styles

from wfind_index.extract.container import Container, Element, attribute
from wfind_index.extract.office import package
from wfind_index.extract.office.markup import MarkupReader
from wfind_index.extract.prose import Prose

_HEADING_NAME = re.compile(r"heading ([1-9])|title", re.IGNORECASE)
_MAX_INHERITANCE = 10


def read_document(container: Container, main: str, prose: Prose) -> None:
    def parse(part: str) -> Element:
        return cast(Element, parse_xml(container.read(part)))

    levels: dict[str, int] = {}
    for part in package.parts(package.relations(container, main), "styles"):
        if part in container and isinstance(styles := parse(part), CT_Styles):
            for style in styles.xpath("w:style[@w:styleId]"):
                levels[style.styleId] = _heading_level(style)
    MarkupReader(container, prose, parse, levels).read_part(main)


def _heading_level(style: CT_Style | None) -> int:
    """A style's id is translated with Word, but the names of the built-in styles stay English."""
    for _ in range(_MAX_INHERITANCE):
        if style is None:
            break
        if named := _HEADING_NAME.fullmatch(style.name_val or ""):
            return int(named[1] or 1)
        outline = attribute(style.find("{*}pPr/{*}outlineLvl"), "val")
        if outline.isdecimal():
            return (int(outline) + 1) % 10  # 9 is body text
        style = style.base_style
    return 0
