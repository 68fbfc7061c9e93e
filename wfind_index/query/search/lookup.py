"""One search's view of one index: which documents match, with each answer of the index asked for only once."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cached_property
from itertools import islice, product

from wfind_index.arguments.option import Settings
from wfind_index.language.tree import Expression, Field, Phrase
from wfind_index.query.bounds import Ids
from wfind_index.query.expansion import MOST_ALTERNATIVES, expand
from wfind_index.query.plan import Plan, Planner, by_node
from wfind_index.query.search.request import ANCHOR, TITLE, Needle, Request
from wfind_index.query.subject import Subject
from wfind_index.store import signals
from wfind_index.store.database import Store
from wfind_index.store.engine import Fts5Engine, Words
from wfind_index.store.packing import unpack
from wfind_index.store.profiles import EDGE, symbols_of
from wfind_index.store.signals import Entry
from wfind_index.text.folding import lower
from wfind_index.text.words import words

_ENOUGH_OCCURRENCES = 50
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
    """Everything is kept to the given prefixes of URLs and MIME types, if there are any."""

    def __init__(self, store: Store, prefixes: Sequence[str] = (), types: Sequence[str] = ()) -> None:
        store.begin()
        self.store, self.engine = store, _RememberingEngine(store)
        super().__init__(store, self.engine)
        self._filters = prefixes, types
        self._occurrences: dict[Needle, dict[int, int]] = {}
        self._spellings: dict[Phrase, list[Words]] = {}
        self.undecided: set[int] = set()  # URL ids

    @cached_property
    def content_count(self) -> int:
        return signals.content_count(self.store)

    def plan(self, node: Expression) -> Plan:
        if isinstance(node, Field) and (node.key is TITLE or node.key is ANCHOR) and isinstance(node.value, Phrase):
            column = "title" if node.key is TITLE else "anchors"
            found = Ids(signals.labelled(self.store, column, self.spellings(node.value)))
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
        return signals.entries(self.store, content_ids, *self._filters)

    def matches(self, request: Request) -> list[Entry]:
        plan = self.plan(request.expression)
        exact = Ids(self.occurrences(request.exact).keys() if request.exact else set())
        possible, certain = plan.possible | exact, plan.certain | exact
        entries = [
            entry
            for entry in self.entries(None if possible.inverted else possible.members)
            if not possible.inverted or entry.content_id in possible
        ]
        # What holds for want of a word may be a document with no text at all, which is for the evaluator to judge.
        sure = certain.members if not certain.inverted else exact.members
        doubtful = [entry for entry in entries if entry.content_id not in sure]
        return [entry for entry in entries if entry.content_id in sure] + self._tested(plan, doubtful)

    def _tested(self, plan: Plan, entries: list[Entry]) -> list[Entry]:
        if not entries:
            return []
        from wfind_index.query.evaluate import Evaluator

        evaluator, plans = Evaluator(plan.expression, Settings()), by_node(plan)

        def known(node: Expression) -> bool | None:
            part = plans.get(id(node))
            if part is None or not (document.record.readable or part.how == "labels"):
                return None
            return True if entry.content_id in part.certain else None if entry.content_id in part.possible else False

        passed = []
        for entry in entries:
            document = signals.document(self.store, entry.url_id)
            verdict = evaluator.verdict(Subject(document.url, document=document), known)
            if evaluator.accepts(verdict):
                passed.append(entry)
            if verdict == "undecided":
                self.undecided.add(entry.url_id)
        return passed

    def occurrences(self, needle: Needle, among: Collection[int] | None = None) -> dict[int, int]:
        """How often each content has the exact text, if at all. An id that is the whole of a dotted name counts."""
        if needle in self._occurrences:
            return self._occurrences[needle]
        run = tuple(words(needle.text))
        candidates = set(self.engine.phrases([run])) if run else None
        if among is not None:
            candidates = set(among) if candidates is None else candidates.intersection(among)
        if (candidates is None or len(candidates) > _FEW_TEXTS) and (symbols := symbols_of(needle.text)):
            candidates = signals.with_symbols(self.store, symbols, candidates)
        if candidates is None or (among is None and any(self._filters)):
            candidates = {entry.content_id for entry in self.entries(candidates)}
        texts = signals.packed_texts(self.store, candidates)
        counter = _counter(needle)
        found = {content_id: count for content_id, packed in texts if (count := counter(unpack(packed)))}
        if among is None:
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
