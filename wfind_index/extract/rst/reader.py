"""The blocks of reStructuredText.

Docutils' parser gives no offsets into the text, knows none of Sphinx's directives, and is some twenty times slower.
"""

import re
from collections.abc import Sequence

from wfind_index.extract.model import RST, Extracted
from wfind_index.extract.rst import tables
from wfind_index.extract.rst.directives import FIELD, Directives
from wfind_index.extract.rst.inline import Inlines, identifier
from wfind_index.extract.source import Source
from wfind_index.extract.text import plain
from wfind_index.extract.text.lines import Line, Words, lines_of, paragraph_end, trimmed
from wfind_index.extract.text.page import SourcePage
from wfind_index.structure import nodes

_RULE = re.compile(r"([!-/:-@\[-`{-~])\1*+")
_LEAST_RULE = 4  # a shorter one underlines only a title that is no longer
_BULLET = re.compile(r"[-*+•](?:\s+|$)")
_NUMBER = re.compile(r"(\(?(?:(\d{1,9})|#|[a-zA-Z]|[ivx]+|[IVX]+)[.)])(?:\s+|$)")
_OPTION = r"(?:--?|/)\w[\w-]*(?:[ =](?:[a-zA-Z][\w-]*|<[^<>]+>))?"
_OPTIONS = re.compile(rf"({_OPTION}(?:, {_OPTION})*)\s\s+")
_DIRECTIVE = re.compile(r"\.\.\s+(\w[\w.:+-]*?) ?::(?:\s+|$)")
_LABEL = re.compile(r"\.\.\s+_`?(.+?)`?:")
_FOOTNOTE = re.compile(r"\.\.\s+\[([^\s\]]+)\](?:\s+|$)")
_EXPLICIT = re.compile(r"(?:\.\.|__)(?:\s|$)")
_LINE_BLOCK = re.compile(r"\|(?:\s|$)")


def read(source: Source) -> Extracted:
    return plain.read_with(source, read_rst)


def read_rst(text: str, structured: bool) -> Extracted:
    page = SourcePage(text, structured)
    parser = _Blocks(page, text)
    parser.write(lines_of(text))
    return page.finish(RST, parser.fields)


def _indented_end(lines: Sequence[Line], at: int) -> int:
    """The end of what is indented under a line."""
    indent, end = lines[at].indent, at + 1
    while end < len(lines) and (lines[end].indent > indent or not lines[end].text):
        end += 1
    return end


def _hanging(lines: Sequence[Line], at: int, marker: int, end: int) -> list[Line]:
    """What follows a marker, with its first line at the margin of the others."""
    first, rest = lines[at].part(marker), lines[at + 1 : end]
    margin = min((line.indent for line in rest if line.text), default=first.indent)
    return [first._replace(indent=min(margin, first.indent)), *rest]


def _underlines(rule: Line, title: Line) -> bool:
    return bool(title.text and _RULE.fullmatch(rule.text)) and len(rule.text) >= min(len(title.text), _LEAST_RULE)


class _Blocks:
    """Each method that takes `lines` and `at` writes the block which begins there and gives its end, or else 0."""

    def __init__(self, page: SourcePage, text: str) -> None:
        self.fields: list[tuple[str, str]] = []  # those with which the document begins
        self._page = page
        self._inlines = Inlines(page, text)
        self._directives = Directives(page, self._inlines, self.write)
        self._levels: list[tuple[str, bool]] = []  # each way of adorning a title, as it first came
        self._begun = False

    def write(self, lines: Sequence[Line]) -> None:
        margin, at = min((line.indent for line in lines if line.text), default=0), 0
        while at < len(lines):
            if not lines[at].text:
                at += 1
            elif lines[at].indent > margin:
                at = self._quotation(lines, at, margin)
            elif _EXPLICIT.match(lines[at].text):
                at = self._explicit(lines, at)
            else:
                at = self._title(lines, at) or self._body(lines, at)

    def _body(self, lines: Sequence[Line], at: int) -> int:
        self._page.place_labels(lines[at].start)
        end = self._list(lines, at) or self._fields(lines, at)
        self._begun = True
        return end or self._preformatted(lines, at) or self._term(lines, at) or self._paragraph(lines, at)

    def _quotation(self, lines: Sequence[Line], at: int, margin: int) -> int:
        end = next((n for n in range(at, len(lines)) if lines[n].text and lines[n].indent <= margin), len(lines))
        with self._page.node(nodes.Quote(0, 0), lines[at].start):
            self.write(lines[at:end])
        return end

    def _title(self, lines: Sequence[Line], at: int) -> int:
        first, second, third = [*lines[at : at + 3], Line(0, 0, ""), Line(0, 0, "")][:3]
        if overlined := first.text == third.text and _underlines(first, second):
            title, rule = second, third
        elif first.indent == second.indent and _underlines(second, first) and second.text != "::":
            title, rule = first, second
        else:  # a rule alone is a transition
            return at + 1 if len(first.text) >= _LEAST_RULE and not second.text and _RULE.fullmatch(first.text) else 0
        if (style := (rule.text[0], overlined)) not in self._levels:
            self._levels.append(style)
        with self._page.heading(self._levels.index(style) + 1, title) as words:
            self._inlines.write([title])
        self._page.anchors.add(identifier("".join(words)) or "section", title.start)
        self._page.place_labels(title.start)
        return at + 2 + overlined

    def _explicit(self, lines: Sequence[Line], at: int) -> int:
        """A directive, a label or a footnote. Comments and the definitions of links and substitutions are not shown."""
        line, end = lines[at], _indented_end(lines, at)
        if line.text == ".." and not (at + 1 < len(lines) and lines[at + 1].text):
            return at + 1
        if found := _DIRECTIVE.match(line.text):
            self._directives.write(found[1].lower(), line.start, _hanging(lines, at, found.end(), end))
        elif found := _FOOTNOTE.match(line.text):
            with self._page.node(nodes.Quote(0, 0), line.start):
                self._page.show(Words([line.part(*found.span(1))]))
                self.write(_hanging(lines, at, found.end(), end))
        elif (found := _LABEL.fullmatch(line.text)) and not trimmed(lines[at + 1 : end]):
            self._page.labels.append(identifier(found[1]))
        return end

    def _list(self, lines: Sequence[Line], at: int) -> int:
        marker = _BULLET if _BULLET.match(lines[at].text) else _NUMBER
        if not _is_item(lines, at, marker):
            return 0
        indent = lines[at].indent
        with self._page.node(nodes.ItemList(0, 0, first=1 if marker is _NUMBER else None), lines[at].start):
            while at < len(lines) and lines[at].indent == indent and (found := _is_item(lines, at, marker)):
                label = found[1] if marker is _NUMBER and "#" not in found[1] else ""
                end = _indented_end(lines, at)
                with self._page.node(nodes.Item(0, 0, label=label), lines[at].start):
                    self.write(_hanging(lines, at, found.end(), end))
                at = end
        return at

    def _fields(self, lines: Sequence[Line], at: int) -> int:
        line = lines[at]
        if not (found := FIELD.match(line.text) or _OPTIONS.match(line.text)):
            return 0
        end = _indented_end(lines, at)
        body = _hanging(lines, at, found.end(), end)
        is_docinfo = not self._begun and found.re is FIELD
        if is_docinfo:
            self.fields.append((found[1], Words(body).text))
        self._define(line.part(*found.span(1)), body)
        return end

    def _define(self, term: Line, description: Sequence[Line]) -> None:
        begun = self._begun
        with self._page.node(nodes.Definitions(0, 0), term.start):
            with self._page.node(nodes.Term(0, 0), term.start):
                self._inlines.write([term])
            with self._page.node(nodes.Description(0, 0), term.end):
                self.write(description)
        self._begun = begun

    def _preformatted(self, lines: Sequence[Line], at: int) -> int:
        text = lines[at].text
        if end := tables.table_end(lines, at):
            tables.write_drawn(self._page, lines[at:end], self.write)
        elif text.startswith(">>>"):
            self._page.code(lines[at : (end := paragraph_end(lines, at))], "pycon")
        elif _LINE_BLOCK.match(text):
            verse = lines[at : (end := paragraph_end(lines, at))]
            with self._page.node(nodes.Paragraph(0, 0), lines[at].start):
                self._inlines.write([line.part(1) if _LINE_BLOCK.match(line.text) else line for line in verse], "\n")
        return end

    def _term(self, lines: Sequence[Line], at: int) -> int:
        below = lines[at + 1] if at + 1 < len(lines) else lines[at]
        if not below.text or below.indent <= lines[at].indent or lines[at].text.endswith("::"):
            return 0
        end = _indented_end(lines, at)
        self._define(lines[at], lines[at + 1 : end])
        return end

    def _paragraph(self, lines: Sequence[Line], at: int) -> int:
        end = at + 1
        while end < len(lines) and lines[end].text and lines[end].indent == lines[at].indent:
            end += 1
        last = lines[end - 1]
        if announces_code := last.text.endswith("::"):
            last = last.part(0, -2 if last.text == "::" or last.text.endswith(" ::") else -1)
        if paragraph := trimmed([*lines[at : end - 1], last]):
            with self._page.node(nodes.Paragraph(0, 0), lines[at].start):
                self._inlines.write(paragraph)
        if not announces_code:
            return end
        code_end = _indented_end(lines, end - 1)
        self._page.code(lines[end:code_end], self._directives.language)
        return code_end


def _is_item(lines: Sequence[Line], at: int, marker: re.Pattern[str]) -> re.Match[str] | None:
    """ "A. Smith wrote" begins a paragraph if the next line goes on at the margin."""
    found = marker.match(lines[at].text)
    if found and marker is _NUMBER and at + 1 < len(lines):
        below = lines[at + 1]
        if below.text and below.indent == lines[at].indent and not marker.match(below.text):
            return None
    return found
