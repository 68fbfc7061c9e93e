"""The store as a source of documents for pipe sections."""

from collections.abc import Sequence

from wfind_index.query.results import Result
from wfind_index.query.steps import Arrival, Step
from wfind_index.query.subject import Head, Subject
from wfind_index.store.database import Store
from wfind_index.store.records import attempts, documents
from wfind_index.store.records.documents import Document


def subject_of(document: Document, head: bool) -> Subject:
    """Only what was asked for, so that results never depend on what else happens to be stored."""
    return Subject(document.url, Head.of(document)) if head else Subject(document.url, document=document)


class StoredLibrary:
    def __init__(self, stores: Sequence[Store]) -> None:
        self._stores = stores
        self._arrived: list[Arrival] = []

    def ask(self, step: Step, head: bool) -> None:
        self._arrived.append(self._answer(step, head))

    def arrivals(self) -> list[Arrival]:
        arrived, self._arrived = self._arrived, []
        return arrived

    def complete(self, result: Result) -> Result:
        """With its document, if that is stored, even though no test needed it."""
        document = result.subject.document or self._find(result.subject.url)
        return result._replace(subject=Subject(result.url, result.subject.head, document))

    def _find(self, url: str) -> Document | None:
        return next(filter(None, (documents.find(store, url) for store in self._stores)), None)

    def _answer(self, step: Step, head: bool) -> Arrival:
        if document := self._find(step.url):
            return Arrival(step, subject_of(document, head))
        for store in self._stores:
            if (attempt := attempts.last_attempt(store, step.url)) and attempt.location:
                return Arrival(step, location=attempt.location)
        return Arrival(step, failure="failed", cause="not in the index")
