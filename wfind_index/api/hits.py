"""What the API and -json give for each document."""

import time
from typing import NamedTuple

from wfind_index.query.results import Result
from wfind_index.query.subject import Subject


class Hit(NamedTuple):
    """Times are ISO 8601 in UTC. A field is None when nothing was fetched that would tell."""

    url: str
    title: str
    type: str | None
    size: int | None
    modified: str | None
    fetched: str | None
    undecided: bool = False  # the tests could not decide, and it has the benefit of the doubt
    stale: bool = False  # the last attempt to fetch it failed, and this is the copy from before
    truncated: bool = False  # only its beginning was fetched


class StoredDocument(NamedTuple):
    url: str
    title: str
    type: str
    size: int
    modified: str | None
    fetched: str
    text: str  # as `show` prints it
    raw: bytes | None  # None for a huge file that was listed but not read
    headers: list[tuple[str, str]]  # the document's own: author and the like
    links: list[str]


def iso_time(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def optional_time(seconds: float | None) -> str | None:
    return None if seconds is None else iso_time(seconds)


def hit_of(result: Result) -> Hit:
    return describe(result.subject)._replace(url=result.url, undecided=result.undecided)


def describe(subject: Subject) -> Hit:
    if subject.document:
        record = subject.document.record
        return Hit(
            record.url, record.title, record.type, record.size, optional_time(record.modified),
            iso_time(record.fetched), stale=bool(record.stale), truncated=bool(record.truncated),
        )  # fmt: skip
    if head := subject.head:
        return Hit(subject.url, "", head.type or None, head.size, optional_time(head.modified), iso_time(head.fetched))
    return Hit(subject.url, "", None, None, None, None)
