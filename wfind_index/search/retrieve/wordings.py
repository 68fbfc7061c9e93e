"""The ways in which a page may write the words of a search: whole, or cut short and run together in a name."""

from wfind_index.search.retrieve.concepts import Concept
from wfind_index.search.retrieve.marks import Finder
from wfind_index.text.camelcase import split_parts
from wfind_index.text.words import words

_SHORTEST, _LONGEST = 3, 20  # letters of a word's beginning that may stand for it


class Wordings:
    """Its lists go by the concepts, and its numbers are their places. A `symbol` is written in only one way."""

    def __init__(self, concepts: list[Concept], symbol: str) -> None:
        self._symbol = symbol if len(concepts) == 1 else ""
        self.finders = [Finder(concept.forms, self._symbol) for concept in concepts]
        self.typed = [set(map("".join, concept.typed)) for concept in concepts]
        self._beginnings = {
            word[:size]: number
            for number, concept in sorted(enumerate(concepts), key=lambda one: one[1].weight)
            for word in map("".join, concept.forms)
            for size in range(min(_SHORTEST, len(word)), min(len(word), _LONGEST) + 1)
        }
        self._known: dict[str, tuple[float, set[int]]] = {}

    def within(self, name: str) -> tuple[float, set[int]]:
        """The share of a name's letters that they spell, and which do: "list" and "directory" spell all of listdir."""
        if self._symbol:
            return (1.0, {0}) if name == self._symbol else (0.0, set())
        if name not in self._known:
            parts = words(split_parts(name))
            pieces = [piece for part in parts for piece in self._pieces(part)]
            share = sum(map(len, pieces)) / (sum(map(len, parts)) or 1)
            self._known[name] = share, {self._beginnings[piece] for piece in pieces}
        return self._known[name]

    def _pieces(self, part: str) -> list[str]:
        """Three letters in the midst of a word are mostly there by chance."""
        if part in self._beginnings:
            return [part]
        pieces, at = [], 0
        while at <= len(part) - _SHORTEST:
            end = at + _SHORTEST - 1
            while end < len(part) and part[at : end + 1] in self._beginnings:
                end += 1
            if end - at > _SHORTEST or (end - at == _SHORTEST and (not at or end >= len(part) - 1)):
                pieces.append(part[at:end])
                at = end
            else:
                at += 1
        return pieces
