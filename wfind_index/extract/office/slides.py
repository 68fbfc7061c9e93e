"""pptx: each slide with its notes and comments, then the fixed text of the layouts and masters in use."""

from wfind_index.extract.container import Container, Element, attribute, text_of
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.office import package
from wfind_index.extract.office.drawings import is_title, placeholder
from wfind_index.extract.office.markup import MarkupReader

_MARGINS = ("ftr", "hdr", "dt", "sldNum")


def read_presentation(container: Container, main: str, prose: Prose) -> None:
    root, related = container.xml(main), package.relations(container, main)
    slides = [package.target(entry, related) for entry in root.iterfind("{*}sldIdLst/{*}sldId")]
    prose.language = attribute(root.find("{*}defaultTextStyle/{*}defPPr/{*}defRPr"), "lang")
    reader = MarkupReader(container, prose)
    for number, slide in enumerate(slides, 1):
        start = prose.open()
        reader.read_part(slide, _put_title_first)
        prose.slide(number, start)
    layouts = _all_related(container, slides, "slideLayout")
    masters = _all_related(container, layouts, "slideMaster") + package.parts(related, "notesMaster", "handoutMaster")
    shown = set(prose.since(0).splitlines())
    for template in layouts + masters:
        reader.read_part(template, lambda page: _keep_fixed_text(page, shown))


def _put_title_first(slide: Element) -> None:
    """Shapes are stored from back to front, not in reading order."""
    title = next((shape for shape in slide.iter("{*}sp") if is_title(placeholder(shape))), None)
    if title is not None and (shapes := title.getparent()) is not None:
        shapes.insert(0, title)


def _keep_fixed_text(template: Element, shown: set[str]) -> None:
    """Placeholders hold prompts such as "Click to edit", but for a header, a footer and a date that is typed in."""
    for shape in list(template.iter("{*}sp")):
        kind = placeholder(shape)
        if kind is None:
            continue
        for field in list(shape.iter("{*}fld")):
            field.clear()
        text = "".join(map(text_of, shape.iter("{*}t"))).strip()
        if kind in _MARGINS and text not in shown:
            shown.add(text)
        else:
            shape.clear()


def _all_related(container: Container, sources: list[str], kind: str) -> list[str]:
    found = (part for source in sources for part in package.parts(package.relations(container, source), kind))
    return list(dict.fromkeys(found))
