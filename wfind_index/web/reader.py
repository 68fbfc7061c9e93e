"""What the reader shows of a document: one part of it, with its matches and the outline of the whole."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from wfind_index import UsageError, View
from wfind_index.api.outlines import Outline, signs
from wfind_index.query.lines import merged, shown
from wfind_index.structure.nodes import Node
from wfind_index.structure.sections import Span, clipped, link_to, main_spans
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.web.display import original
from wfind_index.web.links import image_address, link_attributes
from wfind_index.web.markup import Attributes, Mark, Writer, element
from wfind_index.web.parameters import DocumentRequest, reader_fragment
from wfind_index.web.parts import parts

MOST_MARKS = 5000
_LONGEST_LABEL = 120
_REPEATS = 3  # a heading that comes as often, such as "Note", leads nowhere in particular, unless it defines
_PAGE = re.compile(r"page=(\d{1,9})")
_SOFT_HYPHEN = "\xad"  # a browser shows it only where its own line ends
_EMBEDDED_IMAGE = re.compile(r"data:image/", re.IGNORECASE)


class OutlineEntry(NamedTuple):
    address: str
    label: str
    depth: int


class Part(NamedTuple):
    address: str
    matches: int


class Turn(NamedTuple):
    link: Attributes
    label: str


class Reader:
    """What reader.html shows."""

    def __init__(self, view: View, asked: DocumentRequest) -> None:
        self._view, self._asked = view, asked
        content = view.content
        self._text = shown(content.text.replace(LINE_HYPHEN, _SOFT_HYPHEN), content.paged)
        self._spans = parts(self._text, content.blocks)
        self._main = main_spans(content, len(self._text)) or [(0, len(self._text))]
        self._outline = Outline(content)
        self._sections = self._outline.own_sections
        self._page_starts = [0, *(gap.end() for gap in re.finditer("\f", content.text))] if content.paged else []

        matches = merged(span for span in view.matches if span[0] < span[1])
        # Next skips the matches in menus and in a source's syntax, unless there are no others.
        in_content = [span for span in matches if not (self._in_menu(*span) or self._in_sign(*span))]
        self._steps, self.matches_are_in_menus = in_content or matches, bool(matches and not in_content)
        counts = Counter(self._part_at(start) for start, _ in self._steps)
        self.parts = [Part(asked.address(part=number), counts[number]) for number in range(1, len(self._spans) + 1)]
        self.part = self._chosen_part()
        self.matches = len(self._steps)

        start, end = self._spans[self.part - 1]
        if view.stretch:
            content, targets = view.stretch(start, end)
            self._view = view._replace(content=content, targets=targets)
        within = matches[bisect_right(matches, start, key=lambda match: match[1]) : bisect_left(matches, (end,))]
        self.unmarked = max(len(within) - MOST_MARKS, 0)
        self.title, self.body, self.menus = self._written(within[:MOST_MARKS])

    def _written(self, matches: list[Span]) -> tuple[Markup | None, Markup, Markup]:
        """The title if it is the first line of the text, the main content, and the menus."""
        content, title = self._view.content, self._view.hit.title
        writer = Writer(
            self._text,
            self._spans[self.part - 1],
            marks=map(self._mark, matches),
            targets=[
                (offset, Markup(element("span", attributes, label)))
                for offset, attributes, label in self._targets()
                if self._part_at(offset) == self.part
            ],
            link=self._link,
            image=self._image,
            is_menu=self._is_menu,
            direction=content.direction,
        )
        before_blocks = self._text[: content.blocks[0].start] if content.blocks else self._text
        heading = writer.inline(0, len(title)) if title and self.part == 1 and before_blocks.startswith(title) else None
        return heading, writer.body(content.blocks), Markup("".join(writer.menus))

    @property
    def has_own_title(self) -> bool:
        """Whether the text begins with a heading that says what the title does."""
        first = next((section for section in self._sections if not section.definition), None)
        words = set(re.findall(r"\w+", self._outline.heading(first).lower())) if first else set()
        shared = words.intersection(re.findall(r"\w+", self._view.hit.title.lower()))
        return self.part == 1 and bool(shared) and 2 * len(shared) >= len(words)

    def outline(self) -> list[OutlineEntry]:
        labels = [_shortened(self._outline.heading(section)) for section in self._sections]
        uses = Counter(labels)
        entries = [
            OutlineEntry(self._address_of(section.start, f"section-{section.start}"), label, section.depth)
            for section, label in zip(self._sections, labels, strict=True)
            if label and (section.definition or uses[label] < _REPEATS)
        ]
        if len(entries) > 1:
            return entries
        return [
            OutlineEntry(self._address_of(start, f"page={number}"), f"Page {number}", 0)
            for number, start in enumerate(self._page_starts, 1)
        ]

    def turn(self, step: int) -> Turn | None:
        """What is read next (1) or before (-1): another part, or else another page."""
        if 0 < (number := self.part + step) <= len(self.parts):
            return Turn({"href": self.parts[number - 1].address}, f"Part {number} of {len(self.parts)}")
        entry = self._view.contents.next if step > 0 else self._view.contents.previous
        return Turn(link_attributes(entry.target), entry.label) if entry and entry.target else None

    @property
    def original(self) -> str | None:
        """Where this part begins, which may be within a page or a section."""
        start = self._spans[self.part - 1][0]
        if self._page_starts:
            anchor = f"page={bisect_right(self._page_starts, start)}"
        else:
            anchor = next((one.anchor for one in reversed(self._sections) if one.anchor and one.start <= start), "")
        return original(link_to(self._view.hit.url, anchor if start else ""))

    def other_part(self, step: int) -> str | None:
        """Where Next (1) or Previous (-1) goes on from this part's last or first match."""
        others = (self.parts[(self.part - 1 + step * away) % len(self.parts)] for away in range(1, len(self.parts)))
        landing = "#first-match" if step > 0 else "#last-match"
        return next((part.address + landing for part in others if part.matches), None)

    def _chosen_part(self) -> int:
        asked = self._asked
        if asked.part > len(self._spans):
            raise UsageError(f"part: this document ends with part {len(self._spans)}")
        places = self._offset_of(asked.anchor), self._view.line_start, *(start for start, _ in self._steps[:1])
        return asked.part or self._part_at(next((place for place in places if place is not None), 0))

    def _part_at(self, offset: int) -> int:
        return max(bisect_right(self._spans, offset, key=lambda span: span[0]), 1)

    def _offset_of(self, fragment: str) -> int | None:
        if (page := _PAGE.fullmatch(fragment)) and 0 < int(page[1]) <= len(self._page_starts):
            return self._page_starts[int(page[1]) - 1]
        return self._outline.offset_of(fragment) if fragment else None

    def _address_of(self, offset: int | None, target: str) -> str:
        part = self.part if offset is None else self._part_at(offset)
        return f"#{target}" if part == self.part else f"{self.parts[part - 1].address}#{target}"

    def _in_sign(self, start: int, end: int) -> bool:
        return any(sign.start <= start and end <= sign.end for sign in signs(self._view.content.blocks, start, end))

    def _in_menu(self, start: int, end: int) -> bool:
        near = bisect_right(self._main, start, key=lambda span: span[1])
        return not clipped(self._main[near : near + 1], start, max(end, start + 1))

    def _is_menu(self, node: Node) -> bool:
        return node.start < len(self._text) and self._in_menu(node.start, node.end)

    def _mark(self, match: Span) -> Mark:
        at = bisect_left(self._steps, match)
        return Mark(*match, at + 1 if self._steps[at : at + 1] == [match] else None)

    def _targets(self) -> Iterator[tuple[int, Attributes, str]]:
        """Ids from the document are prefixed, so that none can take the id of one of the page's own elements."""
        for number, start in enumerate(self._page_starts, 1):
            name = f"page={number}"
            yield start, {"class": "page", "id": name, "lang": "en", **self._original(name)}, f"Page {number}"
        for section in self._sections:
            link = {} if self._page_starts else self._original(section.anchor)
            kind = "definition" if section.definition else "section"
            yield section.start, {"class": kind, "id": f"section-{section.start}", **link}, ""
        for own, named in zip(self._sections, self._outline.sections, strict=True):
            if named.anchor != own.anchor:  # links that `show -outline` prints work here too
                yield own.start, {"id": f"at-{named.anchor}"}, ""
        for name, offset in self._view.content.anchors:
            yield offset, {"id": f"at-{name}"}, ""
        if self._view.line_start is not None:
            yield self._view.line_start, {"id": "line"}, ""

    def _original(self, anchor: str) -> Attributes:
        link = original(link_to(self._view.hit.url, anchor))
        return {"data-original": link} if link and anchor else {}

    def _link(self, href: str) -> Attributes | None:
        if not (target := self._view.targets.get(href)):
            return None
        if target.url == self._view.hit.url:
            offset = self._offset_of(target.fragment) if target.fragment else 0
            return {"href": self._address_of(offset, reader_fragment(target.fragment) or "top")}
        return link_attributes(target)

    def _image(self, source: str) -> str | None:
        if _EMBEDDED_IMAGE.match(source):
            return source
        return image_address(target) if (target := self._view.targets.get(source)) else None


def _shortened(label: str) -> str:
    return label if len(label) <= _LONGEST_LABEL else label[: _LONGEST_LABEL - 1] + "…"
