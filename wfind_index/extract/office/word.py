"""docx. python-docx parses the parts and resolves styles; its text API misses too much, so the XML is walked."""

from typing import cast

from docx.oxml import parse_xml

from wfind_index.extract.container import Container, Element, attribute
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.office import package
from wfind_index.extract.office.markup import MarkupReader
from wfind_index.extract.office.word_styles import WordStyles


def read_document(container: Container, main: str, prose: Prose) -> None:
    def parse(part: str) -> Element:
        root = cast(Element, parse_xml(container.read(part)))
        if part == main and _runs_right_to_left(root):
            prose.direction = "rtl"
        return root

    def related(kind: str) -> Element | None:
        return next((parse(part) for part in package.parts(relations, kind) if part in container), None)

    relations = package.relations(container, main)
    styles = WordStyles(related("styles"), related("numbering"))
    prose.language = styles.language
    MarkupReader(container, prose, parse, styles).read_part(main)


def _runs_right_to_left(document: Element) -> bool:
    """Word gives a direction to each paragraph, so it is that of most."""
    turned = [each for each in document.iter("{*}bidi") if attribute(each, "val") not in ("0", "false", "off")]
    return bool(turned) and 2 * len(turned) > sum(1 for _ in document.iter("{*}p"))
