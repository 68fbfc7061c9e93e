"""One search's view of one index: which documents match, with each answer of the index asked for only once."""

import re
from collections.abc import Callable, Collection, Sequence, Set
from functools import cached_property
from itertools import islice, product

from wfind_index.arguments.option import Settings
from wfind_index.language.tree import Expression, Field, Phrase
from wfind_index.query.bounds import Ids
from wfind_index.query.expansion import MOST_ALTERNATIVES, expand
from wfind_index.query.plan import Plan, Planner, by_node
from wfind_index.query.subject import Subject
from wfind_index.search.request import ANCHOR, RELATED, TITLE, Needle, Request
from wfind_index.search.retrieve.forms import forms_by_language
from wfind_index.store import signals
from wfind_index.store.content import file_names
from wfind_index.store.content.profiles import EDGE, symbols_of
from wfind_index.store.content.texts import flat_texts
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import Fts5Engine, Words
from wfind_index.store.signals import Entry
from wfind_index.text.folding import lower
from wfind_index.text.words import words

_ENOUGH_OCCURRENCES = 50
_FEW_CONTENTS = 200  # each of which is quicker to look up than all are to list
_MOST_TEXTS = 1500  # that are read to see whether they have a text with its punctuation
_FEW_TEXTS = 20  # reading them is quicker than asking which have the punctuation


class _RememberingEngine(Fts5Engine):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._found: dict[tuple[Words, ...], set[int]] = {}

    def phrases(self, alternatives: Sequence[Words]) -> set[int]:
        key = tuple(alternatives)
        if key not in self._found:
            self._found[key] = super().phrases(alternatives)
        return self._found[key]


class Lookup(Planner):
    """Everything is kept to the given prefixes of URLs and MIME types, if there are any.

    Content ids are the index's own, but for those in entries, which have `base` added.
    """

    def __init__(self, store: Store, prefixes: Sequence[str], types: Sequence[str], base: int) -> None:
        store.begin()
        self.store, self.engine = store, _RememberingEngine(store)
        super().__init__(store, self.engine)
        self._filters, self.base = (prefixes, types), base
        self._forms: dict[str, dict[str, list[str]]] = {}
        self._related: dict[Words, set[int]] = {}
        self._named: dict[Words, set[int]] = {}
        self._occurrences: dict[Needle, dict[int, int]] = {}
        self._spellings: dict[Phrase, list[Words]] = {}
        self.undecided: set[int] = set()  # URL ids

    @cached_property
    def _sizes(self) -> dict[str, tuple[int, float]]:
        return signals.sizes_by_language(self.store)

    @property
    def content_count(self) -> int:
        return sum(count for count, _ in self._sizes.values())

    @property
    def average_words(self) -> float:
        return max(sum(words for _, words in self._sizes.values()) / max(self.content_count, 1), 1)

    def forms(self, word: str) -> dict[str, list[str]]:
        if word not in self._forms:
            self._forms[word] = forms_by_language(self.store, word, self._sizes)
        return self._forms[word]

    def named(self, alternatives: Sequence[Words]) -> set[int]:
        """Contents whose file's name has one of the phrases."""
        return file_names.contents_named(self.store, alternatives)

    def named_by(self, phrase: Words) -> set[int]:
        """The same for a phrase in any of its forms."""
        if phrase not in self._named:
            self._named[phrase] = self.named(self._all_forms(phrase))
        return self._named[phrase]

    def _all_forms(self, phrase: Words) -> list[Words]:
        forms = self.forms(phrase[0]) if len(phrase) == 1 else {}
        return [phrase, *((form,) for some in forms.values() for form in some)]

    def related(self, phrase: Words) -> set[int]:
        """Contents that have another form of it in their own language, or have it in a name or in their file's."""
        if phrase not in self._related:
            found = self.named_by(phrase)
            if len(phrase) == 1:
                parts = signals.labelled(self.store, "parts", self._all_forms(phrase))
                found = found | parts | self._with_forms(self.forms(phrase[0]))
            self._related[phrase] = found
        return self._related[phrase]

    def count_as_related(self, phrase: Words, content_ids: Set[int]) -> None:
        self._related[phrase] = self.related(phrase).union(content_ids)

    def _with_forms(self, forms: dict[str, list[str]]) -> set[int]:
        found: set[int] = set()
        for place, (language, some) in enumerate(forms.items()):
            holders: set[int] = set().union(*(self.engine.phrases([(form,)]) for form in some))
            if place:
                own = signals.in_language(self.store, language)
                found = (found - own) | (holders & own)
            else:
                found = holders
        return found

    def plan(self, node: Expression) -> Plan:
        if isinstance(node, Field) and (node.key is TITLE or node.key is ANCHOR) and isinstance(node.value, Phrase):
            column = "title" if node.key is TITLE else "anchors"
            found = Ids(signals.labelled(self.store, column, self.spellings(node.value)))
            return Plan(node, "labels", found, found)
        if isinstance(node, Field) and node.key is RELATED and isinstance(node.value, Phrase):
            found = Ids(self.related(tuple(term.text for term in node.value.terms)))
            return Plan(node, "labels", found, found)
        return super().plan(node)

    def spellings(self, phrase: Phrase) -> list[Words]:
        """The runs of words that a phrase stands for. Of one with a gap in it, those of its longest word."""
        if phrase not in self._spellings:
            terms = list(phrase.terms)
            if any(term.kind == "any" for term in terms):
                terms = [max(terms, key=lambda term: len(term.text))]
            choices = (expand(self.store, term).words for term in terms)
            self._spellings[phrase] = list(islice(product(*choices), MOST_ALTERNATIVES))
        return self._spellings[phrase]

    def entries(self, content_ids: Collection[int] | None) -> list[Entry]:
        return signals.entries(self.store, content_ids, *self._filters, self.base)

    @cached_property
    def everything(self) -> set[int]:
        """The contents of its documents. The postings also have those of older versions."""
        return signals.current(self.store, None, *self._filters)

    def current(self, content_ids: Set[int]) -> set[int]:
        if len(content_ids) <= _FEW_CONTENTS:
            return signals.current(self.store, content_ids, *self._filters)
        if any(self._filters) or self.store.asof is not None:
            return self.everything.intersection(content_ids)
        return set(content_ids - signals.former(self.store))

    def matches(self, request: Request) -> tuple[set[int], set[str]]:
        """The contents, and the URLs that do not match though their content does at another."""
        plan = self.plan(request.expression)
        exact = Ids(self.occurrences(request.exact).keys() if request.exact else set())
        possible, certain = plan.possible | exact, plan.certain | exact
        found = self.everything - possible.members if possible.inverted else self.current(possible.members)
        # What holds for want of a word may be a document with no text at all, which is for the evaluator to judge.
        unsure = found - (exact.members if certain.inverted else certain.members)
        doubtful = self.entries(unsure) if unsure else []
        passed = self._tested(plan, doubtful)
        found = (found - unsure) | {entry.content_id - self.base for entry in passed}
        return found, {entry.url for entry in set(doubtful).difference(passed)}

    def _tested(self, plan: Plan, entries: list[Entry]) -> list[Entry]:
        if not entries:
            return []
        from wfind_index.query.evaluate import Evaluator

        evaluator, plans = Evaluator(plan.expression, Settings()), by_node(plan)

        def known(node: Expression) -> bool | None:
            part = plans.get(id(node))
            if part is None or not (document.record.readable or part.how == "labels"):
                return None
            content_id = document.record.content_id
            return True if content_id in part.certain else None if content_id in part.possible else False

        passed = []
        for entry in entries:
            document = signals.document(self.store, entry.url_id)
            verdict = evaluator.verdict(Subject(document.url, document=document), known)
            if evaluator.accepts(verdict):
                passed.append(entry)
            if verdict == "undecided":
                self.undecided.add(entry.url_id)
        return passed

    def occurrences(self, needle: Needle) -> dict[int, int]:
        """How often each content has the exact text, if at all. An id that is the whole of a dotted name counts."""
        if needle in self._occurrences:
            return self._occurrences[needle]
        run = tuple(words(needle.text))
        candidates = set(self.engine.phrases([run])) if run else None
        if (candidates is None or len(candidates) > _FEW_TEXTS) and (symbols := symbols_of(needle.text)):
            candidates = signals.with_symbols(self.store, symbols, candidates)
        if candidates is None or any(self._filters):
            candidates = self.everything if candidates is None else self.current(candidates)
        if run and len(candidates) > _MOST_TEXTS:  # the others are still found by their words
            named = set().union(*(signals.labelled(self.store, one, [run]) for one in ("title", "headings", "terms")))
            candidates = set(sorted(candidates, key=lambda one: (one not in named, one))[:_MOST_TEXTS])
        texts = flat_texts(self.store, candidates)
        counter = _counter(needle)
        found = {content_id: count for content_id, flat in texts if (count := counter(flat))}
        if len(run) > 1 and " " not in needle.text:
            found = dict.fromkeys(signals.labelled(self.store, "anchors", [(*run, EDGE)]), 1) | found
        self._occurrences[needle] = found
        return found


def _counter(needle: Needle) -> Callable[[bytes], int]:
    """Works on bytes, which are several times quicker to put in lower case, and to search."""
    wanted = (needle.text if needle.cased else lower(needle.text)).encode()
    has_case = not needle.cased and wanted != needle.text.upper().encode()
    punctuation = max(re.findall(rb"[!-/:-@[-`{-~]*", wanted), key=len)
    starts_word, ends_word = wanted[:1].isalnum(), wanted[-1:].isalnum()

    def count(flat: bytes) -> int:
        if punctuation[-1:] not in flat or punctuation not in flat:  # one byte is the quickest of all to look for
            return 0
        if has_case:
            flat = flat.lower() if wanted.isascii() else lower(flat.decode()).encode()
        found, at = 0, flat.find(wanted)
        while at >= 0 and found < _ENOUGH_OCCURRENCES:
            end = at + len(wanted)
            found += not (
                (starts_word and flat[at - 1 : at].isalnum()) or (ends_word and flat[end : end + 1].isalnum())
            )
            at = flat.find(wanted, end)
        return found

    return count
