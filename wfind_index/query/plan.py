"""The planner: for each part of an expression, the contents where it certainly holds and where it possibly does."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby, product
from math import prod
from typing import NamedTuple

from wfind_index.language.tree import Constant, Expression, Group, Not, Phrase, Regex, Term
from wfind_index.query.bounds import ALL, NONE, Ids, at_least
from wfind_index.query.expansion import MOST_ALTERNATIVES, Expansion, expand
from wfind_index.store.content import vocabulary
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import Engine, Words

_MOST_COMBINATIONS = 200  # each reads the postings of all its words again
_LONG_LIST = 30  # operands
_MOST_LISTED = 30_000  # words that such a list stands for


class Plan(NamedTuple):
    expression: Expression
    how: str
    certain: Ids
    possible: Ids
    parts: Sequence["Plan"] = ()


class Planner:
    def __init__(self, store: Store, engine: Engine, main: bool = False) -> None:
        """With `main`, tests see only the main content, while the index holds the words of menus too."""
        self._store, self._engine, self._main = store, engine, main
        self._expansions: dict[Term, Expansion] = {}

    def plan(self, node: Expression) -> Plan:
        if isinstance(node, Phrase):
            return self._outside_menus(self._phrase(node))
        if isinstance(node, Regex):
            return self._regex(node)
        if isinstance(node, Not):
            part = self.plan(node.operand)
            return Plan(node, "not", ~part.possible, ~part.certain, [part])
        if isinstance(node, Group):
            at_once = self._simple_proximity(node) or self._word_list(node)
            return self._outside_menus(at_once) if at_once else self._group(node)
        if isinstance(node, Constant):
            return Plan(node, "constant", ALL if node.value else NONE, ALL if node.value else NONE)
        return Plan(node, "each document's record", NONE, ALL)

    def _regex(self, test: Regex) -> Plan:
        from wfind_index.query.regex_words import equivalent_words, required_words

        if words := equivalent_words(test):
            part = self.plan(words)
            return Plan(test, "the words that hold it", part.certain, part.possible, [part])
        if words := required_words(test):
            part = self.plan(words)
            return Plan(test, "its words, then the text", NONE, part.possible, [part])
        return Plan(test, "scan", NONE, ALL)

    def _word_list(self, group: Group) -> Plan | None:
        """Any of many words, some with a star before them. One pass over the vocabulary expands them all."""
        if group.need != 1 or group.near or len(group.operands) < _LONG_LIST:
            return None
        listed = {operand: text for operand in group.operands if (text := _starred(operand))}
        if len(listed) < _LONG_LIST:
            return None
        words = self._words_like(listed.values())
        found = Ids(self._engine.phrases([(word,) for word in words[:_MOST_LISTED]]))
        unindexed = Ids(vocabulary.with_long_words(self._store)) if len(words) <= _MOST_LISTED else ALL
        parts = [self.plan(operand) for operand in group.operands if operand not in listed]
        certain = at_least(1, [found, *(part.certain for part in parts)])
        possible = at_least(1, [found | unindexed, *(part.possible for part in parts)])
        return Plan(group, f"index, {len(words):,} alternatives", certain, possible, parts)

    def _words_like(self, patterns: Iterable[str]) -> list[str]:
        """The shortest first, since they are the commonest."""
        from wfind_index.perl.word_lists import any_of

        # In a page of the vocabulary, a line feed ends each word.
        pieces = any_of(f"{pattern}\n".replace("*\n", "").lstrip("*") for pattern in patterns)
        search = re.compile(f"(?:{pieces})(?:(?<=\n)|.*\n)").finditer
        words: set[str] = set()
        for page in vocabulary.pages(self._store):
            self._store.stop_if_cancelled()
            words.update(page[page.rfind("\n", 0, found.start()) + 1 : found.end() - 1] for found in search(page))
        return sorted(words, key=len)

    def _outside_menus(self, plan: Plan) -> Plan:
        if not self._main or plan.certain is NONE:
            return plan
        return plan._replace(how=f"{plan.how}, then the main content", certain=NONE)

    def _group(self, group: Group) -> Plan:
        parts = [self.plan(operand) for operand in group.operands]
        certain = NONE if group.near else at_least(group.need, [part.certain for part in parts])
        possible = at_least(group.need, [part.possible for part in parts])
        how = "all" if group.need == len(parts) else "any" if group.need == 1 else f"at least {group.need}"
        return Plan(group, _then_text(how) if group.near else how, certain, possible, parts)

    def _expand(self, term: Term) -> Expansion:
        if term not in self._expansions:
            self._expansions[term] = expand(self._store, term)
        return self._expansions[term]

    def _alternatives(self, expansions: Sequence[Expansion]) -> list[Words] | None:
        """Every run of words that the terms stand for, unless there are too many."""
        count = prod(len(expansion.words) for expansion in expansions)
        most = MOST_ALTERNATIVES if len(expansions) == 1 else _MOST_COMBINATIONS
        if count > most or not all(expansion.complete for expansion in expansions):
            return None
        return list(product(*(expansion.words for expansion in expansions)))

    def _unindexed(self, expansions: Sequence[Expansion]) -> Ids:
        reaches = any(expansion.reaches_long_words for expansion in expansions)
        return Ids(vocabulary.with_long_words(self._store)) if reaches else NONE

    def _phrase(self, phrase: Phrase) -> Plan:
        expansions = [self._expand(term) for term in phrase.terms]
        alternatives = self._alternatives(expansions)
        if alternatives is not None:
            found = Ids(self._engine.phrases(alternatives))
            how = "index" if len(alternatives) == 1 else f"index, {len(alternatives):,} alternatives"
            possible = found | self._unindexed(expansions)
            return Plan(phrase, _then_text(how), NONE, possible) if phrase.cased else Plan(phrase, how, found, possible)
        if len(expansions) == 1:
            # The shortest words are the commonest, so they settle most contents.
            some = NONE if phrase.cased else Ids(self._engine.phrases([(word,) for word in expansions[0].words]))
            return Plan(phrase, "too many words: the shortest from the index, then a scan", some, ALL)
        possible = ALL
        for single, run in groupby(expansions, key=lambda one: one.complete and len(one.words) == 1):
            for piece in [list(run)] if single else [[expansion] for expansion in run]:
                if (runs := self._alternatives(piece)) is not None:
                    possible &= Ids(self._engine.phrases(runs))
        return Plan(phrase, "its pieces, then the text", NONE, possible | self._unindexed(expansions))

    def _simple_proximity(self, group: Group) -> Plan | None:
        """Phrases that must all lie within some number of words, which the engine can tell."""
        phrases = [operand for operand in group.operands if isinstance(operand, Phrase)]
        if group.wordnear is None or not 1 < group.need == len(phrases) == len(group.operands):
            return None
        expansions = [[self._expand(term) for term in phrase.terms] for phrase in phrases]
        choices = [choice for some in expansions if (choice := self._alternatives(some)) is not None]
        if len(choices) < len(phrases) or prod(map(len, choices)) > _MOST_COMBINATIONS:
            return None
        alternatives = list(product(*choices))
        # The engine measures from the end of one phrase to the start of another, so their lengths come off.
        lengths = [len(phrase.terms) for phrase in phrases]
        wide, narrow = (group.wordnear - 2 * length + 1 for length in (min(lengths), max(lengths)))
        possible = Ids(self._engine.near(alternatives, max(wide, 0)))
        if narrow < 0 or group.charnear is not None or group.paragraph or any(phrase.cased for phrase in phrases):
            certain = NONE
        else:
            certain = possible if narrow == wide else Ids(self._engine.near(alternatives, narrow))
        how = "index, by position" if certain is possible else _then_text("index, by position")
        return Plan(group, how, certain, possible | self._unindexed([one for some in expansions for one in some]))


def _starred(node: Expression) -> str:
    """`*word` or `*word*`, if that is all the test is."""
    if not isinstance(node, Phrase) or node.cased or len(node.terms) > 1 or node.terms[0].kind != "glob":
        return ""
    text = node.terms[0].text
    return text if text.startswith("*") and text.strip("*").isalnum() else ""


def _then_text(how: str) -> str:
    return f"{how}, then the text"


def by_node(plan: Plan) -> dict[int, Plan]:
    """The plan of each part of the expression, under that part's `id`."""
    plans = {id(plan.expression): plan}
    for part in plan.parts:
        plans |= by_node(part)
    return plans


def explain(plan: Plan, indent: str = "") -> str:
    from wfind_index.language.describe import describe

    line = f"{indent}{describe(plan.expression)}: {plan.how}; certain: {plan.certain}, possible: {plan.possible}"
    return "\n".join([line, *(explain(part, indent + "  ") for part in plan.parts)])
