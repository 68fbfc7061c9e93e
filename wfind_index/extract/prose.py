"""Collects the text, links and headings of a word-processor document or manual page in reading order."""

from collections.abc import Iterable

from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import MAX_UNPACKED, Unreadable

SPACE, CELL, LINE, BLOCK = " ", "\t", "\n", "\n\n"
_STRENGTH = {"": 0, SPACE: 1, CELL: 2, LINE: 3, BLOCK: 4}
_AUTHOR_KEYS = ("creator", "artist")


class Prose:
    """White space is held back until more text follows, so empty paragraphs and cells leave no trace."""

    def __init__(self) -> None:
        self.links: list[Link] = []
        self.headings: list[tuple[int, int, int]] = []
        self.problems: list[str] = []
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._blanks = ""

    def write(self, text: str) -> None:
        visible = text.rstrip()
        if not visible:
            self._blanks += text
            return
        lead = self._blanks if self._blanks and self._gap == SPACE else self._gap + self._blanks
        piece = lead + visible if self._pieces else visible
        self._pieces.append(piece)
        self._length += len(piece)
        self._gap, self._blanks = "", text[len(visible) :]
        if self._length > MAX_UNPACKED:
            raise Unreadable(f"past the limit of {MAX_UNPACKED:,} characters of text")

    def gap(self, separator: str) -> None:
        """Of several separators in a row, the strongest stays."""
        if separator:
            self._blanks = ""
        if _STRENGTH[separator] > _STRENGTH[self._gap]:
            self._gap = separator

    def block(self, text: str, heading: int = 0) -> None:
        self.gap(BLOCK)
        start = self.mark()
        self.write(text)
        self.heading(heading, start)
        self.gap(BLOCK)

    def mark(self) -> int:
        """The present place, for the methods that speak of what was written since."""
        return len(self._pieces)

    def since(self, mark: int) -> str:
        return "".join(self._pieces[mark:]).lstrip()

    def end_cell(self, mark: int) -> None:
        """A tab follows the cell begun at `mark`, in place of the end of its last paragraph."""
        if mark < len(self._pieces):
            self._gap, self._blanks = CELL, ""

    def heading(self, level: int, mark: int) -> None:
        """Level 0 is no heading, and levels stop at 6 as in HTML."""
        if level > 0 and (text := self.since(mark)):
            self.headings.append((min(level, 6), self._length - len(text), self._length))

    def link(self, href: str, mark: int) -> None:
        if href:
            self.links.append(Link(href, "a.href", " ".join(self.since(mark).split())))

    def embed(self, document: Extracted) -> None:
        """Append the text and headings of a whole document."""
        self.block(document.text)
        shift = self._length - len(document.text.rstrip())
        self.headings += [(level, start + shift, end + shift) for level, start, end in document.headings]

    def finish(self, mime_type: str, properties: Iterable[tuple[str, str]] = (), charset: str = "") -> Extracted:
        headers = tidy_headers(properties)
        return Extracted(
            mime_type,
            0,
            "".join(self._pieces) + (BLOCK if self._pieces else ""),
            title_of(headers),
            charset,
            headers=headers,
            links=self.links,
            headings=self.headings,
            problem="; ".join(dict.fromkeys(self.problems)),
        )


def tidy_headers(properties: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    """Keys in lower case, values on one line, none empty or twice; a creator or artist is an author too."""
    headers = []
    for name, raw in properties:
        key, value = name.lower(), " ".join(raw.replace("\0", " ").split())
        if key and value:
            headers.append((key, value))
            if key in _AUTHOR_KEYS:
                headers.append(("author", value))
    return list(dict.fromkeys(headers))


def title_of(headers: Iterable[tuple[str, str]]) -> str:
    return next((value for key, value in headers if key == "title"), "")
