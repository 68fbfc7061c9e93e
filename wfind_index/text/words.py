"""What a word is: a run of letters and digits with their marks, or one Han, kana or Thai character."""

import re
import unicodedata
from functools import lru_cache

from wfind_index.text.folding import convert_non_ascii, fold, lower

# Scripts written without spaces: Thai, iteration marks, kana, Han.
_UNSPACED = (
    (0x0E00, 0x0E7F), (0x3005, 0x3007), (0x3040, 0x30FF), (0x31F0, 0x31FF), (0x3400, 0x4DBF), (0x4E00, 0x9FFF),
    (0xF900, 0xFAFF), (0x1AFF0, 0x1B16F), (0x20000, 0x3FFFF),
)  # fmt: skip

# In a text's shape, "a" is a letter or digit, "m" a mark, "h" a word by itself and " " anything else.
_WORD_SHAPE = re.compile(r"a[am]*|hm*")
_ASCII_WORD = re.compile(r"[A-Za-z0-9]+")
_ASCII_SEPARATORS = bytes(code if code > 127 or chr(code).isalnum() else 32 for code in range(256))


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        if category[0] == "L" or category in ("Nd", "Nl"):  # not ² or ①, which are usually footnote marks
            shape = "h" if any(first <= code <= last for first, last in _UNSPACED) else "a"
        else:
            shape = "m" if category[0] == "M" else " "
        self[code] = shape
        return shape


_SHAPES = _Shapes()


def shape(text: str) -> str:
    """One of "a", "m", "h" and " " for each character."""
    return text.translate(_SHAPES)


def word_spans(folded: str) -> list[tuple[int, int]]:
    if folded.isascii():
        return [word.span() for word in _ASCII_WORD.finditer(folded)]
    return [word.span() for word in _WORD_SHAPE.finditer(shape(folded))]


def spaced(folded: str) -> str:
    """The words of a folded text with nothing but spaces between them."""
    if not folded.isascii():
        folded = convert_non_ascii(folded, _space_run)
    return folded.encode().translate(_ASCII_SEPARATORS).decode()


@lru_cache(maxsize=8192)
def _space_run(run: str) -> str:
    pieces = []
    end = 0
    for start, stop in word_spans(run):
        alone = _SHAPES[ord(run[start])] == "h"
        pieces.append(" " * (alone or start > end) + run[start:stop] + " " * alone)
        end = stop
    return "".join(pieces) + " " * (end < len(run))


def words(text: str) -> list[str]:
    """The words of any text as the index holds them: folded, in lower case."""
    return spaced(lower(fold(text))).split()


def soundex(word: str) -> str:
    """American Soundex of the letters a to z in a folded word, or "" if it has none."""
    import jellyfish

    letters = word if word.isascii() and word.isalpha() else re.sub("[^a-zA-Z]", "", word)
    return jellyfish.soundex(letters) if letters else ""
