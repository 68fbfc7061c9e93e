"""The lines of one text that a grep chooses."""

from collections.abc import Callable, Iterator
from itertools import accumulate, compress
from operator import not_

from wfind_index.query.cutting import NEWLINE, Span, joined_lines, line_end
from wfind_index.query.grep.pattern import LinePattern
from wfind_index.query.grep.request import Request
from wfind_index.query.grep.sieve import sieve_for
from wfind_index.query.subject import main_lines
from wfind_index.query.time_limit import Poll
from wfind_index.store.content.texts import Content
from wfind_index.text.folding import LINE_HYPHEN

BLOCK = 1 << 18  # bytes, and then on to the end of the line
_FIRST_BLOCK = 1 << 10  # if lines are costly to test and only a few are wanted


class Chooser:
    def __init__(self, request: Request) -> None:
        self.request, self.pattern = request, LinePattern(request)
        self._sieve = sieve_for(self.pattern.regex)
        is_costly = self._sieve is None or self._sieve.is_slow
        self._first_block = min(_FIRST_BLOCK, BLOCK) if is_costly and request.most else BLOCK

    def line_starts(self, content: Content) -> Iterator[list[int]]:
        """The offsets of the chosen lines in the text's bytes, in batches of which none is empty."""
        data, left, poll = content.encoded, self.request.most, content.poll
        if b"\f" in data and content.paged:
            data = data.replace(b"\f", NEWLINE)
        last = len(data) - 1 if data.endswith(NEWLINE) or not data else len(data)
        spans: list[Span] = main_lines(content) if self.request.main else [(0, last)]
        size = self._first_block
        for start, stop in spans:
            stop = min(stop, last)
            while start <= stop and left != 0:
                end = stop if stop - start <= size else min(line_end(data, start + size), stop)
                if starts := self._in_block(data[start:end], poll)[:left]:
                    left = None if left is None else left - len(starts)
                    yield [start + offset for offset in starts] if start else starts
                start, size = end + 1, min(2 * size, BLOCK)
                if poll:
                    poll()

    def _in_block(self, block: bytes, poll: Poll) -> list[int]:
        if self._sieve is None:
            verdicts = self._verdicts(block, poll)
            if self.request.invert:
                return list(compress(_all_starts(block), map(not_, verdicts)))
            return list(compress(_all_starts(block), verdicts)) if any(verdicts) else []
        if starts := self._sieve.line_starts(block):
            starts = list(compress(starts, self._verdicts(joined_lines(block, starts), poll)))
        return sorted(set(_all_starts(block)).difference(starts)) if self.request.invert else starts

    def _verdicts(self, lines: bytes, poll: Poll) -> list[object]:
        return self.pattern.verdicts(lines.decode().replace(LINE_HYPHEN, "-"), poll)


def line_chooser(request: Request) -> Callable[[Content], Iterator[list[int]]]:
    """The task of a grep's helpers."""
    return Chooser(request).line_starts


def _all_starts(block: bytes) -> list[int]:
    return list(accumulate([len(line) + 1 for line in block.split(NEWLINE)[:-1]], initial=0))
