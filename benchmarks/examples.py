"""The values of every feature for the candidates of labelled searches. They are kept, since fitting is far quicker."""

import dbm.dumb
import pickle
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.labelled import Labelled
from wfind_index import Index
from wfind_index.meaning.model import on_this_machine
from wfind_index.meaning.similarity import Similarities
from wfind_index.search.parse.syntax import readings_of
from wfind_index.search.rank import index_features, page_features, passage_features, weights
from wfind_index.search.rank.pipeline import Ranking
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.search.retrieve.matches import first_matching

BEFORE_READING = [one.__name__ for one in (*index_features.FEATURES, *page_features.LISTED, *page_features.COUNTED)]
AFTER_READING = [one.__name__ for one in (*page_features.READ, *passage_features.ROUGH, *passage_features.CLOSE)]
NAMES = [*BEFORE_READING, *AFTER_READING, "meaning"]


class Example(NamedTuple):
    """One search. Its arrays have a row for each passage that was looked at, those of one page together."""

    text: str
    is_question: bool
    values: np.ndarray  # a column for each of NAMES
    pages: np.ndarray  # the number of its page
    right_page: np.ndarray
    answer_at: np.ndarray | None  # the offset of the answer in it, or -1; None if only the page is known
    lengths: np.ndarray
    unread: np.ndarray  # a row for each page that might have been read, with the columns of BEFORE_READING
    right_unread: np.ndarray


class RememberingModel:
    """The default model, with its vectors of passages on disk."""

    def __init__(self, path: Path) -> None:
        self._model, self._known = on_this_machine(), dbm.dumb.open(str(path))  # noqa: SIM115
        self.question_vector = self._model.question_vector

    def passage_vectors(self, texts: Sequence[str]) -> list[np.ndarray]:
        keys = {text: sha256(text.encode()).hexdigest()[:20] for text in texts}
        new = [text for text, key in keys.items() if key not in self._known]
        for text, vector in zip(new, self._model.passage_vectors(new), strict=True):
            self._known[keys[text]] = vector.tobytes()
        return [np.frombuffer(self._known[keys[text]], np.float32) for text in texts]


def examples(
    index: Path, searches: Callable[[], list[Labelled]], kept: Path, model: RememberingModel | None
) -> list[Example]:
    """The candidates are those of today's weights."""
    if not kept.exists():
        with Index(index) as opened, opened.sessions.reading() as stores:
            kept.write_bytes(pickle.dumps([_example(Catalog(stores), one, model) for one in searches()]))
    return pickle.loads(kept.read_bytes())


def _example(catalog: Catalog, search: Labelled, model: RememberingModel | None) -> Example:
    matches = first_matching(catalog, readings_of(search.text, catalog), every=False)
    question = matches.request.question
    meaning = Similarities(catalog, model, question.gist) if model and question else None
    row = dict.fromkeys(NAMES, 0.0) | (weights.QUESTION if question else weights.WORDS)
    ranking = Ranking(matches, each_copy=False, meaning=meaning, row=row)
    pages = tuple(page.partition("#")[0] for page in search.pages)
    search = search._replace(pages=pages)
    rows, unread = [], []
    for number, group in enumerate(ranking.hits[:100]):
        values = ranking.values(group.entry)
        url = next((one.url for one in (group.entry, *group.copies) if one.url.endswith(pages)), "")
        unread.append(([values.get(name, 0.0) for name in BEFORE_READING], bool(url)))
        for _, span, own in ranking.passages(group.entry) if AFTER_READING[0] in values else ():
            text = catalog.document(group.entry).text
            heading = " ".join(text[one.start : one.end] for one in span.under)
            at = search.answered_at(url, heading, text[span.start : span.end])
            columns = [own.get(name, values.get(name, 0.0)) for name in NAMES]
            rows.append((columns, number, bool(url), -1 if at is None else at, span.end - span.start))
    return Example(
        search.text,
        bool(question),
        np.array([row[0] for row in rows], np.float32).reshape(-1, len(NAMES)),
        np.array([row[1] for row in rows], int),
        np.array([row[2] for row in rows], bool),
        np.array([row[3] for row in rows], int) if search.answer else None,
        np.array([row[4] for row in rows], int),
        np.array([row[0] for row in unread], np.float32).reshape(-1, len(BEFORE_READING)),
        np.array([row[1] for row in unread], bool),
    )
