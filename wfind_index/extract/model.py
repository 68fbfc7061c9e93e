"""What reading a document yields. Queries import this module, so it stays free of heavy imports."""

from collections.abc import Sequence
from typing import NamedTuple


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
