"""Finds what holds Markdown but is none: the components of MDX, and the notes that site generators fence or indent.

The parser gets a copy of the text in which each of their marks is a placeholder, and what they hold is not indented.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

_PLACEHOLDER = "<x>"  # a block of HTML to the parser
_MAY_HAVE_ANY = re.compile(r"^[ \t]*(?:<[A-Z]|:::|!!! |\?\?\?|=== \"|```+\{)", re.MULTILINE)
_FENCE = re.compile(r"(?:(?:[-*+]|\d+[.)]) +)?(`{3,}(?=[^`]*$)|~{3,})")
_ITEM = re.compile(r"(?:[-*+]|\d+[.)]) ")
_TAG_NAME = re.compile(r"<(/?)([A-Z][\w.]*|div|section|center)(?=[\s/>])")
_CLOSING_TAGS = re.compile(r"(?:</[\w.]+>\s*)+")
_IN_TAG = re.compile(r"""[{}>]|"[^"]{0,5000}"|(?<=[=\s(\[,:{])'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`""", re.DOTALL)
_MAX_DEPTH = 100
_LONGEST_TAG = 200_000
_MOST_UNENDED = 20  # tags, each of which is scanned for its end in vain
_MODULE_CODE = re.compile(r"(?:import|export) .*(?:\n[ \t]*(?:\S.*|(?=\n(?:[ \t]+\S|[})\]]))))*")
_SCRIPT_COMMENT = re.compile(r"\{/\*.*?(?:\*/\}|\Z)", re.DOTALL)
_NOTES = "note|tip|hint|info|important|attention|caution|warning|danger|error|seealso|admonition|dropdown|tab-item"
# Docusaurus, VitePress and MyST fence a note; MkDocs indents it.
_FENCED_NOTE = re.compile(rf"(:{{3,}}|`{{3,}}(?=\{{(?:{_NOTES})\}})) *\{{?\.?([\w-]+)\}}?(?:\[(.*)\]|[ \t]*(.*))")
_INDENTED_NOTE = re.compile(r"""(!!!|\?\?\?\+?|===\+?) +(?=[\w"])([\w-]*)[\w -]*(?:"(.*)")?""")


class Mark(NamedTuple):
    """Where a container opens, closes, or both."""

    start: int
    end: int
    name: str = ""  # of a component, or the kind of a note
    opens: bool = False
    closes: bool = False
    title: str | None = None  # of a note; None for a component, whose attributes say more


@dataclass
class _Open:
    closer: str  # the component's name, or the fence; "" if it ends with its indentation
    indent: int
    margin: int | None = None  # of its content


def _closing_tag(line: str, name: str) -> int:
    """Its place, if only other closing tags follow it; else -1."""
    place = line.rfind(f"</{name}>")
    return place if place >= 0 and _CLOSING_TAGS.fullmatch(line, place) else -1


class Unwrapped:
    def __init__(self, text: str, body: int, is_mdx: bool) -> None:
        self.marks: dict[int, list[Mark]] = {}  # by the offset that their placeholder stands for
        self._text, self._is_mdx = text, is_mdx
        self._pieces: list[str] = []
        self._starts: list[int] = []  # of each piece in the copy
        self._origins: list[tuple[int, bool]] = []  # its offset in the text, and whether it is from there
        self._length = 0
        self._open: list[_Open] = []
        self._fence = ""
        self._padding = ""  # keeps a container within the item of a list
        self._in_list = False
        self._after_blank = True
        self._unended = 0
        if is_mdx or _MAY_HAVE_ANY.search(text, body):
            at = body
            while at < len(text):
                at = self._take_line(at)
        else:
            self._add(text[body:], body, True)
        self.copy = "".join(self._pieces)

    def origin(self, place: int) -> int:
        """The offset in the text of a place in the copy."""
        number = bisect_right(self._starts, place) - 1
        start, is_copied = self._origins[number]
        return start + place - self._starts[number] if is_copied else start

    def _add(self, piece: str, origin: int, is_copied: bool = False) -> None:
        if piece:
            self._pieces.append(piece)
            self._starts.append(self._length)
            self._origins.append((origin, is_copied))
            self._length += len(piece)

    def _take_line(self, at: int) -> int:
        end = self._text.find("\n", at) + 1 or len(self._text)
        line = self._text[at:end]
        words, blanks = line.strip(), len(line) - len(line.lstrip(" \t"))
        start, indent = at + blanks, len(line[:blanks].expandtabs(4))
        if self._fence:
            self._fence = "" if words.startswith(self._fence) and not words.strip(self._fence[0]) else self._fence
        elif words:
            while self._open and not self._open[-1].closer and indent <= self._open[-1].indent:
                self._close(Mark(start, start, closes=True), len(self._open) - 1)
            if not self._open:
                self._in_list = bool(_ITEM.match(words)) or (self._in_list and indent > 0)
                self._padding = " " * indent if self._in_list else ""
            if after := self._take_mark(start, end, words, indent):
                return after
            self._fence = found[1] if (found := _FENCE.match(words)) else ""
            if self._open:
                margin = self._open[-1].margin
                self._open[-1].margin = indent if margin is None else min(margin, indent)
                end = self._before_closing_tag(start, end, words)
        self._copy(at, start, end, indent)
        self._after_blank = not words
        return end

    def _copy(self, at: int, start: int, end: int, indent: int) -> None:
        if self._open:
            self._add(self._padding + " " * (indent - (self._open[-1].margin or 0)), at)
            at = start
        self._add(self._text[at:end], at, True)

    def _before_closing_tag(self, start: int, end: int, words: str) -> int:
        name = self._open[-1].closer
        place = _closing_tag(words, name)
        return start + place if place > 0 and f"<{name}" not in words[:place] else end

    def _take_mark(self, start: int, end: int, words: str, indent: int) -> int:
        """Where the text goes on after a mark that begins the line; 0 if none does."""
        if self._is_mdx and (code := self._script(start, indent)):
            self._add("\n", start)
            return code.end()
        if indent >= 4 and not (self._open or self._in_list or self._is_mdx):
            return 0
        if words[0] == "<":
            return self._take_tag(start, indent)
        closers = [one.closer for one in self._open]
        if words[0] in ":`" and words in closers:
            self._close(Mark(start, end, closes=True), len(closers) - 1 - closers[::-1].index(words))
        elif found := _FENCED_NOTE.fullmatch(words):
            self._begin(Mark(start, end, found[2], True, title=found[3] or found[4] or ""), found[1], indent)
        elif found := _INDENTED_NOTE.fullmatch(words):
            name = {"=": "tab", "?": "details"}.get(words[0], found[2])
            self._begin(Mark(start, end, name, True, title=found[3] or found[2].capitalize()), "", indent)
        else:
            return 0
        return end

    def _script(self, start: int, indent: int) -> re.Match[str] | None:
        """The imports, exports and comments of MDX, which no reader sees."""
        begins_block = self._after_blank and not indent and not self._open
        return (begins_block and _MODULE_CODE.match(self._text, start)) or _SCRIPT_COMMENT.match(self._text, start)

    def _take_tag(self, start: int, indent: int) -> int:
        found = _TAG_NAME.match(self._text, start)
        if not found or (found[2].islower() and not self._is_mdx) or not (end := self._tag_end(found.end())):
            return 0
        name, closers = found[2], [one.closer for one in self._open]
        rest = self._text[end : self._text.find("\n", end) + 1 or len(self._text)].strip()
        stands_alone = not rest or bool(_TAG_NAME.match(rest))
        if found[1]:
            if name not in closers:
                return 0
            self._close(Mark(start, end, closes=True), len(closers) - 1 - closers[::-1].index(name))
        elif self._text[end - 2] == "/":
            if not stands_alone:
                return 0
            self._place(Mark(start, end, name, opens=True, closes=True))
        elif _closing_tag(rest, name) >= 0 or (f"</{name}>" not in rest and self._text.find(f"</{name}>", end) > 0):
            self._begin(Mark(start, end, name, opens=True), name, indent)
        else:  # a word of a sentence, or a placeholder such as <NAME>
            return 0
        return end

    def _tag_end(self, at: int) -> int:
        depth = 0
        for piece in _IN_TAG.finditer(self._text, at, at + _LONGEST_TAG * (self._unended < _MOST_UNENDED)):
            depth += {"{": 1, "}": -1}.get(piece[0], 0)
            if piece[0] == ">" and depth <= 0:
                return piece.end()
        self._unended += 1
        return 0

    def _begin(self, mark: Mark, closer: str, indent: int) -> None:
        if len(self._open) >= _MAX_DEPTH:
            raise RecursionError
        self._place(mark)
        self._open.append(_Open(closer, indent))

    def _close(self, mark: Mark, depth: int) -> None:
        """With all that was left open within it."""
        for _ in self._open[depth:]:
            self._place(mark)
        del self._open[depth:]

    def _place(self, mark: Mark) -> None:
        self.marks.setdefault(mark.start, []).append(mark)
        self._add(f"\n\n{self._padding}{_PLACEHOLDER}\n\n", mark.start)
