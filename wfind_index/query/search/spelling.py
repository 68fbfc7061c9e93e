"""Did you mean: the search again, with each word that no document has replaced by the nearest that one does."""

from collections.abc import Sequence

from wfind_index.language.tree import Phrase, Term
from wfind_index.query.search.lookup import Lookup
from wfind_index.query.search.request import Request
from wfind_index.text.folding import fold, lower
from wfind_index.text.words import word_spans

_SHORTEST = 3
_MOST_CORRECTIONS = 4  # each reads the whole vocabulary


def suggestion(lookups: Sequence[Lookup], request: Request, text: str) -> str:
    """Empty if there is nothing to correct."""

    def holders(word: str) -> int:
        return sum(len(lookup.engine.phrases([(word,)])) for lookup in lookups)

    def nearest(word: str) -> str:
        for edits in (1, 2)[: 1 + (len(word) > 4)]:
            similar = Phrase((Term("similar", word, edits, swaps=True),))
            counts = {other: holders(other) for lookup in lookups for (other,) in lookup.spellings(similar)}
            if any(counts.values()):
                return max(sorted(counts), key=counts.__getitem__)
        return word

    unknown = {
        term.text: None
        for first, *others in request.sought
        for term in first.terms
        if term.kind == "word" and len(term.text) >= _SHORTEST and not term.text.isdigit()
        if not holders(lower(term.text)) and not any(holders(other.terms[0].text) for other in others)
    }
    if len(unknown) > _MOST_CORRECTIONS:
        return ""
    corrections = {lower(word): better for word in unknown if (better := nearest(lower(word))) != lower(word)}
    corrected = folded = fold(text)
    for start, end in reversed(word_spans(folded)):
        if better := corrections.get(lower(folded[start:end]), ""):
            corrected = corrected[:start] + better + corrected[end:]
    return corrected if corrected != folded else ""
