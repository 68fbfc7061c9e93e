"""One search, from its text to its hits in order, each with the place to land on."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from wfind_index.arguments.option import Settings
from wfind_index.language.tree import Expression, Group, Phrase, Regex
from wfind_index.query.subject import Subject
from wfind_index.search.present import copies
from wfind_index.search.present.snippets import Landing, landing, landing_at
from wfind_index.search.present.views import fold_views
from wfind_index.search.rank.ranking import rank
from wfind_index.search.request import Request
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.concepts import Concept, concepts_of
from wfind_index.search.retrieve.marks import Mark, Marker
from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry

if TYPE_CHECKING:
    from wfind_index.search.rank.answering import Answerer, Similarities

_MOST_MARKS = 400  # of each word, among which a snippet is chosen
_LONGEST_MARK = 100  # characters

Meaning = Callable[[str], "Similarities | None"]


class Finding:
    """`meaning` is called for a question only."""

    def __init__(self, catalog: Catalog, readings: Sequence[Request], meaning: Meaning | None = None) -> None:
        """Of the readings of a text, the first that finds something is taken."""
        self.catalog, self._meaning = catalog, meaning
        self.request = next((one for one in readings[:-1] if self._matches(one)), readings[-1])

    def _matches(self, request: Request) -> list[Entry]:
        if request.only_exact and request.exact and not self.catalog.occurrences(request.exact):
            return []
        return self.catalog.matches(request)

    @cached_property
    def answerer(self) -> "Answerer | None":
        if not self.request.question:
            return None
        from wfind_index.search.rank.answering import Answerer

        return Answerer(self.catalog, self.request, self._meaning and self._meaning(self.request.question.gist))

    @cached_property
    def concepts(self) -> list[Concept]:
        return self.answerer.concepts if self.answerer else concepts_of(self.catalog, self.request.sought)

    def hits(self, every: bool = False, each_copy: bool = False, depth: int = 0) -> list[copies.Group]:
        if self.answerer:
            groups = self.answerer.rank(every, each_copy)
        elif entries := self.catalog.matches(self.request):
            groups = rank(self.catalog, self.request, self.concepts, entries, each_copy)
        else:
            return []
        if defining := self.request.definitions:
            lead = max((group.score for group in groups), default=0.0)
            groups = copies.in_order(
                [one._replace(score=one.score + lead) if one.entry.content_id in defining else one for one in groups]
            )
        return groups if each_copy else fold_views(self.catalog, groups, depth)

    def missing(self, entry: Entry) -> list[str]:
        return self.answerer.missing(entry) if self.answerer else []

    def landing(self, entry: Entry) -> Landing:
        document = self.catalog.document(entry)
        if not document.record.readable:
            return Landing(document.url, "", [], 1, None, 0)
        if (offset := self.request.definitions.get(entry.content_id)) is not None:
            return landing_at(document, offset, self.marks_between)
        passages = self.answerer.passages(entry) if self.answerer else []
        return landing(document, self.request, passages[0].span if passages else None, self.marks_between)

    @cached_property
    def _marker(self) -> Marker:
        return Marker(self.request, self.concepts)

    def marks_between(self, document: Document, start: int, end: int) -> list[Mark]:
        if end - start == len(document.text):
            return self.marks(document, _MOST_MARKS)
        return self._words_between(document.text, start, end, _MOST_MARKS)

    def _words_between(self, text: str, start: int, end: int, most: int | None) -> list[Mark]:
        found = self._marker.marks(text[start:end], most)
        return [mark._replace(start=start + mark.start, end=start + mark.end) for mark in found]

    def marks(self, document: Document, most: int | None = None) -> list[Mark]:
        request = self.request
        if not request.evaluated or _only_words(request.expression):
            return self._marker.marks(document.text, most)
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
