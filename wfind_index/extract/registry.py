"""The formats: one entry each. A format's module is imported only when a document needs it."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from wfind_index.extract import sniff, suffixes
from wfind_index.extract.code.languages import BY_SUFFIX
from wfind_index.extract.model import ASCIIDOC, MARKDOWN, RST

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
    Format("Word, Excel, PowerPoint (doc, xls, ppt)", sniff.ole, _HERE + "office.ole", "olefile, office-oxide, xlrd"),
    Format("EXIF in images", sniff.image, _HERE + "media.image", "exifread"),
    Format("Tags in audio", sniff.audio, _HERE + "media.audio", "tinytag"),
)


def _text(name: str, sniffer: sniff.Sniffer, module: str, via: str = "") -> Format:
    return Format(name, sniffer, _HERE + module, via, textual=True)


HTML = _text("HTML, XHTML", sniff.html, "html.reader", "selectolax")
XML = _text("XML, SVG", sniff.xml, "xml", "lxml")
_MAIL = _text("Mail (eml, mht, mbox)", sniff.mail, "mail")
_RTF = _text("RTF", sniff.rtf, "office.rtf")
_POSTSCRIPT = _text("PostScript", sniff.postscript, "pdf.postscript")
_TROFF = _text("troff (man, mdoc)", sniff.troff, "troff.reader")
_NOTEBOOK = _text("Jupyter notebooks", sniff.notebook, "notebook")
_OPENAPI = _text("OpenAPI, Swagger", sniff.openapi, "openapi.reader")
_MARKDOWN = _text("Markdown, MDX", sniff.markdown, "markdown.reader", "pyromark")
_RST = _text("reStructuredText", sniff.never, "rst.reader")
_ASCIIDOC = _text("AsciiDoc", sniff.never, "asciidoc.reader")
_CODE = _text("Python, JavaScript, TypeScript", sniff.never, "code.reader", "tree-sitter")
_PLAIN = _text("Text, other source", sniff.text, "text.plain", "w3lib")
# In the order in which they are tried on a text with no known suffix.
TEXT_FORMATS = (
    _MAIL,
    HTML,
    XML,
    _RTF,
    _POSTSCRIPT,
    _TROFF,
    _NOTEBOOK,
    _OPENAPI,
    _MARKDOWN,
    _RST,
    _ASCIIDOC,
    _CODE,
    _PLAIN,
)
# These are what they are under any name: a server answers for README.md with a page, and manuals end in anything.
_EVIDENT = ((sniff.whole_page, HTML), *((one.sniff, one) for one in (_RTF, _POSTSCRIPT, _TROFF)))

# Suffixes, their format and their type. Without a type the format must know the content, or it is plain text.
_SUFFIXES = (
    (".html .htm .xhtml", HTML, "text/html"),
    (".xml .svg .rss .atom", XML, "application/xml"),
    (".eml .mht .mhtml", _MAIL, sniff.MAIL),
    (".mbox .mbx", _MAIL._replace(sniff=sniff.named_box), ""),
    (".mbox", _MAIL, ""),
    (".ipynb .json", _NOTEBOOK, ""),
    (".json .yaml .yml", _OPENAPI, ""),
    (".md .markdown .mdown .mkd .mdx .mdc .rmd .qmd", _MARKDOWN, MARKDOWN),
    (".rst .rest", _RST, RST),
    (".adoc .asciidoc", _ASCIIDOC, ASCIIDOC),
    (" ".join(BY_SUFFIX), _CODE, "text/plain"),
    (".txt .text", _PLAIN, "text/plain"),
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


def identify(data: bytes, url: str = "") -> tuple[str, Format | None]:
    """The MIME type of unpacked data, and the format that reads it, if any does."""
    for candidate in (*plugins()[0], *BINARY_FORMATS):
        if found := candidate.sniff(data):
            return found, candidate
    if found := sniff.opaque(data):
        return found, None
    for sniffer, candidate in _EVIDENT:
        if found := sniffer(data):
            return found, candidate
    if sniff.text(data) and (named := _by_name(data, suffixes.file_name(url))):
        return named
    for candidate in TEXT_FORMATS:
        if found := candidate.sniff(data):
            return found, candidate
    return sniff.BINARY, None


def _by_name(data: bytes, name: str) -> tuple[str, Format] | None:
    if suffixes.is_project_file(name):
        return "text/plain", _PLAIN
    suffix = suffixes.suffix_of(name)
    rows = [row for row in _SUFFIXES if suffix in row[0].split()]
    for _, candidate, mime_type in rows:
        if found := candidate.sniff(data) or mime_type:
            return found, candidate
    return ("text/plain", _PLAIN) if rows or suffixes.is_source(name) else None
