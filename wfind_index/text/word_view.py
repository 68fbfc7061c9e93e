"""A text's words in a form that byte searches can run over, and the way back from a word to its place.

For English this costs one pass of `bytes.translate` and keeps every offset. Only the stretches that hold letters
outside ASCII are folded, and their offsets noted.
"""

import io
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from wfind_index.text.folding import flatten, fold, lower
from wfind_index.text.offsets import OffsetMap
from wfind_index.text.words import shape, spaced, word_spans

Span = tuple[int, int]

# Every character that is made of these bytes alone parts words: no-break spaces, quotes, dashes and the like.
HARMLESS_BYTES = b"\xc2\xe2\x80\x8b\x93\x94\x98\x99\x9c\x9d\xa0\xa2\xa6\xa9\xbb"
_SPACE_OR_LETTER = b"a" * 32 + b" " + b"a" * 223
_TO_FOLD = 0xFF  # stands for any other byte outside ASCII; no UTF-8 holds it
_FOREIGN_LETTER, _NO_STAND_IN = "\1", "\0"
_STRETCH = rb"[^\0-/:-@[-`{-\x7f]*(?: [\x80-\xff][^\0-/:-@[-`{-\x7f]*){0,30}"  # a word, and foreign ones after it
_SLICE = 1_000_000  # bytes; a list of words takes ten times their size


class WordView:
    """`words` is the folded words of a text in UTF-8, with nothing but spaces between them.

    Unless `foreign`, a letter that no folding could make ASCII may be a mere stand-in, which is far quicker.
    """

    def __init__(self, encoded: bytes, cased: bool, foreign: bool) -> None:
        self._encoded = encoded
        self._starts: list[int] = []  # of each folded stretch, in `words`
        self._stretches: list[tuple[int, int, int]] = []  # its end there; its start and end in the text
        self.words = encoded.translate(_table(cased))
        if _TO_FOLD in self.words:
            self.words = self._folded(self.words, cased, _stand_ins(cased, foreign))

    def _folded(self, words: bytes, cased: bool, stand_ins: dict[int, str]) -> bytes:
        folded, done, rest_of_stretch = io.BytesIO(), 0, re.compile(_STRETCH).match
        while (found := words.find(_TO_FOLD, done)) >= 0:
            while self._encoded[found] < 0xC0:  # back to the character's first byte
                found -= 1
            start = max(words.rfind(b" ", done, found) + 1, done)
            folded.write(memoryview(words)[done:start])
            rest = rest_of_stretch(self._encoded, found)
            assert rest is not None
            done = rest.end()
            stretch = self._encoded[start:done].decode(errors="surrogatepass")
            if _NO_STAND_IN not in (same_size := stretch.translate(stand_ins)):
                folded.write(same_size.encode())
                continue
            self._starts.append(folded.tell())
            folded.write(_words_of(stretch, cased))
            self._stretches.append((folded.tell(), start, done))
        folded.write(memoryview(words)[done:])
        return folded.getvalue()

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
        return self._moved(spans) if self._starts else spans

    def _moved(self, spans: Iterator[Span]) -> Iterator[Span]:
        low = high = shift = 0  # between two stretches, every offset moves alike
        for start, end in spans:
            if low <= start and end <= high:
                yield start + shift, end + shift
                continue
            yield self._offset(start, side=0), self._offset(end, side=1)
            number = bisect_right(self._starts, start)
            low, _, text_end = self._stretches[number - 1] if number else (0, 0, 0)
            high, shift = self._starts[number] if number < len(self._starts) else len(self.words), text_end - low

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


@cache
def _table(cased: bool) -> bytes:
    letters = spaced(bytes(range(128)).decode()).encode()
    others = bytes(ord(" ") if byte in HARMLESS_BYTES else _TO_FOLD for byte in range(128, 256))
    return (letters if cased else letters.lower()) + others


class _StandIns(dict[int, str]):
    """For each character, as many of ASCII as it has bytes, which make the same words but for their spelling."""

    def __init__(self, cased: bool, foreign: bool) -> None:
        super().__init__(enumerate(_table(cased)[:128].decode()))
        self._foreign = foreign

    def __missing__(self, code: int) -> str:
        character = chr(code)
        folded = character if 0x4E00 <= code <= 0x9FFF else fold(character)  # Han has thousands, and none folds
        size = len(character.encode(errors="surrogatepass"))
        kind = shape(folded)
        if kind.isspace():
            self[code] = " " * size
        elif self._foreign or folded.isascii() or kind not in ("a", "h"):
            self[code] = _NO_STAND_IN
        else:
            self[code] = _FOREIGN_LETTER * size if kind == "a" else _FOREIGN_LETTER.center(size)
        return self[code]


_stand_ins = cache(_StandIns)


@lru_cache(maxsize=1024)
def _words_of(stretch: str, cased: bool) -> bytes:
    return " ".join(spaced(fold(stretch) if cased else lower(fold(stretch))).split()).encode()


@lru_cache(maxsize=64)
def _mapped(stretch: bytes) -> tuple[str, OffsetMap, list[Span]]:
    text = stretch.decode(errors="surrogatepass")
    return text, OffsetMap(text, flatten), word_spans(flatten(text))
