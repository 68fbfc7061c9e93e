"""The lines of a document that hold matches."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, repeat
from operator import itemgetter
from typing import TYPE_CHECKING

from wfind_index.query.cutting import NEWLINE, Batch, Cutter, Line, Lines, Span, line_end, line_start
from wfind_index.query.subject import Subject, main_lines
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.text.reading import character_spans, encoded_spans

if TYPE_CHECKING:
    from wfind_index.query.evaluate import Evaluator

__all__ = ["Line", "lines_around", "match_spans", "matching_lines", "merged", "shown"]

_BATCH = 5000  # matches


def shown(text: str, paged: bool) -> str:
    """The text as it is printed. Each character keeps its offset."""
    text = text.replace(LINE_HYPHEN, "-")
    return text.replace("\f", "\n") if paged else text


def match_spans(evaluator: "Evaluator", subject: Subject) -> list[Span]:
    """Where the matches stand among the characters of the document's text, in order and not overlapping."""
    spans = merged(evaluator.places(subject))
    return list(character_spans(_encoded(evaluator, subject), spans)) if spans else []


def merged(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    result: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        else:
            result.append((start, end))
    return result


def matching_lines(evaluator: "Evaluator", subject: Subject, context: int = 0) -> Iterator[Lines]:
    """The lines of a result, a batch at a time."""
    document = subject.document
    if document is None or not evaluator.readings(subject):
        return iter(())
    cutter = Cutter(_encoded(evaluator, subject), document.paged)
    within = main_lines(document) if evaluator.main and context else None
    return cutter.lines(_batches(cutter.data, evaluator.places(subject, accepted=True)), context, context, within)


def lines_around(text: str, paged: bool, spans: list[Span], context: int) -> list[Line]:
    """The lines that hold these spans of characters."""
    cutter = Cutter(text.encode(), paged)
    batches = cutter.lines(_batches(cutter.data, encoded_spans(text, spans)), context, context)
    return [line for lines in batches for line in lines]


def _encoded(evaluator: "Evaluator", subject: Subject) -> bytes:
    return subject.readings(evaluator.asplain)[0].encoded


def _batches(data: bytes, spans: Iterator[Span]) -> Iterator[Batch]:
    """The lines that spans in order touch."""
    batch = list(islice(spans, _BATCH))
    while batch:
        following = _fill_last_line(data, batch, spans) if len(batch) >= _BATCH else []
        starts, ends = zip(*batch, strict=True)
        if max(map(data.find, repeat(NEWLINE), starts, ends)) >= 0:
            batch = sorted(piece for span in batch for piece in _pieces(data, *span))
            starts = tuple(map(itemgetter(0), batch))
        if batch:
            # Looking back only as far as the match before gives -1 for a second match in a line.
            breaks = map(data.rfind, repeat(NEWLINE), starts, starts[1:])
            yield [line_start(data, starts[0]), *[at + 1 for at in breaks if at >= 0]], partial(_marks, batch)
        batch = following and following + list(islice(spans, _BATCH))


def _fill_last_line(data: bytes, batch: list[Span], spans: Iterator[Span]) -> list[Span]:
    """Extends a batch so that it shares no line with the next, and gives the first span of that, if there is one."""
    end = line_end(data, max(map(itemgetter(1), batch)))
    for span in spans:
        if span[0] > end:
            return [span]
        batch.append(span)
        if span[1] > end:
            end = line_end(data, span[1])
    return []


def _pieces(data: bytes, start: int, end: int) -> Iterator[Span]:
    """The part of a span in each line. A blank line within a longer match does not count."""
    if (first_break := data.find(NEWLINE, start, end)) < 0 or first_break == end - 1:
        yield start, end if first_break < 0 else first_break
        return
    line = line_start(data, start)
    while line < end:
        stop = line_end(data, line)
        if data[line:stop].decode().strip():
            yield max(start, line), min(end, stop)
        line = stop + 1


def _marks(spans: list[Span], start: int, text: str) -> list[Span]:
    """It needs no more of the document than the line, so that a helper can hand its lines over."""
    line = text.encode()
    inside = spans[bisect_left(spans, (start,)) : bisect_left(spans, (start + len(line) + 1,))]
    return list(character_spans(line, [(first - start, last - start) for first, last in merged(inside)]))
