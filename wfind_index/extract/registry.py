"""The formats: one entry each. A format's module is imported only when a document needs it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from wfind_index.extract import sniff

ENTRY_POINT_GROUP = "wfind_index.formats"


class Format(NamedTuple):
    name: str
    sniff: Callable[[bytes], str]  # the MIME type of a document or of its first bytes; "" for another format
    module: str  # has read(Source) -> Extracted, a plug-in's may have MODULES, its optional imports
    via: str = ""  # what does the reading, for `wfind -status`
    textual: bool = False  # its bytes are text, which -asplain can search


_HERE = "wfind_index.extract."

# The first format that knows a document reads it.
BINARY_FORMATS = (
    Format("PDF", sniff.pdf, _HERE + "pdf.reader", "pypdfium2, pdfminer.six"),
    Format("Word, Excel, PowerPoint (docx, xlsx, pptx)", sniff.ooxml, _HERE + "office.ooxml", "python-docx, lxml"),
    Format("OpenDocument", sniff.opendocument, _HERE + "office.opendocument", "lxml"),
    Format("EPUB", sniff.epub, _HERE + "epub", "lxml"),
    Format("Word, Excel, PowerPoint (doc, xls, ppt)", sniff.ole, _HERE + "office.ole", "olefile, office-oxide"),
    Format("EXIF in images", sniff.image, _HERE + "media.image", "exifread"),
    Format("Tags in audio", sniff.audio, _HERE + "media.audio", "tinytag"),
)
TEXT_FORMATS = (
    Format("Mail (eml, mbox)", sniff.mail, _HERE + "mail", textual=True),
    Format("HTML, XHTML", sniff.html, _HERE + "html.reader", "selectolax", textual=True),
    Format("XML, SVG", sniff.xml, _HERE + "xml", "lxml", textual=True),
    Format("RTF", sniff.rtf, _HERE + "office.rtf", textual=True),
    Format("PostScript", sniff.postscript, _HERE + "pdf.postscript", textual=True),
    Format("troff (man, mdoc)", sniff.troff, _HERE + "troff.reader", textual=True),
    Format("Jupyter notebooks", sniff.notebook, _HERE + "notebook", textual=True),
    Format("OpenAPI, Swagger", sniff.openapi, _HERE + "openapi.reader", textual=True),
    Format("Text, Markdown, source", sniff.text, _HERE + "plain", "w3lib", textual=True),
)


@cache
def plugins() -> tuple[tuple[Format, ...], tuple[tuple[str, str], ...]]:
    """The formats that other packages add, and the name and fault of each entry point that did not load."""
    from importlib.metadata import entry_points

    loaded, broken = [], []
    for entry in entry_points(group=ENTRY_POINT_GROUP):
        try:
            added = entry.load()
        except Exception as error:  # another package's fault must not stop ours
            broken.append((entry.name, f"{entry.value} does not load: {error}"))
            continue
        if isinstance(added, Format):
            loaded.append(added)
        else:
            broken.append((entry.name, f"{entry.value} is not a Format"))
    return tuple(loaded), tuple(broken)


def identify(data: bytes) -> tuple[str, Format | None]:
    """The MIME type of unpacked data, and the format that reads it, if any does."""
    for candidate in (*plugins()[0], *BINARY_FORMATS):
        if found := candidate.sniff(data):
            return found, candidate
    if found := sniff.opaque(data):
        return found, None
    for candidate in TEXT_FORMATS:
        if found := candidate.sniff(data):
            return found, candidate
    return sniff.BINARY, None
