"""Did you mean: the search again, with each word that no document has replaced by the nearest that one does."""

from wfind_index.language.tree import Phrase, Term
from wfind_index.search.request import Request
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.text.folding import fold, lower
from wfind_index.text.words import word_spans

_SHORTEST = 3
_MOST_CORRECTIONS = 4  # each reads the whole vocabulary
_LONGEST_TEXT = 300


def suggestion(catalog: Catalog, request: Request, text: str) -> str:
    """Empty if there is nothing to correct."""

    def commonest(term: Term) -> tuple[int, str]:
        counts = [(len(catalog.holders(run)), run[0]) for run in sorted(catalog.spellings(Phrase((term,))))]
        return max(counts, key=lambda pair: pair[0], default=(0, ""))

    def nearest(word: str) -> str:
        """A word that is still being typed is completed, unless a slip of one letter is far more likely."""
        holders, completed = max(
            ((len(catalog.holders((one,))), one) for one in catalog.completions(word)), default=(0, "")
        )
        for edits in (1, 2)[: 1 + (len(word) > 4 and not holders)]:
            count, similar = commonest(Term("similar", word, edits, swaps=True))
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
