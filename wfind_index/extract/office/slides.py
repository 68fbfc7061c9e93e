"""pptx: each slide with its notes and comments, then the fixed text of the layouts and masters in use."""

from wfind_index.extract.container import Container
from wfind_index.extract.office import package
from wfind_index.extract.office.markup import MarkupReader
from wfind_index.extract.prose import Prose


def read_presentation(container: Container, main: str, prose: Prose) -> None:
    related = package.relations(container, main)
    slides = [package.target(entry, related) for entry in container.xml(main).iterfind("{*}sldIdLst/{*}sldId")]
    reader = MarkupReader(container, prose)
    for slide in slides:
        reader.read_part(slide)
    layouts = _all_related(container, slides, "slideLayout")
    for template in layouts + _all_related(container, layouts, "slideMaster"):
        reader.read_part(template, placeholders=False)


def _all_related(container: Container, sources: list[str], kind: str) -> list[str]:
    found = (part for source in sources for part in package.parts(package.relations(container, source), kind))
    return list(dict.fromkeys(found))
