"""How near a question is to passages. Stored vectors stay in memory, so a server reads them once."""

from collections.abc import Sequence, Set
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from wfind_index.meaning.embedding import in_context
from wfind_index.meaning.model import Model
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.passages import Span
from wfind_index.store.content import vectors
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.database import Store
from wfind_index.store.signals import IDS_PER_INDEX, Entry

_CHUNK = 512  # vectors, which as floats fit the processor's cache
_MOST_KEPT = 8  # indexes


class _Vectors:
    """Those of one index. Passages are in order of content."""

    def __init__(self, store: Store) -> None:
        self.edition = vectors.edition(store)
        keys, packed = [], bytearray()
        for key, vector in vectors.every_vector(store):
            keys.append(key)
            packed += vector
        self._matrix = np.frombuffer(packed, np.int8).reshape(len(keys), len(packed) // max(len(keys), 1))
        self._lengths = np.sqrt(np.einsum("ij,ij->i", self._matrix, self._matrix, dtype=np.float32)) + 1e-9
        contents = [row for row in vectors.embedded(store) if row[1]]
        passages = np.frombuffer(b"".join(row[1] for row in contents), "<i8").reshape(-1, 2)
        self.starts, self._rows = passages[:, 0], np.searchsorted(np.array(keys, np.int64), passages[:, 1])
        self.content_ids = np.array([content_id for content_id, _ in contents], np.int64)
        self.bounds = np.cumsum([0, *(len(row[1]) // vectors.PASSAGE.size for row in contents)])

    def cosines(self, question: NDArray[np.float32]) -> NDArray[np.float32]:
        """For each passage."""
        products = np.empty(len(self._matrix), np.float32)
        for first in range(0, len(products), _CHUNK):
            products[first : first + _CHUNK] = self._matrix[first : first + _CHUNK].astype(np.float32) @ question
        found: NDArray[np.float32] = (products / self._lengths)[self._rows]
        return found


_kept: dict[str, _Vectors] = {}


def _vectors_of(store: Store) -> _Vectors:
    kept = _kept.get(store.path)
    if kept is None or kept.edition != vectors.edition(store):
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        kept = _kept[store.path] = _Vectors(store)
    return kept


class Similarities:
    """`embedded` are the indexes whose stored vectors this model made."""

    def __init__(self, catalog: Catalog, model: Model, question: str, embedded: Sequence[Store] = ()) -> None:
        self._catalog, self._model, self._question = catalog, model, model.question_vector(question)
        self._parts = {}
        for number, lookup in enumerate(catalog.lookups):
            if lookup.store in embedded and len((own := _vectors_of(lookup.store)).content_ids):
                self._parts[number] = own, own.cosines(self._question)

    def cosines(self, passages: Sequence[tuple[Entry, Span]]) -> list[float]:
        documents = ((self._catalog.document(entry), span) for entry, span in passages)
        texts = [in_context(one.text, span, title_parts(one.record.title)[0]) for one, span in documents]
        return [float(vector @ self._question) for vector in self._model.passage_vectors(texts)]

    def best(self, among: Set[int] | None, count: int) -> dict[int, float]:
        found: list[tuple[int, float]] = []
        for number, (own, cosines) in self._parts.items():
            highest = np.maximum.reduceat(cosines, own.bounds[:-1])
            places = np.argsort(-highest, kind="stable")
            content_ids = (own.content_ids[places] + number * IDS_PER_INDEX).tolist()
            allowed = self._catalog.everything if among is None else among
            found += islice(
                (one for one in zip(content_ids, highest[places].tolist(), strict=True) if one[0] in allowed), count
            )
        return dict(sorted(found, key=lambda one: -one[1])[:count])

    def stored(self, content_id: int) -> dict[int, float]:
        number, content_id = divmod(content_id, IDS_PER_INDEX)
        if number not in self._parts:
            return {}
        own, cosines = self._parts[number]
        place = int(np.searchsorted(own.content_ids, content_id))
        if place == len(own.content_ids) or own.content_ids[place] != content_id:
            return {}
        passages = slice(*own.bounds[place : place + 2])
        return dict(zip(own.starts[passages].tolist(), cosines[passages].tolist(), strict=True))
