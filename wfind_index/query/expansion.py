"""The words of the vocabulary that a term stands for."""

from typing import NamedTuple

from wfind_index.language.tree import Term
from wfind_index.store import vocabulary
from wfind_index.store.database import Store
from wfind_index.store.tokens import LONGEST_TERM
from wfind_index.text.folding import lower

MOST_ALTERNATIVES = 2000  # past this the evaluator is quicker than the index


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
        words, long = vocabulary.sounding(store, term.text), True
    else:
        words, long = _similar(store, term._replace(text=text))
    return Expansion(words[:MOST_ALTERNATIVES], len(words) <= MOST_ALTERNATIVES, long)


def _similar(store: Store, term: Term) -> tuple[list[str], bool]:
    from wfind_index.query.terms import edits_allowed, word_test

    size = len(term.text)
    lengths = [length for length in range(1, LONGEST_TERM + 2) if abs(length - size) <= edits_allowed(term, length)]
    if not lengths:
        return [], True
    # An edit spoils one piece of the word, and a swap two. Cut it into one piece more, and one is left whole.
    count = edits_allowed(term, lengths[-1]) * (2 if term.swaps else 1) + 1
    pieces = [term.text[size * n // count : size * (n + 1) // count] for n in range(count)] if count <= size else []
    candidates = vocabulary.of_length(store, lengths[0], lengths[-1], pieces)
    return list(filter(word_test(term), candidates)), size >= LONGEST_TERM or lengths[-1] > LONGEST_TERM
