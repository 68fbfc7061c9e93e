"""Words that no document has. A plain slip is corrected; otherwise, a search that finds nothing gets a suggestion."""

import re
from collections.abc import Iterable

from wfind_index.language.tree import Phrase, Term
from wfind_index.search.parse.function_words import VAGUE_WORDS, asking
from wfind_index.search.request import Request
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.text.folding import fold, lower
from wfind_index.text.words import shape, word_spans

_SHORTEST = 3
_MOST_CORRECTIONS = 4  # each reads the whole vocabulary
_LONGEST_TEXT = 300
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]{4,40}(?=[,.?!]?(?!\S))")
# What a word must have for each kind of slip. In a shorter one, that mostly makes another word: puppy and poppy.
_LETTERS_TO_SWAP, _LETTERS_TO_MISTAKE, _LETTERS_TO_SLIP_TWICE = 4, 7, 10


def respelt(catalog: Catalog, flat: str) -> tuple[str, dict[str, str]]:
    """The text with its likely spelling, and what stands for each word that was misspelt. Names stay as they are."""
    pieces = flat.split()
    common = VAGUE_WORDS.union(piece.lower() for piece, is_one in zip(pieces, asking(pieces), strict=True) if is_one)
    unknown = [
        word
        for word in dict.fromkeys(_PLAIN_WORD.findall(flat))
        if word[1:].islower() and "h" not in shape(word) and lower(word) not in common
        if not (catalog.has((lower(word),)) or catalog.related((lower(word),)))
    ]
    corrections = {word: likely for word in unknown[:_MOST_CORRECTIONS] if (likely := _likely(catalog, lower(word)))}
    return _PLAIN_WORD.sub(lambda word: corrections.get(word[0], word[0]), flat), corrections


def _likely(catalog: Catalog, word: str) -> str:
    def is_slip(other: str) -> bool:
        if other[0] != word[0] or not other.isalpha():
            return False
        if len(word) == _LETTERS_TO_SWAP:
            return sorted(other) == sorted(word)
        return len(word) >= _LETTERS_TO_MISTAKE or set(other) == set(word) or len(other) > len(word)

    for edits in (1, 2)[: 1 + (len(word) >= _LETTERS_TO_SLIP_TWICE)]:
        if likely := _commonest(catalog, filter(is_slip, _similar(catalog, word, edits)))[1]:
            return likely
    return ""


def _similar(catalog: Catalog, word: str, edits: int) -> list[str]:
    return [run[0] for run in catalog.spellings(Phrase((Term("similar", word, edits, swaps=True),)))]


def _commonest(catalog: Catalog, some: Iterable[str]) -> tuple[int, str]:
    """With the number of contents that have it."""
    counts = [(count, word) for word in sorted(some) if (count := len(catalog.holders((word,))))]
    return max(counts, key=lambda pair: pair[0], default=(0, ""))


def suggestion(catalog: Catalog, request: Request, text: str) -> str:
    """Empty if there is nothing to correct."""

    def nearest(word: str) -> str:
        """A word that is still being typed is completed, unless a slip of one letter is far more likely."""
        holders, completed = _commonest(catalog, catalog.completions(word))
        for edits in (1, 2)[: 1 + (len(word) > 4 and not holders)]:
            count, similar = _commonest(catalog, _similar(catalog, word, edits))
            if count > 3 * holders and not (holders and word.startswith(similar)):
                return similar
        return completed if holders else word

    unknown = {
        term.text: None
        for sought in request.sought
        for term in sought.phrase.terms
        if term.kind == "word" and len(term.text) >= _SHORTEST and not term.text.isdigit()
        if not catalog.has((lower(term.text),)) and not (sought.loose and catalog.related((term.text,)))
    }
    if len(unknown) > _MOST_CORRECTIONS or len(text) > _LONGEST_TEXT:
        return ""
    corrections = {lower(word): better for word in unknown if (better := nearest(lower(word))) != lower(word)}
    corrected = folded = fold(text)
    for start, end in reversed(word_spans(folded)):
        if better := corrections.get(lower(folded[start:end]), ""):
            corrected = corrected[:start] + better + corrected[end:]
    return corrected if corrected != folded else ""
