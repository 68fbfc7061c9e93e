"""Several indexes as one, so that words weigh the same in all of them and a small index gains nothing by its size."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain

from wfind_index.language.tree import Phrase
from wfind_index.search.request import Needle, Request
from wfind_index.search.retrieve.lookup import Lookup
from wfind_index.store import signals
from wfind_index.store.content import vocabulary
from wfind_index.store.content.tokens import Words
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.store.records.sources import Root, root_of
from wfind_index.store.signals import IDS_PER_INDEX, Entry
from wfind_index.text.words import words

_COMPLETIONS = 30


class Catalog:
    """Its content ids tell the index too. Of a URL that several indexes have, the first one's copy is searched."""

    def __init__(self, stores: Sequence[Store], prefixes: Sequence[str] = (), types: Sequence[str] = ()) -> None:
        self.lookups = [Lookup(store, prefixes, types, number * IDS_PER_INDEX) for number, store in enumerate(stores)]
        self.filtered = bool(prefixes or types)
        self._documents: dict[str, Document] = {}

    def lookup_of(self, entry: Entry) -> Lookup:
        return self.lookups[entry.content_id // IDS_PER_INDEX]

    def _union(self, ask: Callable[[Lookup], set[int]]) -> set[int]:
        first, *others = self.lookups
        found = ask(first)
        return found.union(*({one + other.base for one in ask(other)} for other in others)) if others else found

    def _split(self, content_ids: Collection[int]) -> Iterator[tuple[Lookup, set[int]]]:
        """Each index that has some of them, with its own ids for those."""
        if len(self.lookups) == 1 and content_ids:
            yield self.lookups[0], content_ids if isinstance(content_ids, set) else set(content_ids)
            return
        for lookup in self.lookups:
            base = lookup.base
            if own := {one - base for one in content_ids if base <= one < base + IDS_PER_INDEX}:
                yield lookup, own

    def _once_each(self, found: Iterable[list[Entry]]) -> list[Entry]:
        kept: list[Entry] = []
        for number, entries in enumerate(found):
            earlier = [lookup.store for lookup in self.lookups[:number]]
            if earlier:
                entries = [one for one in entries if not any(documents.find(store, one.url) for store in earlier)]
            kept += entries
        return kept

    @cached_property
    def content_count(self) -> int:
        return sum(lookup.content_count for lookup in self.lookups)

    @cached_property
    def average_words(self) -> float:
        total = sum(lookup.content_count * lookup.average_words for lookup in self.lookups)
        return max(total / max(self.content_count, 1), 1)

    @cached_property
    def everything(self) -> set[int]:
        return self._union(lambda lookup: lookup.everything)

    def current(self, content_ids: Set[int]) -> set[int]:
        """Those that a document has now, within the prefixes and types."""
        own = dict(self._split(content_ids))
        return self._union(lambda lookup: lookup.current(own.get(lookup, set())))

    def matches(self, request: Request) -> tuple[set[int], set[str]]:
        found = {lookup: lookup.matches(request) for lookup in self.lookups}
        return self._union(lambda lookup: found[lookup][0]), set().union(*(urls for _, urls in found.values()))

    def entries(self, content_ids: Collection[int]) -> list[Entry]:
        own = dict(self._split(content_ids))
        return self._once_each(lookup.entries(own.get(lookup, ())) for lookup in self.lookups)

    def document(self, entry: Entry) -> Document:
        """Remembered, with whatever of it is unpacked, until `forget`."""
        if entry.url not in self._documents:
            self._documents[entry.url] = signals.document(self.lookup_of(entry).store, entry.url_id)
        return self._documents[entry.url]

    def forget(self, entry: Entry) -> None:
        self._documents.pop(entry.url, None)

    def root_of(self, entry: Entry) -> Root | None:
        return root_of(self.lookup_of(entry).store, entry.url)

    def holders(self, phrase: Words) -> set[int]:
        return self._union(lambda lookup: lookup.engine.phrases([phrase]))

    def holders_among(self, phrase: Words, among: Collection[int]) -> set[int]:
        return {
            one + lookup.base for lookup, own in self._split(among) for one in signals.having(lookup.store, phrase, own)
        }

    def related(self, phrase: Words) -> set[int]:
        return self._union(lambda lookup: lookup.related(phrase))

    def count_as_related(self, phrase: Words, content_ids: Set[int]) -> None:
        for lookup, own in self._split(content_ids):
            lookup.count_as_related(phrase, own)

    def named(self, alternatives: Sequence[Words]) -> set[int]:
        return self._union(lambda lookup: lookup.named(alternatives))

    def named_by(self, phrase: Words) -> set[int]:
        return self._union(lambda lookup: lookup.named_by(phrase))

    def has(self, phrase: Words) -> bool:
        return bool(self.holders(phrase))

    def near(self, alternatives: Sequence[Sequence[Words]], gap: int) -> set[int]:
        return self._union(lambda lookup: lookup.engine.near(alternatives, gap))

    def labelled(self, column: str, alternatives: Sequence[Words]) -> set[int]:
        return self._union(lambda lookup: signals.labelled(lookup.store, column, alternatives))

    def spellings(self, phrase: Phrase) -> list[Words]:
        return list(dict.fromkeys(chain.from_iterable(lookup.spellings(phrase) for lookup in self.lookups)))

    def forms(self, word: str) -> list[str]:
        """The word itself comes first."""
        others = {form for lookup in self.lookups for forms in lookup.forms(word).values() for form in forms}
        return [word, *sorted(others, key=lambda form: (len(form), form))]

    def completions(self, word: str) -> set[str]:
        """The shortest words that begin so."""
        return {one for lookup in self.lookups for one in vocabulary.globbed(lookup.store, word + "*", _COMPLETIONS)}

    def segments(self, text: str) -> list[str]:
        from wfind_index.search.retrieve.unspaced import segments

        return segments(text, lambda run: len(self.holders(tuple(words(run)))))

    def counts(self, phrase: Words, lengths: Mapping[int, int]) -> dict[int, float]:
        """How often each of some contents has the phrase. `lengths` gives their numbers of words."""
        counts = {}
        for lookup, own in self._split(lengths.keys() & self.holders(phrase)):
            base, average = lookup.base, lookup.average_words
            holders = len(lookup.engine.phrases([phrase]))
            for one, density in signals.densities(lookup.store, phrase, own, holders, lookup.content_count).items():
                counts[one + base] = density * (0.3 + 0.9 * lengths[one + base] / average)  # undoes FTS5's constants
        return counts

    def occurrences(self, needle: Needle) -> dict[int, int]:
        found = ((lookup.base, lookup.occurrences(needle)) for lookup in self.lookups)
        return {one + base: count for base, counts in found for one, count in counts.items()}

    def citations(self, entries: Sequence[Entry]) -> list[str]:
        """The URL of each, once for each other one that links to it."""
        cited = []
        for lookup in self.lookups:
            urls = {one.url_id: one.url for one in entries if self.lookup_of(one) is lookup}
            cited += [urls[target] for _, target in signals.links_among(lookup.store, urls)]
        return cited

    def identities(self, content_ids: Collection[int]) -> dict[int, signals.Identity]:
        return {
            one + lookup.base: identity
            for lookup, own in self._split(content_ids)
            for one, identity in signals.identities(lookup.store, own).items()
        }
