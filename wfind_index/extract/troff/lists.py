"""The lists and displays of a manual page. Its macros only say where one begins, so each ends when the next does."""

import re
from dataclasses import dataclass, field

from wfind_index.extract.layout.prose import Prose
from wfind_index.structure import nodes
from wfind_index.structure.anchors import github_anchor

_MAX_DEPTH = 30  # deeper indents count as the same one
_BULLET = re.compile(r"[•·∙○*o+–—-]|\(?(\d{1,4})[.)]")
_OPTION = re.compile(r"(?:^|[,|] *| )(--?[\w?][\w-]*)")
_NAME = re.compile(r"[$%]?\w(?:[\w.-]*\w)?")


@dataclass
class _Indent:
    entry: int | None = None  # the mark of the open item or description
    number: int | None = None
    terms: list[tuple[int, int]] = field(default_factory=list)  # that wait for the end of their description


class Lists:
    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._indents = [_Indent()]
        self._too_deep = 0
        self._tag: int | None = None
        self._display: int | None = None
        self.in_table = False  # whose cells hold text alone

    def begin_tag(self, mark: int | None = None) -> None:
        """A term or a bullet. With a `mark`, it is the paragraph that has just been written."""
        if not self.in_table and self._tag is None:
            if mark is None:
                self.end_entry(more=True)
            self._tag = self._prose.open() if mark is None else mark

    def end_tag(self) -> None:
        if self._tag is None:
            return
        prose, indent, mark, self._tag = self._prose, self._indents[-1], self._tag, None
        tag = prose.since(mark)
        if bullet := _BULLET.fullmatch(tag):
            self._record_terms()
            prose.wrap(nodes.Sign, prose.mark() - 1)
            indent.entry, indent.number = mark, int(bullet[1]) if bullet[1] else None
        elif tag:
            start = prose.length - len(tag)
            indent.terms.append((start, prose.length))
            for name in _names(tag):
                prose.anchors.add(name, start)
            prose.define(nodes.Term, mark)
            indent.entry = prose.open()

    def begin_item(self, number: int | None) -> None:
        """One whose bullet or number is not in the text."""
        self.end_entry()
        if not self.in_table:
            self._indents[-1].entry, self._indents[-1].number = self._prose.open(), number

    def end_entry(self, more: bool = False) -> None:
        """If `more` terms follow a term directly, they share the description."""
        if self.in_table:
            return
        self.end_tag()
        self.end_display()
        prose, indent = self._prose, self._indents[-1]
        mark, indent.entry = indent.entry, None
        if mark is not None and not indent.terms:
            prose.item(mark, 0, indent.number)
        elif mark is not None:
            prose.define(nodes.Description, mark)
        if not more or (indent.terms and indent.terms[-1][1] < prose.length):
            self._record_terms()

    def _record_terms(self) -> None:
        depth = sum(bool(indent.terms) for indent in self._indents)
        self._prose.definitions += [(depth, *term, self._prose.length) for term in self._indents[-1].terms]
        self._indents[-1].terms.clear()

    def has_entry(self) -> bool:
        return self._indents[-1].entry is not None

    def indent(self) -> None:
        if self.in_table or len(self._indents) >= _MAX_DEPTH:
            self._too_deep += 1
        else:
            self.end_tag()
            self.end_display()
            self._indents.append(_Indent())

    def outdent(self) -> None:
        if self._too_deep:
            self._too_deep -= 1
        elif len(self._indents) > 1 and not self.in_table:
            self.end_entry()
            self._indents.pop()

    def end_all(self) -> None:
        self._too_deep = 0
        for _ in self._indents[1:]:
            self.outdent()
        self.end_entry()

    def in_display(self) -> None:
        """What is written next keeps its lines."""
        if self._display is None and self._tag is None and not self.in_table:
            self._display = self._prose.open()

    def end_display(self) -> None:
        if self._display is not None:
            self._prose.wrap(nodes.CodeBlock, self._display)
            self._display = None


def _names(term: str) -> list[str]:
    """Each spelling of an option, the longest first, or else the word that the term begins with."""
    if term.startswith("-") and (options := _OPTION.findall(term.replace("[no-]", ""))):
        return sorted(dict.fromkeys(options), key=len, reverse=True)
    first = _NAME.match(term)
    return [first[0] if first else github_anchor(" ".join(term.split())).strip("-") or "term"]
