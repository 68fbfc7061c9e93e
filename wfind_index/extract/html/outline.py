"""A page's anchors, its headings, and the terms that it defines: functions, options, members."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from wfind_index.extract.html.links import Attributes

Span = tuple[int, int]

_LEVELS = {f"h{level}": level for level in range(1, 7)}
# Of a heading or its parent: rustdoc, Doxygen, mkdocstrings, javadoc, Go and TypeDoc.
_MEMBER_CLASS = re.compile(
    r"code-header|structfield|\bvariant\b|memtitle|doc-heading|^detail$|^Documentation-|tsd-member"
)
_CALL = re.compile(r"(?:\w+:? )?[\w$.:#]*[A-Za-z_\]](?:\[[\w.]+\])?\(.*\)|--?[A-Za-z][\w-]*(?:[ ,=].*)?")
_BEFORE_CODE = re.compile(r"(?:[\w ]{1,20}: )?")  # "Class: ", "Static method: "
# Lists of a function's parameters, results and remarks, of footnotes, and of contents.
_NO_TERMS = re.compile(r"\b(?:field-list|notes|section|t?params|retval|exception|footnote|citation|toc)\b")


class _Heading(NamedTuple):
    level: int
    start: int
    end: int
    is_member: bool
    code: str  # the text of its first <code>


@dataclass
class _Term:
    start: int
    end: int = 0
    description_end: int = 0


class Outline:
    """Places are the numbers of marks until `located` is called."""

    def __init__(self) -> None:
        self.anchors: dict[str, int] = {}
        self.permalinks: set[str] = set()
        self.terms: list[_Term] = []
        self.open_label: int | None = None  # the start of the open heading or term, to which its anchors lead
        self.in_heading = False
        self._headings: list[_Heading] = []
        self._described: dict[int, list[int]] = {}  # for each <dl>, the terms that its next <dd> describes

    def start_heading(self, node: LexborNode, attributes: Attributes, start: int) -> Callable[[int], None]:
        level, parent = heading_level(node, attributes), node.parent
        classes = (attributes.get("class"), parent.attributes.get("class") if parent is not None else "")
        is_member = any(_MEMBER_CLASS.search(names) for names in classes if names)
        code = next((child.text() for child in node.iter() if child.tag == "code"), "")
        self.open_label, self.in_heading = start, True
        return partial(self._end_heading, level, start, is_member, code)

    def _end_heading(self, level: int, start: int, is_member: bool, code: str, end: int) -> None:
        self._headings.append(_Heading(level, start, end, is_member, code))
        self.open_label, self.in_heading = None, False

    def start_term(self, parent: LexborNode, start: int) -> Callable[[int], None]:
        self.open_label, term = start, _Term(start)
        waiting = self._described.setdefault(parent.mem_id, [])
        if waiting and self.terms[waiting[-1]].description_end:
            waiting.clear()
        waiting.append(len(self.terms))
        self.terms.append(term)
        return partial(self._end_term, term)

    def _end_term(self, term: _Term, end: int) -> None:
        term.end, self.open_label = end, None

    def start_description(self, node: LexborNode) -> list[int]:
        parent = node.parent if self._described else None
        return [] if parent is None else self._described.get(parent.mem_id, [])

    def end_description(self, terms: list[int], end: int) -> None:
        for number in terms:
            self.terms[number].description_end = end

    @property
    def heading_count(self) -> int:
        return len(self._headings)

    def end_section(self, number: int, end: int) -> None:
        """A heading's section ends here, as a term's description would."""
        self.terms += [_Term(heading.start, heading.end, end) for heading in self._headings[number : number + 1]]

    def end_row(self, first_term: int, end: int) -> None:
        """In a table of functions, the rest of its row describes a signature."""
        for term in self.terms[first_term:]:
            term.description_end = term.description_end or end

    def located_anchors(self, offsets: list[int]) -> list[tuple[str, int]]:
        """Of several at one place, the one that the page itself links to comes first, then the innermost."""
        found = [(name, offsets[mark]) for name, mark in reversed(self.anchors.items())]
        if self.permalinks:
            found.sort(key=lambda anchor: anchor[0] not in self.permalinks)
        return sorted(found, key=lambda anchor: anchor[1])

    def located_headings(self, span: Callable[[int, int], Span]) -> list[tuple[int, int, int]]:
        found = [(heading.level, *span(heading.start, heading.end)) for heading in self._headings]
        return [heading for heading in found if heading[1] < heading[2]]

    def located_definitions(
        self, text: str, span: Callable[[int, int], Span], anchors: list[tuple[str, int]], menus: list[Span]
    ) -> list[tuple[int, int, int, int]]:
        named = {offset: name for name, offset in reversed(anchors)}
        found = []
        for term in self.terms:
            start, end = span(term.start, term.end)
            is_label = text[end - 1 : end] == ":" or not term.description_end  # "Returns:", or an entry of a list
            if start < end and (start in named or not is_label):
                found.append((start, end, max(span(term.start, term.description_end)[1], end)))
        # A heading's description runs to the next heading of its level, or to the menu at the page's end.
        ends = [menus[-1][0] if menus and menus[-1][1] >= len(text.rstrip()) else len(text)] * 7
        for heading in reversed(self._headings):
            start, end = span(heading.start, heading.end)
            if start < end:
                if start in named and _defines(heading, text[start:end], named[start]):
                    found.append((start, end, max(ends[heading.level], end)))
                ends[heading.level :] = [start] * (7 - heading.level)
        return _with_depths(sorted(found))


def may_define(term: LexborNode, attributes: Attributes, parent: LexborNode) -> bool:
    """An entry of an index, which is a link to another page, defines nothing."""
    if "id" in attributes:
        return True
    first = term.first_child
    link = first.attributes if first is not None and first.tag == "a" else {}
    if (link.get("href") or "#")[0] != "#" and not ("id" in link or "name" in link):
        return False
    return _may_list_terms(parent.attributes.get("class"))


@lru_cache(maxsize=256)
def _may_list_terms(classes: str | None) -> bool:
    return not _NO_TERMS.search(classes or "")


def heading_level(node: LexborNode, attributes: Attributes) -> int:
    return _LEVELS.get(node.tag or "") or _LEVELS.get(f"h{attributes.get('aria-level')}", 3)


def _defines(heading: _Heading, text: str, anchor: str) -> bool:
    if heading.is_member or _CALL.fullmatch(text) or (anchor.startswith(text + "-") and anchor.endswith("-")):
        return True
    before, code, after = text.partition(heading.code.strip() or "\0")
    return bool(code and _BEFORE_CODE.fullmatch(before) and len(after) < len(code))


def _with_depths(terms: list[tuple[int, int, int]]) -> list[tuple[int, int, int, int]]:
    found: list[tuple[int, int, int, int]] = []
    within: list[tuple[int, int]] = []  # the ends of each outer term and of its description
    for start, end, description_end in terms:
        # Terms one under another that end together share a description.
        while within and (within[-1][1] <= start or (within[-1][1] == description_end and start - within[-1][0] <= 2)):
            within.pop()
        within.append((end, description_end))
        found.append((len(within), start, end, description_end))
    return found
