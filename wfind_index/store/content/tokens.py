"""What the positional engines are fed: our own words, with spaces between them."""

from typing import NamedTuple

from wfind_index.text.folding import LINE_HYPHEN, flatten, lower
from wfind_index.text.words import spaced

# Engines cut long tokens, so a longer word is indexed as its beginning and a mark that no word holds. A test that might
# match such a word sends the document to the evaluator.
LONGEST_TERM = 200
CUT_MARK = "\ufffd"

# Consecutive words. One that ends in "*" stands for every word with that beginning.
Words = tuple[str, ...]


class Tokens(NamedTuple):
    words: str
    hyphenated: str  # the words again with hyphens at line ends read as hyphens; empty if there are none
    length: int
    terms: set[str]
    long_words: bool
    capitalized: set[str]  # the words that have a capital, as they are written


def tokenize(text: str, flat: str) -> Tokens:
    written = spaced(flat)
    hyphenated = spaced(lower(flatten(text.replace(LINE_HYPHEN, "-")))) if LINE_HYPHEN in text else ""
    length, spellings = _count(written)
    words, terms = lower(written), set(lower(" ".join(spellings)).split())
    capitalized = spellings - terms
    terms |= _count(hyphenated)[1]
    if max(map(len, terms), default=0) <= LONGEST_TERM:
        return Tokens(words, hyphenated, length, terms, False, capitalized)
    terms = {term for term in terms if len(term) <= LONGEST_TERM}
    return Tokens(_cut(words), _cut(hyphenated), length, terms, True, capitalized)


def _count(words: str) -> tuple[int, set[str]]:
    """In slices, since a list of all the words of a huge text takes ten times its size."""
    length, start = 0, 0
    terms: set[str] = set()
    while start < len(words):
        end = words.find(" ", start + 1_000_000)
        end = len(words) if end < 0 else end
        some = words[start:end].split()
        length += len(some)
        terms.update(some)
        start = end
    return length, terms


def _cut(words: str) -> str:
    import re

    return re.sub(f"(?<![^ ])([^ ]{{{LONGEST_TERM}}})[^ ]+", rf"\1{CUT_MARK}", words)
