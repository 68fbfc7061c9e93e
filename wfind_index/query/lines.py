"""The lines of a document that hold matches."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple

from wfind_index.query.evaluate import Evaluator
from wfind_index.query.subject import Subject
from wfind_index.text.folding import LINE_HYPHEN


class Line(NamedTuple):
    number: int  # from 1, as `show` prints the text
    page: int | None
    text: str
    marks: list[tuple[int, int]]  # the matches in `text`; none on a line of context


def shown(text: str, paged: bool) -> str:
    """The text as it is printed. Each character keeps its offset."""
    text = text.replace(LINE_HYPHEN, "-")
    return text.replace("\f", "\n") if paged else text


def page_at(text: str, offset: int) -> int:
    return text.count("\f", 0, offset) + 1


def match_spans(evaluator: Evaluator, subject: Subject) -> list[tuple[int, int]]:
    """Where the matches stand in the document's text, in order and not overlapping."""
    return merged(
        reading.to_text(span.start, span.end)
        for reading in subject.readings(evaluator.asplain)
        for span in evaluator.matches(subject, reading)
    )


def merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    result: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


def matching_lines(evaluator: Evaluator, subject: Subject, context: int = 0) -> list[Line]:
    spans = match_spans(evaluator, subject)
    if not spans or subject.document is None:
        return []
    text = subject.readings(evaluator.asplain)[0].text
    return lines_around(text, subject.document.details.paged, spans, context)


def lines_around(text: str, paged: bool, spans: list[tuple[int, int]], context: int) -> list[Line]:
    lines = shown(text, paged).removesuffix("\n").split("\n")
    starts = list(accumulate([len(line) + 1 for line in lines[:-1]], initial=0))
    marks: dict[int, list[tuple[int, int]]] = {}
    for start, end in spans:
        first, last = (bisect_right(starts, offset) - 1 for offset in (start, max(start, end - 1)))
        for index in range(first, last + 1):
            if first == last or lines[index].strip():
                mark = max(start - starts[index], 0), min(end - starts[index], len(lines[index]))
                marks.setdefault(index, []).append(mark)
    wanted = {near for index in marks for near in range(max(index - context, 0), min(index + context + 1, len(lines)))}
    page_starts = [0, *accumulate(len(page) + 1 for page in text.split("\f"))] if paged else []
    return [
        Line(index + 1, bisect_right(page_starts, starts[index]) if paged else None, lines[index], marks.get(index, []))
        for index in sorted(wanted)
    ]
