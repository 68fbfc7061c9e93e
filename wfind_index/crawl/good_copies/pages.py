"""A copy of a page, stored or just fetched, in the one form in which two are compared."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from wfind_index.extract.model import Details
from wfind_index.store.base.packing import unpack, unpack_json
from wfind_index.store.content.prepared import Edges, Prepared, Summary
from wfind_index.store.database import Store
from wfind_index.store.history.survival import kept_share, main_words, tally
from wfind_index.store.records import attempts, documents, links
from wfind_index.store.records.documents import Document, Record
from wfind_index.urls.normalize import origin

_SAMPLED_PAGES = 5


@dataclass
class Page:
    url: str
    facts: Record | Summary
    text: str
    details: Details
    edges: Edges
    original: Callable[[], bytes | None]

    @classmethod
    def stored(cls, document: Document) -> "Page":
        edges = links.edges_from(document.store, document.record.url_id)
        return cls(document.url, document.record, document.text, document.details, edges, document.original)

    @classmethod
    def fetched(cls, url: str, prepared: Prepared) -> "Page":
        text, details = unpack(prepared.texts.text).decode(), Details(**unpack_json(prepared.texts.details))
        original = prepared.original.unpacked if prepared.original else bytes
        return cls(url, prepared.summary, text, details, prepared.edges, original)

    @cached_property
    def data(self) -> bytes:
        return self.original() or b""

    @cached_property
    def words(self) -> list[str]:
        return main_words(self.text, self.details)

    @cached_property
    def tally(self) -> Counter[str]:
        return tally(self.words)

    @property
    def onward(self) -> Sequence[str]:
        """Where a meta refresh leads."""
        return self.edges.get(("meta.content", ""), [])


class Edits:
    """Tells an edit of a page from another page in its place."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._furniture: dict[str, Counter[str]] = {}

    def is_edit(self, old: Page, new: Page) -> bool:
        """Whether it keeps most of the old words. Those of its whole site, as in an unmarked menu, prove little."""
        if not old.facts.readable:
            return old.data == new.data
        kept = kept_share(old.tally, new.tally)
        if not 0.5 <= kept < 0.9:
            return kept >= 0.5
        furniture = self.furniture(old.url)
        return kept_share(old.tally - furniture, new.tally - furniture) >= 0.5

    def furniture(self, url: str) -> Counter[str]:
        """The words that all of a sample of the site's stored pages have."""
        site = origin(url)
        if site not in self._furniture:
            urls = list(islice(attempts.pages_not_asked(self._store, site + "/", run_id=0), 1000))
            sample = (documents.find(self._store, url) for url in urls[:: len(urls) // _SAMPLED_PAGES or 1])
            common, *others = [Page.stored(document).tally for document in sample if document] or [Counter()]
            for other in others:
                common &= other
            self._furniture[site] = common
        return self._furniture[site]
