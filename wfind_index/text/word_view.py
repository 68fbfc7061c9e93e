"""A text's words in a form that byte searches can run over, and the way back from a word to its place.

For English this costs two passes of `bytes.translate` and keeps every offset, since most characters outside ASCII
are punctuation. Only the stretches that hold others are folded, and their offsets noted.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache

from wfind_index.text.folding import flatten, fold, lower
from wfind_index.text.offsets import OffsetMap
from wfind_index.text.words import shape, spaced, word_spans

Span = tuple[int, int]

_ASCII = bytes(range(128))
_SPACE_OR_LETTER = b"a" * 32 + b" " + b"a" * 223
_TO_FOLD = 0xFF  # stands for the first byte of a character that must be folded; no UTF-8 holds it
_STRETCH = rb"[^\0-/:-@[-`{-\x7f]*(?: [\x80-\xff][^\0-/:-@[-`{-\x7f]*){0,30}"  # a word, and foreign ones after it
_SLICE = 1_000_000  # bytes; a list of words takes ten times their size


class WordView:
    """`words` is the folded words of a text in UTF-8, with nothing but spaces between them."""

    def __init__(self, encoded: bytes, cased: bool) -> None:
        self._encoded, self._cased = encoded, cased
        self._starts: list[int] = []  # of each folded stretch, in `words`
        self._stretches: list[tuple[int, int, int]] = []  # its end there; its start and end in the text
        foreign = set(encoded.translate(None, _ASCII).decode(errors="surrogatepass"))
        first_bytes = frozenset(filter(None, map(_first_byte_unless_separator, foreign)))
        self.words = encoded.translate(_table(cased, first_bytes))
        if first_bytes:
            self.words = self._folded(self.words)

    def _folded(self, words: bytes) -> bytes:
        folded, done, rest_of_stretch = bytearray(), 0, re.compile(_STRETCH).match
        while (found := words.find(_TO_FOLD, done)) >= 0:
            start = max(words.rfind(b" ", done, found) + 1, done)
            stretch = rest_of_stretch(self._encoded, found)
            assert stretch is not None
            folded += memoryview(words)[done:start]
            done = stretch.end()
            self._starts.append(len(folded))
            folded += _words_of(self._encoded[start:done], self._cased)
            self._stretches.append((len(folded), start, done))
        folded += memoryview(words)[done:]
        return bytes(folded)

    def distinct_words(self) -> Iterator[set[str]]:
        """Slice by slice, so a word may come more than once."""
        start = 0
        while start < len(self.words):
            end = self.words.find(b" ", start + _SLICE)
            end = len(self.words) if end < 0 else end
            yield set(self.words[start:end].decode().split())
            start = end

    def numbers(self, starts: Iterable[int]) -> Iterator[int]:
        """The number of the word at each of these starts, which are in order."""
        shapes = self.words.translate(_SPACE_OR_LETTER)
        number = done = 0
        for start in starts:
            number += shapes.count(b"a ", done, start)
            done = start
            yield number

    def in_text(self, spans: Iterator[Span]) -> Iterator[Span]:
        """Spans of whole words, as spans of the text's bytes."""
        if not self._starts:
            return spans
        return ((self._offset(start, side=0), self._offset(end, side=1)) for start, end in spans)

    def _offset(self, offset: int, side: int) -> int:
        """`side` is 0 for the start of a word, 1 for the end."""
        number = bisect_right(self._starts, offset - side) - 1
        if number < 0:
            return offset
        end, text_start, text_end = self._stretches[number]
        if offset - side >= end:
            return offset - end + text_end
        word = self.words.count(b" ", self._starts[number], offset)
        text, offsets, spans = _mapped(self._encoded[text_start:text_end])
        return text_start + len(text[: offsets.to_text(*spans[word])[side]].encode(errors="surrogatepass"))


@lru_cache(maxsize=65536)
def _first_byte_unless_separator(character: str) -> int | None:
    return None if shape(fold(character)).isspace() else character.encode(errors="surrogatepass")[0]


@lru_cache(maxsize=256)
def _table(cased: bool, first_bytes: frozenset[int]) -> bytes:
    letters = spaced(_ASCII.decode()).encode()
    foreign = bytes(_TO_FOLD if byte in first_bytes else ord(" ") for byte in range(128, 256))
    return (letters if cased else letters.lower()) + foreign


@lru_cache(maxsize=1024)
def _words_of(stretch: bytes, cased: bool) -> bytes:
    folded = fold(stretch.decode(errors="surrogatepass"))
    return " ".join(spaced(folded if cased else lower(folded)).split()).encode()


@lru_cache(maxsize=64)
def _mapped(stretch: bytes) -> tuple[str, OffsetMap, list[Span]]:
    text = stretch.decode(errors="surrogatepass")
    return text, OffsetMap(text, flatten), word_spans(flatten(text))
