"""The best passages of a search, whole, as Markdown, within a budget of characters."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log
from typing import NamedTuple

from wfind_index.extract.model import Extracted
from wfind_index.search.finding import Finding
from wfind_index.search.present.copies import Group
from wfind_index.search.present.naming import heading_at
from wfind_index.search.present.snippets import landing_within
from wfind_index.search.retrieve.passages import Passages, Span
from wfind_index.store.records.documents import Document
from wfind_index.store.records.structured import moved, structured
from wfind_index.store.signals import Entry
from wfind_index.structure import nodes
from wfind_index.structure.markdown import markdown
from wfind_index.structure.sections import section_at, sections
from wfind_index.text.words import words

_PAGES = 10  # for the usual budget; a larger one looks at more
_PAGE_BUDGET = 600
_FAR_WEAKER = 7.0  # points below the best; each divides a passage's odds of being the answer by e
_LENGTH_COST, _BRIEF = 0.5, 200  # points for being e times as long, above so many characters
_SHORTEST_WORTH_CUTTING = 300
_MOST_MISFITS = 3
_WHOLE_SECTION = 2500  # characters; a section up to this long is better read whole
_WHOLE_BLOCK = 3500  # and so is a passage with the rest of its code or table; a part keeps the table's header
_REPEAT = 0.7  # the share of its phrases that a near-repeat has in common with a passage already chosen
_CUT, _GAP = "…", "\n\n"


class Excerpt(NamedTuple):
    entry: Entry
    link: str
    heading: str
    text: str
    start: int
    end: int


class _Candidate(NamedTuple):
    entry: Entry
    span: Span
    link: str
    offset: int  # of its best match


def pages_for(budget: int) -> int:
    return max(_PAGES, budget // _PAGE_BUDGET)


def excerpts(finding: Finding, hits: Sequence[Group], budget: int) -> list[Excerpt]:
    """Best first. Only the first is ever cut to fit, and then between blocks where it can be."""
    chosen: list[Excerpt] = []
    pages: dict[str, _Page] = {}
    seen: list[set[tuple[str, ...]]] = []
    misfits = 0
    for candidate in _candidates(finding, hits[: pages_for(budget)]):
        document = finding.catalog.document(candidate.entry)
        page = pages.setdefault(document.url, _Page(document))
        phrases = _phrases(document.text[candidate.span.start : candidate.span.end])
        if page.has_shown(candidate.offset) or any(len(phrases & other) >= _REPEAT * len(phrases) for other in seen):
            continue
        text = page.whole(candidate.span, budget, with_section=not chosen)
        if not text and not chosen:
            text = page.part(candidate.span, candidate.offset, budget)
        if text:
            # A passage runs on after the description of its term, where that term would be the wrong name for it.
            heading = heading_at(document, max([candidate.offset, *(label.start for label in candidate.span.under)]))
            excerpt = Excerpt(candidate.entry, candidate.link, heading, text, *page.shown[-1])
            budget -= _add(chosen, excerpt, budget)
            seen.append(phrases)
        elif (misfits := misfits + 1) > _MOST_MISFITS or budget < _SHORTEST_WORTH_CUTTING:
            break
    return chosen


def _add(chosen: list[Excerpt], new: Excerpt, budget: int) -> int:
    """Neighbours under one heading become one passage. Says how much of the budget it took."""
    for place, old in enumerate(chosen if len(new.text) + len(_GAP) <= budget else ()):
        first, second = sorted((old, new), key=lambda one: one.start)
        if (old.entry, old.heading) == (new.entry, new.heading) and second.start - first.end <= len(_GAP):
            chosen[place] = first._replace(text=first.text + _GAP + second.text, end=second.end)
            return len(new.text) + len(_GAP)
    chosen.append(new)
    return len(new.text)


def _candidates(finding: Finding, hits: Sequence[Group]) -> Iterator[_Candidate]:
    ranked = [
        (score, group.entry, number, span)
        for group in hits
        for number, (score, span) in enumerate(_passages(finding, group))
    ]
    if not ranked:
        return
    first = max(ranked, key=lambda one: one[0])
    # After the best, a short passage goes before a slightly likelier one that would leave room for little else.
    ranked.sort(key=lambda one: (one is not first, _LENGTH_COST * log(max(one[3].end - one[3].start, _BRIEF)) - one[0]))
    for score, entry, number, span in ranked:
        if score >= first[0] - _FAR_WEAKER:
            document = finding.catalog.document(entry)
            landing = landing_within(document, span, finding.marks_between) if number else finding.landing(entry)
            yield _Candidate(entry, span, landing.link, landing.offset)


def _passages(finding: Finding, hit: Group) -> list[tuple[float, Span]]:
    """The one that the hit lands on comes first, with the hit's score."""
    if not (scored := finding.ranking.passages(hit.entry)):
        return []
    first = scored[0].span
    if not finding.request.question or finding.request.definitions:
        document = finding.catalog.document(hit.entry)
        passages = Passages(document.text, document.details, document.record.title)
        first = passages[passages.at(finding.landing(hit.entry).offset)]
    shift = hit.score - scored[0].score
    return [(hit.score, first), *((one.score + shift, one.span) for one in scored if one.span != first)]


def _phrases(text: str) -> set[tuple[str, ...]]:
    found = words(text)
    return set(zip(found, found[1:], found[2:], strict=False)) or {tuple(found)}


class _Page:
    """Offsets that come in are in the stored text."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.shown: list[tuple[int, int]] = []

    @cached_property
    def _tree(self) -> Extracted:
        return structured(self._document)

    def _moved(self, offset: int) -> int:
        return moved(self._document, self._tree, offset)

    def has_shown(self, offset: int) -> bool:
        return bool(self.shown) and self._overlaps(self._moved(offset), self._moved(offset) + 1)

    def _overlaps(self, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in self.shown)

    def whole(self, span: Span, budget: int, with_section: bool) -> str:
        """The most that fits of: its section, or itself with the rest of any code or table that it has part of."""
        start, end = self._moved(span.start), self._moved(span.end)
        widened = _unit_at(self._tree.blocks, start)[0], max(_unit_at(self._tree.blocks, end - 1)[1], end)
        widened = widened if widened[1] - widened[0] <= _WHOLE_BLOCK else (start, end)
        choices = [widened]
        own = self._own_text(end - 1 - len(_GAP)) if with_section else None
        if own and own[1] - own[0] <= min(_WHOLE_SECTION, budget // 2):
            choices.insert(0, (min(own[0], widened[0]), max(own[1], widened[1])))
        for first, last in choices:
            if not self._overlaps(first, last) and last - first <= 2 * budget:
                text = markdown(self._tree, self._document.url, first, last, links=False)
                if 0 < len(text) <= budget:
                    self.shown.append((first, last))
                    return text
        return ""

    def _own_text(self, offset: int) -> tuple[int, int] | None:
        """Of the section there. A heading's ends at its first subsection; a term's has its parameters and members."""
        every = sections(self._tree, len(self._tree.text))
        if not (own := section_at(every, offset)):
            return None
        following = next((one.start for one in every if one.start > offset), own.end)
        return own.start, own.end if own.definition else min(own.end, following)

    def part(self, span: Span, offset: int, budget: int) -> str:
        """Around its best match: as many blocks as fit, or else lines, or else words."""
        tree, at = self._tree, self._moved(offset)
        least, most = self._moved(span.start), self._moved(span.end)

        def line_at(place: int) -> tuple[int, int]:
            return tree.text.rfind("\n", 0, place) + 1, tree.text.find("\n", place) + 1 or len(tree.text)

        for unit_at in (lambda place: _unit_at(tree.blocks, place, line_at(place)), line_at):
            start, end = unit_at(at)
            if not (text := self._fitting(start, end, budget)):
                continue
            while end < most and (longer := self._fitting(start, further := max(unit_at(end)[1], end + 1), budget)):
                text, end = longer, further
            while start > least and (
                longer := self._fitting(earlier := min(unit_at(start - 1)[0], start - 1), end, budget)
            ):
                text, start = longer, earlier
            self.shown.append((start, end))
            return text
        return self._cut_line(max(line_at(at)[0], tree.text.rfind(" ", 0, max(at - budget // 4, 0)) + 1), budget)

    def _cut_line(self, start: int, budget: int) -> str:
        length = budget - len(_CUT)
        while length > 0:
            end = max(self._tree.text.rfind(" ", start, start + length + 1), start + length // 2 + 1)
            if text := self._fitting(start, end, budget - len(_CUT) - 1):
                self.shown.append((start, end))
                return f"{text}\n{_CUT}" if text.endswith(("```", "|")) else text + _CUT
            length = length * 3 // 4
        return ""

    def _fitting(self, start: int, end: int, budget: int) -> str:
        text = markdown(self._tree, self._document.url, start, end, links=False) if end - start <= 2 * budget else ""
        return text if len(text) <= budget else ""


def _unit_at(blocks: Sequence[nodes.Node], offset: int, otherwise: tuple[int, int] | None = None) -> tuple[int, int]:
    """The code block or table that holds an offset. `otherwise` asks for a paragraph too, and stands in for none."""
    place = bisect_right(blocks, offset, key=lambda node: node.start) - 1
    if place < 0 or offset >= (node := blocks[place]).end or isinstance(node, nodes.Inline):
        return otherwise or (offset, offset)
    if isinstance(node, nodes.CodeBlock | nodes.Table) or (otherwise and isinstance(node, nodes.Paragraph)):
        return node.start, node.end
    return _unit_at(node.children, offset, otherwise)
