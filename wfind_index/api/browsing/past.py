"""The images and members that went with an earlier version of a document."""

from collections.abc import Sequence
from contextlib import suppress

from wfind_index.api.browsing.targets import Target
from wfind_index.api.changes import version_at
from wfind_index.errors import MissingDocumentError
from wfind_index.store.database import Store
from wfind_index.store.history import runs
from wfind_index.store.records.documents import Document


def last_moment(earlier: Document) -> float:
    """When it was last whole. The run that replaced it may have replaced its images before or after it."""
    record = earlier.record
    started = runs.started_before(earlier.store, record.checked)
    return started if started > record.fetched else (record.fetched + record.checked) / 2


def as_it_was(stores: Sequence[Store], target: Target, when: float) -> Target:
    """One that is not kept from then counts as not stored, since today's may show something else."""
    with suppress(MissingDocumentError):
        if found := version_at(stores, target.url, when):
            version, document = found
            return Target(document.url, target.fragment, document.record.type, version.id if version.until else None)
    return target._replace(type=None)
