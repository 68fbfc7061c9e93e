"""The other forms of an English word: those in the vocabulary that have the same stem."""

from collections.abc import Sequence
from functools import lru_cache

from wfind_index.store import signals
from wfind_index.store.database import Store

# Trying endings on the stem takes a few look-ups, where stemming every word that begins like it could take thousands.
_ENDINGS = """e s es d ed ing ings y ies ied ying er ers or ors ly ely ily edly ingly al als ally ion ions ional ation
    ations ate ates ated ating ator ators ive ives ively ment ments ement ements able ables ably ible ability ibility
    ity ities ness ful fully ous ously ance ances ence ences ancy ency encies ant ants ent ents ently ic ics ical ically
    ism ize izes ized izing izer ization izations""".split()  # noqa: SIM905
_SHORTEST, _LONGEST = 3, 40


def forms(stores: Sequence[Store], word: str) -> list[str]:
    """The word itself comes first."""
    if not (_SHORTEST <= len(word) <= _LONGEST and word.isascii() and word.isalpha()):
        return [word]
    stem = _stem(word)
    guesses = {root + ending for root in (stem, stem[:-1], stem + stem[-1]) for ending in ("", *_ENDINGS)} - {word}
    known = {guess for store in stores for guess in signals.known_words(store, guesses)}
    return [word, *sorted((other for other in known if _stem(other) == stem), key=lambda other: (len(other), other))]


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    from whoosh.lang.porter2 import stem

    return str(stem(word))
