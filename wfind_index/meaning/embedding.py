"""Giving a vector to each passage that has none. Work is committed as it goes, so an interrupted run resumes."""

from collections.abc import Callable
from hashlib import blake2b

from wfind_index.meaning.model import Model
from wfind_index.search.retrieve.passages import Passages, Span
from wfind_index.store.content import vectors
from wfind_index.store.content.profiles import title_parts
from wfind_index.store.content.texts import Content
from wfind_index.store.database import Store
from wfind_index.store.records import contents
from wfind_index.text.folding import LINE_HYPHEN, collapse

_BATCH = 64  # passages, between looks at the clock for a commit
_LONGEST_HEADING = 100


def embed(store: Store, model: Model, contents: list[int], report: Callable[[int, int], None]) -> int:
    """Says how many passages the model was run on. `report` gets the contents done, and their number."""
    import numpy as np

    made = 0
    for done, content_id in enumerate(contents):
        report(done, len(contents))
        passages = _passages(store, content_id, model.usage.tokens)
        new = list({key: text for _, key, text in passages if not vectors.has(store, key)}.items())
        for first in range(0, len(new), _BATCH):
            keys, texts = zip(*new[first : first + _BATCH], strict=True)
            for key, vector in zip(keys, model.passage_vectors(texts), strict=True):
                scaled = vector * (127 / max(np.abs(vector).max(), 1e-9))
                vectors.add(store, key, np.rint(scaled).astype(np.int8).tobytes())
            store.commit_if_due()
        vectors.complete(store, content_id, [(start, key) for start, key, _ in passages])
        made += len(new)
    report(len(contents), len(contents))
    return made


def _passages(store: Store, content_id: int, tokens: int) -> list[tuple[int, int, str]]:
    """The start, key and text of each. The key tells how many tokens the model reads, too."""
    content = Content(store, content_id)
    title = contents.title(store, content_id)
    passages = Passages(content.text, content.details, title)
    spans = [passages[number] for number in range(len(passages))]
    texts = [in_context(content.text, span, title_parts(title)[0]) for span in spans]
    keys = [int.from_bytes(blake2b(f"{tokens} {text}".encode(), digest_size=8).digest(), signed=True) for text in texts]
    return [(span.start, key, text) for span, key, text in zip(spans, keys, texts, strict=True)]


def in_context(text: str, span: Span, title: str) -> str:
    """A passage as the model gets it: after the name of its page and its heading."""
    above = [heading for heading in span.under if heading.start < span.start][-1:]
    headings = [text[one.start : min(one.end, one.start + _LONGEST_HEADING)] for one in above]
    pieces = dict.fromkeys(filter(None, [title, *headings, text[span.start : span.end]]))
    return collapse(": ".join(pieces).replace(LINE_HYPHEN, ""))
