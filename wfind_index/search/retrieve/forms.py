"""The other forms of a word: those in the vocabulary that have the same stem, in each language of the index."""

import re
from collections.abc import Collection
from os.path import commonprefix

from wfind_index.store.content import vocabulary
from wfind_index.store.database import Store
from wfind_index.text.stemming import languages_of, stems

_SHORTEST, _LONGEST = 3, 40
_MOST_CANDIDATES = 2000
_LONGEST_ENDING = 8
_JOINED_HANGUL = "(?<=[a-z0-9])[가-힣]+$"


def forms_by_language(store: Store, word: str, declared: Collection[str]) -> dict[str, list[str]]:
    """The first language is the one for pages that declare none of the others. The word itself is left out."""
    # Korean joins its particles to a foreign name too: Docker를.
    name = word if word.isascii() else re.sub(_JOINED_HANGUL, "", word)
    found = _by_stem(store, name, declared)
    joined = [name, *vocabulary.followed_by(store, name, "[가-힣]+")] if name.isascii() else []
    if others := [one for one in joined[:_MOST_CANDIDATES] if one != word]:
        return {language: [*forms, *others] for language, forms in (found or {"en": []}).items()}
    return found


def _by_stem(store: Store, word: str, declared: Collection[str]) -> dict[str, list[str]]:
    if not word.isalpha() or len(word) > _LONGEST or (len(word) < _SHORTEST and word.isascii()):
        return {}
    languages = [one for place, one in enumerate(languages_of(word)) if not place or one in declared]
    return {language: _forms(store, word, language) for language in languages}


def _forms(store: Store, word: str, language: str) -> list[str]:
    [stem] = stems(language, [word])
    # A stem's last letter may be its own: "carri" is that of "carry". Arabic words also lose a prefix.
    roots = {stem[:-1] if len(stem) > _SHORTEST else stem, commonprefix([stem, word]) or word}
    roots = {root for root in roots if not any(root != other and root.startswith(other) for other in roots)}
    if language == "ar":
        roots |= {article + stem for article in ("ال", "وال", "بال", "لل")}
    candidates = [
        other
        for root in sorted(roots)
        for other in vocabulary.globbed(store, root + "*", _MOST_CANDIDATES)
        if other != word and len(other) <= len(stem) + _LONGEST_ENDING
    ]
    if stem != word and stem not in candidates:  # it may stand only within a name, or in that of a file
        candidates.append(stem)
    return [other for other, its_stem in zip(candidates, stems(language, candidates), strict=True) if its_stem == stem]
