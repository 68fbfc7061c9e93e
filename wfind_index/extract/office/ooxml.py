"""Word, Excel and PowerPoint in Office Open XML, with their templates and macro-enabled variants."""

from wfind_index.extract.container import Container
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.model import Extracted
from wfind_index.extract.office import package
from wfind_index.extract.source import Source, Unreadable

_XML_MAIN = ".main+xml"


def read(source: Source) -> Extracted:
    container = Container(source.data)
    main = next(iter(package.parts(package.relations(container, ""), "officeDocument")), "")
    if not main:
        raise Unreadable("not a Word, Excel or PowerPoint document: it names no main part")
    if main.endswith(".bin"):
        raise Unreadable("an Excel binary workbook (xlsb) cannot be read; save it as xlsx")
    mime_type = package.content_type(container, main).lower().removesuffix(_XML_MAIN)
    mime_type = mime_type.replace("macroenabledtemplate", "macroenabled").replace("macroenabled", "macroenabled.12")
    prose = Prose(source.structured)
    if "word" in mime_type:
        from wfind_index.extract.office.word import read_document as read_main
    elif "spreadsheetml" in mime_type or "excel" in mime_type:
        from wfind_index.extract.office.workbook import read_workbook as read_main
    elif "presentationml" in mime_type or "powerpoint" in mime_type:
        from wfind_index.extract.office.slides import read_presentation as read_main
    else:
        raise Unreadable(f"not a Word, Excel or PowerPoint document: its main part is {mime_type or 'of no type'}")
    if main not in container:
        raise Unreadable(f"damaged: its part {main} is missing")
    read_main(container, main, prose)
    return prose.finish(mime_type, package.properties(container))
