"""The words of the vocabulary that a term stands for."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from wfind_index.language.tree import Term
from wfind_index.store.content import vocabulary
from wfind_index.store.content.tokens import LONGEST_TERM
from wfind_index.store.database import Store
from wfind_index.text.folding import lower

MOST_ALTERNATIVES = 2000  # past this the evaluator is quicker than the index
_WORTH_SIFTING = 5000  # candidates; with fewer, importing rapidfuzz takes longer than measuring them all
_SOUNDS = {"1": "bfpv", "2": "cgjkqsxz", "3": "dt", "4": "l", "5": "mn", "6": "r"}  # American Soundex


class Expansion(NamedTuple):
    words: list[str]  # for the engine; one may end in "*"
    complete: bool = True  # False: there are more
    reaches_long_words: bool = False  # it may also match a word too long for the vocabulary


def expand(store: Store, term: Term) -> Expansion:
    """Case is ignored, so for a cased phrase the result only bounds the answer."""
    text = lower(term.text)
    if term.kind == "any":
        return Expansion([], complete=False)
    if term.kind == "word":
        return Expansion([text]) if len(text) <= LONGEST_TERM else Expansion([], reaches_long_words=True)
    if term.kind == "glob":
        prefix = text.rstrip("*")
        if 0 < len(prefix) <= LONGEST_TERM and "*" not in prefix and "?" not in prefix:
            return Expansion([prefix + "*"])
        words = vocabulary.globbed(store, text, MOST_ALTERNATIVES + 1) if len(text) < 10 * LONGEST_TERM else None
        if words is None:
            return Expansion([], complete=False)
        long = "*" in text or len(text) > LONGEST_TERM
    elif term.kind == "soundex":
        words, long = _sounding(store, term.text), True
    else:
        words, long = _similar(store, term._replace(text=text))
    return Expansion(words[:MOST_ALTERNATIVES], len(words) <= MOST_ALTERNATIVES, long)


def _sounding(store: Store, code: str) -> list[str]:
    import re

    from wfind_index.text.words import soundex

    # Loosely, the words that can have this code: between its sounds come only vowels and repeats.
    initial, consonants = code[:1].lower(), "".join(_SOUNDS.values())
    pattern, sound = f"[^a-z\n]*+{re.escape(initial)}", next((one for one in _SOUNDS.values() if initial in one), "")
    for digit in code[1:]:
        others = "".join(letter for letter in consonants if letter not in sound)
        if digit not in _SOUNDS:
            pattern += f"[^{others}\n]*+(?=\n)"
            break
        if sound != _SOUNDS[digit]:
            sound = _SOUNDS[digit]
            pattern += f"[^{others}\n]*+[{sound}]"
    candidates = re.compile(f"\n({pattern}.*)").findall
    return sorted({word for page in vocabulary.pages(store) for word in candidates(page) if soundex(word) == code})


def _similar(store: Store, term: Term) -> tuple[list[str], bool]:
    from wfind_index.query.terms import edits_allowed, word_test

    size = len(term.text)
    lengths = [length for length in range(1, LONGEST_TERM + 2) if abs(length - size) <= edits_allowed(term, length)]
    if not lengths:
        return [], True
    edits = edits_allowed(term, lengths[-1])
    if vocabulary.size(store) > vocabulary.FEW_BYTES:
        candidates = _sifted(term.text, edits, (page[1:-1].split("\n") for page in vocabulary.pages(store)))
    else:
        candidates = {word for word in _holding_a_piece(store, term, edits) if lengths[0] <= len(word) <= lengths[-1]}
        if len(candidates) > _WORTH_SIFTING:
            candidates = _sifted(term.text, edits, [candidates])
    return sorted(filter(word_test(term), candidates)), size >= LONGEST_TERM or lengths[-1] > LONGEST_TERM


def _holding_a_piece(store: Store, term: Term, edits: int) -> list[str]:
    """An edit spoils one piece of the word, and a swap two. Cut it into one piece more, and one is left whole."""
    words, size, count = "".join(vocabulary.pages(store)), len(term.text), edits * (2 if term.swaps else 1) + 1
    if size < 2 * count:  # nearly every word holds one of such short pieces
        return words.split()
    pieces = {term.text[size * n // count : size * (n + 1) // count] for n in range(count)}
    return [word for piece in pieces for word in vocabulary.holding(words, piece)]


def _sifted(word: str, edits: int, batches: Iterable[Collection[str]]) -> set[str]:
    """Any edit is at most one deletion and one insertion, and that distance is quick to measure."""
    from rapidfuzz.distance import Indel
    from rapidfuzz.process import extract

    found = (extract(word, batch, scorer=Indel.distance, score_cutoff=2 * edits, limit=None) for batch in batches)
    return {match[0] for matches in found for match in matches}
