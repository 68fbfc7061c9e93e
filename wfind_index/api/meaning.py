"""Vectors: making them, keeping them current, and using them for a question."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.store.content import vectors
from wfind_index.store.database import Store

if TYPE_CHECKING:
    from wfind_index.crawl.summary import Watch
    from wfind_index.meaning.model import Model
    from wfind_index.meaning.similarity import Similarities
    from wfind_index.search.retrieve.catalog import Catalog


class EmbedSummary(NamedTuple):
    documents: int  # whose passages had no vectors
    passages: int  # that the model was run on; the others had the text of one that it knew
    model: str


def embed(store: Store, name: str | None, watch: Watch) -> EmbedSummary:
    """Vectors that saw another length of their passages are renewed one by one, and serve until then."""
    used = vectors.model_used(store)
    name, loaded = download(name or (used.name if used else None))
    vectors.use_model(store, vectors.ModelUsed(name, loaded.fingerprint))
    store.commit()
    contents = vectors.waiting(store, renewing=vectors.tokens_read(store) != loaded.usage.tokens)
    made = _embed(store, loaded, contents, watch)
    vectors.note_tokens_read(store, loaded.usage.tokens)
    return EmbedSummary(len(contents), made, name)


def download(name: str | None) -> tuple[str, Model]:
    """Its full name, and the model, which shows that it can be run."""
    from wfind_index.meaning import files, model

    name = files.full_name(name) if name else files.DEFAULT_MODEL
    return name, model.load(name, download=True)


def drop_vectors(store: Store) -> None:
    vectors.use_model(store, None)


def catch_up(store: Store, watch: Watch) -> None:
    """After a writer. Without the model it is left to a later one, and questions say what is missing."""
    from contextlib import suppress

    from wfind_index.meaning.files import ModelError

    if contents := vectors.waiting(store):
        with suppress(ModelError):
            _embed(store, _model_of(store), contents, watch)
    if not vectors.waiting(store):  # else a passage that is back after `reindex` would lose its vector
        vectors.drop_unused(store)


def _embed(store: Store, model: Model, contents: list[int], watch: Watch) -> int:
    from wfind_index.crawl.summary import Progress
    from wfind_index.meaning import embedding

    def report(done: int, known: int) -> None:
        if watch:
            watch(Progress(done, known, "embedding", None))

    return embedding.embed(store, model, contents, report)


def _model_of(store: Store) -> Model:
    from wfind_index.meaning import files, model

    used = vectors.model_used(store)
    assert used
    loaded = model.load(used.name)
    if loaded.fingerprint != used.fingerprint:
        raise files.ModelError(f"{used.name} is no longer the model that made the vectors; run `wfind-index embed`")
    return loaded


def similarities(catalog: Catalog, notes: list[str], question: str) -> Similarities | None:
    """None if there is no model to ask. `notes` gets the reasons, where one was expected."""
    stores = [lookup.store for lookup in catalog.lookups]
    model, embedded = _model_for(stores, notes)
    if not model:
        return None
    from wfind_index.meaning.similarity import Similarities

    if behind := sum(len(vectors.waiting(store)) for store in embedded):
        notes.append(f"documents without vectors yet, found by their words alone: {behind:,}; run `wfind-index embed`")
    return Similarities(catalog, model, question, embedded)


def _model_for(stores: Sequence[Store], notes: list[str]) -> tuple[Model | None, list[Store]]:
    """That of the first index with vectors, and the indexes whose vectors it made; or else the default one."""
    from wfind_index.meaning.files import ModelError
    from wfind_index.meaning.model import on_this_machine

    used = {store: one for store in stores if (one := vectors.model_used(store))}
    try:
        model = _model_of(next(iter(used))) if used else on_this_machine()
    except ModelError as error:
        notes.append(f"ranked by words alone, without meaning: {error}")
        return None, []
    return model, [store for store, one in used.items() if model and one.fingerprint == model.fingerprint]
