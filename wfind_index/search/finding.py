"""One search, from its text to its hits in order, each with the place to land on."""

from collections.abc import Callable, Iterable
from functools import cached_property

from wfind_index.arguments.option import Settings
from wfind_index.language.tree import Expression, Group, Phrase, Regex
from wfind_index.query.subject import Subject
from wfind_index.search.present import copies
from wfind_index.search.present.snippets import Landing, landing, landing_at
from wfind_index.search.present.views import fold_views
from wfind_index.search.rank.passage_ranking import Meaning
from wfind_index.search.rank.pipeline import Ranking
from wfind_index.search.request import Request
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.marks import Folded, Mark, Marker
from wfind_index.search.retrieve.matches import first_matching
from wfind_index.search.retrieve.passages import Span
from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry

_MOST_MARKS = 400  # of each word, among which a snippet is chosen
_LONGEST_MARK = 100  # characters


class Finding:
    """`meaning` is called for a question only. `depth` is how many hits will be looked at."""

    def __init__(
        self,
        catalog: Catalog,
        readings: Iterable[Request],
        every: bool = False,
        each_copy: bool = False,
        meaning: Callable[[str], Meaning | None] | None = None,
        depth: int = 0,
    ) -> None:
        self.catalog, self._each_copy, self._meaning, self._depth = catalog, each_copy, meaning, depth
        self.matches = first_matching(catalog, readings, every)
        self.request = self.matches.request

    @cached_property
    def ranking(self) -> Ranking:
        question = self.request.question
        meaning = self._meaning(question.gist) if self._meaning and question else None
        return Ranking(self.matches, self._each_copy, meaning, self._depth)

    def hits(self) -> tuple[list[copies.Group], int]:
        """At least `depth` of them, and how many there are. For a depth of 0, which asks for just that, exactly."""
        best = self.ranking.hits
        if len(best) > 2 * self._depth > 0:  # some may yet join another
            best = self._with_views(best)
            return best, len(best) + self.ranking.further_estimate()
        best = self._with_views(best + self.ranking.further_hits())
        return best, len(best)

    def _with_views(self, groups: list[copies.Group]) -> list[copies.Group]:
        return groups if self._each_copy else fold_views(self.catalog, groups, self._depth)

    def missing(self, entry: Entry) -> list[str]:
        return self.matches.missing(entry)

    def landing(self, entry: Entry) -> Landing:
        document = self.catalog.document(entry)
        if not document.record.readable:
            return Landing(document.url, "", [], 1, None, 0)
        if (offset := self.request.definitions.get(entry.content_id)) is not None:
            return landing_at(document, offset, self.marks_between)
        return landing(document, self.request, self._answer(entry), self.marks_between)

    def _answer(self, entry: Entry) -> Span | None:
        """The passage that it was ranked by; None where the place is that of a name or of exact text."""
        request = self.request
        if not request.question and (request.exact or request.names or request.evaluated or len(request.sought) < 2):
            return None
        best = next(iter(self.ranking.passages(entry)), None)
        return best.span if best and (request.question or best.values.get("place_words")) else None

    @cached_property
    def _marker(self) -> Marker:
        return Marker(self.request, self.matches.concepts)

    def marks_between(self, document: Document, start: int, end: int) -> list[Mark]:
        if end - start == len(document.text):
            return self.marks(document, _MOST_MARKS)
        return self._words_between(document.text, start, end, _MOST_MARKS)

    def _words_between(self, text: str, start: int, end: int, most: int | None) -> list[Mark]:
        found = self._marker.marks(Folded(text[start:end]), most)
        return [mark._replace(start=start + mark.start, end=start + mark.end) for mark in found]

    def marks(self, document: Document, most: int | None = None) -> list[Mark]:
        request = self.request
        if not request.evaluated or _only_words(request.expression):
            return self._marker.marks(self.matches.folded(document), most)
        from wfind_index.query.evaluate import Evaluator
        from wfind_index.query.lines import match_spans

        spans = match_spans(Evaluator(request.expression, Settings()), Subject(document.url, document=document))
        return [mark for start, end in spans[:most] for mark in self._match_marks(document.text, start, end, most)]

    def _match_marks(self, text: str, start: int, end: int, most: int | None) -> list[Mark]:
        """A match of /socket.*timeout/ may span the page, so of a long one the words that it requires are marked."""
        if end - start > _LONGEST_MARK and (inside := self._words_between(text, start, end, most)):
            return inside
        return [Mark(start, end, hash(text[start:end].lower()), 1.0)]


def _only_words(node: Expression) -> bool:
    """If so, every occurrence is a match, and the evaluator is not needed to tell which are."""
    if isinstance(node, Group):
        return not node.near and node.need == len(node.operands) and all(map(_only_words, node.operands))
    if isinstance(node, Phrase):
        return not node.cased and all(term.kind == "word" for term in node.terms)
    return not isinstance(node, Regex)
