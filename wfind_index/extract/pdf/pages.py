"""What either PDF reader, or OCR, finds on a page, and how that becomes its text."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wfind_index.extract.layout.superscripts import separator
from wfind_index.extract.model import Link
from wfind_index.extract.pdf.bookmarks import Bookmark
from wfind_index.text.folding import LINE_HYPHEN

ENCRYPTED = "encrypted: it needs a password"
LONGEST_STAMP = 400  # characters that a scanner, a court or an archive may put on each page of a scan

# A font with no table of its characters yields control codes, and a form feed would count as a page.
JUNK = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\uffff]")
_WORD = re.compile(r"[\w-]+")
_WORD_AT_LINE_END = re.compile(rf"(?<![\w-])[\w-]++{LINE_HYPHEN}[\w-]+")
_BROKEN_WORD = re.compile(rf"[-\u2010\u00ad{LINE_HYPHEN}](?<=[^\W\d_].) ?\n(?:(?=[^\W\d_])|\n(?=[a-z]))")

# TeX draws an accent as a character of its own, before its letter.
_ACCENTS = dict(zip("¨´ˆ˜¯˘˙˚˝ˇ¸", "\u0308\u0301\u0302\u0303\u0304\u0306\u0307\u030a\u030b\u030c\u0327", strict=True))
_LOOSE_ACCENT = re.compile(rf"([{''.join(_ACCENTS)}])(?!(?<=´)[dlmst])([A-Za-zı])")


class PdfPage(NamedTuple):
    text: str  # a blank line ends a block
    notes: Sequence[str] = ()  # comments and filled-in fields
    links: Sequence[Link] = ()
    has_graphics: bool = False  # only asked of a page without text
    failed: bool = False
    lines: Sequence[tuple[float, str]] = ()  # the height and text of each, by which a bookmark's place is found
    pictured: float = 0  # the share of it that images cover; only asked of a page with no more text than a stamp


class PdfContent(NamedTuple):
    pages: list[PdfPage]
    information: dict[str, str]
    bookmarks: list[Bookmark]


class Glyph(NamedTuple):
    baseline: float
    height: float


def step_between(first: Glyph, second: Glyph) -> int:
    """1 where a superscript begins, -1 where one ends, and otherwise 0."""
    for step, small, large in ((1, second, first), (-1, first, second)):
        if small.height < 0.9 * large.height and 0.15 < (small.baseline - large.baseline) / large.height < 0.8:
            return step
    return 0


def set_apart(text: str, steps: Sequence[tuple[int, int]]) -> str:
    """The text with its superscripts apart from their neighbours. `steps` are offsets with their `step_between`."""
    pieces, done = [], 0
    for (at, step), (following, _) in pairwise([*steps, (len(text), 0)]):
        before, after = text[max(at - 8, 0) : at], re.split(r"[\s.,;:]", text[at : min(following, at + 20)])[0]
        if not (before[-1:] if step < 0 else after).isupper():  # as in the logo of LaTeX
            pieces += [text[done:at], separator(before, after, step < 0, step > 0)]
            done = at
    return "".join([*pieces, text[done:]])


def page_text(page: PdfPage) -> str:
    body = _BROKEN_WORD.sub(LINE_HYPHEN, _LOOSE_ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], page.text))
    blocks = (JUNK.sub(" ", block.replace("\r\n", "\n").replace("\r", "\n")).strip() for block in (body, *page.notes))
    return "".join(block + "\n\n" for block in blocks if block)


def with_own_hyphens(texts: list[str]) -> list[str]:
    """A hyphen at a line's end belongs to its word if the document spells the word so elsewhere, and never whole."""
    if not any(LINE_HYPHEN in text for text in texts):
        return texts
    words = set(_WORD.findall("\n".join(texts).lower()))

    def spelled(found: re.Match[str]) -> str:
        hyphened, whole = found[0].replace(LINE_HYPHEN, "-"), found[0].replace(LINE_HYPHEN, "")
        return hyphened if hyphened.lower() in words and whole.lower() not in words else found[0]

    return [_WORD_AT_LINE_END.sub(spelled, text) for text in texts]
