"""A document's sections as its readers name them: each with a heading and a link of its own."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from wfind_index.errors import MissingDocumentError, UsageError, WfindError
from wfind_index.extract.model import MARKED_UP, Extracted
from wfind_index.structure.anchors import all_named
from wfind_index.structure.directives import DIRECTIVE, directed_offset
from wfind_index.structure.nodes import Node, Sign
from wfind_index.structure.sections import Section, link_to, sections
from wfind_index.text.folding import LINE_HYPHEN


class OutlineEntry(NamedTuple):
    link: str
    heading: str
    anchor: str
    depth: int  # how many sections it is in
    definition: bool  # of a function, an option or another term
    size: int  # characters of text, with its subsections


class Outline:
    def __init__(self, document: Extracted) -> None:
        self._document = document
        self.own_sections = sections(document, len(document.text))  # with only the anchors that the original has
        self.sections = all_named(self.own_sections, document.anchors, self.heading)
        self._anchors = dict(document.anchors)

    def heading(self, section: Section) -> str:
        """Without the markup that a text which is its own source has in it."""
        text, pieces, done = self._document.text, [], section.start
        if self._document.type == "text/plain":  # a definition in source code, which begins with its comment
            done = max(done, text.rfind("\n", done, section.heading_end))
        elif self._document.type in MARKED_UP:
            for sign in signs(self._document.blocks, section.start, section.heading_end):
                pieces += [text[done : sign.start], sign.shown]
                done = sign.end
        return " ".join("".join([*pieces, text[done : section.heading_end]]).replace(LINE_HYPHEN, "").split())

    def entries(self, url: str, start: int, end: int) -> list[OutlineEntry]:
        return [
            OutlineEntry(
                link_to(url, found.anchor),
                self.heading(found),
                found.anchor,
                found.depth,
                found.definition,
                found.end - found.start,
            )
            for found in self.sections
            if start <= found.start < end
        ]

    def offset_of(self, fragment: str) -> int | None:
        fragment, _, directive = fragment.partition(DIRECTIVE)
        name = unquote(fragment)
        offset = self._anchors.get(fragment, self._anchors.get(name))
        if directive and (directed := directed_offset(self._document.text, directive, offset or 0)) is not None:
            return directed
        return self._starts.get(name) if offset is None and name else offset

    @cached_property
    def _starts(self) -> dict[str, int]:
        """Of the first section that has each name."""
        return {name: found.start for found in reversed(self.sections) for name in self._names(found)}

    def _names(self, section: Section) -> tuple[str, ...]:
        heading = self.heading(section)
        return section.anchor, heading, heading.replace("[no-]", "")  # as manuals write an option and its opposite

    def missing(self, fragment: str) -> WfindError:
        from difflib import get_close_matches

        if not fragment:
            return UsageError("-section needs a place: URL#anchor, -line or -page; -outline lists the anchors")
        name, known = unquote(fragment), [found.anchor for found in self.sections]
        holding = [anchor for anchor in known if name.lower().strip("-") in anchor.lower()]
        close = sorted(holding, key=len) or get_close_matches(name, known)
        hint = f"did you mean #{close[0]}? " if close else ""
        return MissingDocumentError(f"the document has no section #{fragment}; {hint}-outline lists its sections")


def signs(siblings: Sequence[Node], start: int, end: int) -> Iterator[Sign]:
    first = bisect_right(siblings, start, key=lambda node: node.end)
    for node in siblings[first : bisect_left(siblings, end, key=lambda node: node.start)]:
        yield from [node] if isinstance(node, Sign) else signs(node.children, start, end)
