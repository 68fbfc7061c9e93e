"""What reading a document yields. Queries import this module, so it stays free of heavy imports."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wfind_index.structure.nodes import Node

EXTRACTOR_VERSION = 3  # raise it when the same bytes would give another result
SCRIPT_SHELL = "a script shell: its text is made by JavaScript, which `crawl -render` runs"  # a document's problem
MARKDOWN, RST, ASCIIDOC = "text/markdown", "text/x-rst", "text/asciidoc"
MARKED_UP = (MARKDOWN, RST, ASCIIDOC)  # their text is their source, markup and all


class Link(NamedTuple):
    href: str  # as written in the document, not yet resolved
    tag: str  # "a.href", "img.src", "meta.content", ...; a hyperlink in any other format is "a.href"
    text: str = ""  # what the reader clicks; for an image, its alt text
    rel: str = ""


class Extracted(NamedTuple):
    """A document as a reader sees it.

    In `text`, "\\n" ends a line and a blank line ends a block. If `paged`, "\\f" stands between pages. A word that the
    typesetter may have broken at the end of a line holds `text.folding.LINE_HYPHEN` there. Offsets count characters.
    """

    type: str  # MIME type, from the content, after unpacking
    size: int  # bytes, after unpacking
    text: str = ""
    title: str = ""
    charset: str = ""
    paged: bool = False
    headers: Sequence[tuple[str, str]] = ()  # keys in lower case: title, author, ...
    exif: Sequence[tuple[str, str]] = ()
    base: str = ""  # <base href>, as written
    links: Sequence[Link] = ()
    anchors: Sequence[tuple[str, int]] = ()  # id or name, offset
    headings: Sequence[tuple[int, int, int]] = ()  # level, start, end
    navigation: Sequence[tuple[int, int]] = ()  # start and end of menus, banners and footers
    readable: bool = True  # False: content tests have nothing to speak of
    problem: str = ""  # what the user should know: damaged, encrypted, a scan, a script shell, past a limit
    linked: int | None = None  # characters of link text outside menus, where `links`, having no repeats, cannot tell
    # Terms that have an anchor, such as a function or an option: nesting depth from 1, start and end of the term, and
    # end of its description.
    definitions: Sequence[tuple[int, int, int, int]] = ()
    language: str = ""  # as the document declares it, such as "de" or "pt-BR"
    direction: str = ""  # "rtl" or "ltr", if the document declares it
    blocks: Sequence["Node"] = ()  # only if `Source.structured`; never stored
    ocr_pages: Sequence[int] = ()  # those, from 0, whose text is from OCR; an image is one page


class Details(NamedTuple):
    """The small fields of `Extracted`, which are stored beside the text. One that an index lacks has its default."""

    paged: bool = False
    headers: Sequence[tuple[str, str]] = ()
    exif: Sequence[tuple[str, str]] = ()
    base: str = ""
    anchors: Sequence[tuple[str, int]] = ()
    headings: Sequence[tuple[int, int, int]] = ()
    navigation: Sequence[tuple[int, int]] = ()
    linked: int | None = None
    definitions: Sequence[tuple[int, int, int, int]] = ()
    language: str = ""
    direction: str = ""
    ocr_pages: Sequence[int] = ()
