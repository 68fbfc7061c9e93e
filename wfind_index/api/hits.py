"""What the API and -json give for each document."""

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from wfind_index.api.staleness import stale_cause
from wfind_index.query.subject import Subject
from wfind_index.store.records.sources import Root, root_of

if TYPE_CHECKING:
    from wfind_index.query.lines import Line
    from wfind_index.store.records.documents import Document


class _HitFields(NamedTuple):
    url: str
    title: str
    type: str | None
    size: int | None
    modified: str | None
    fetched: str | None
    undecided: bool = False  # the tests could not decide, and it has the benefit of the doubt
    stale: bool = (
        False  # the last attempt to fetch it failed, or its file has changed, and this is the copy from before
    )
    truncated: bool = False  # only its beginning was fetched
    lines: Sequence["Line"] = ()  # a list with -lines or -context
    trace: Sequence[str] = ()  # a list with -print trace: the pages that led here, the latest first
    index: str = ""  # type: ignore[assignment]
    ocr: bool = False  # some of its text is from OCR, and may have errors
    source: str = ""  # the name of its site, folder, feed or package
    version: str = (
        ""  # of that source, or its folder for one; it ends in " (unconfirmed)" if a site may document another
    )


class Hit(_HitFields):
    """Times are ISO 8601 in UTC. A field is None when nothing was fetched that would tell."""

    __slots__ = ()

    def _asdict(self) -> dict[str, Any]:
        """What -json prints, which leaves out the lists that were not asked for."""
        fields = {name: value for name, value in super()._asdict().items() if value != ()}
        if self.lines:
            fields["lines"] = list(map(_line_fields, self.lines))
        return fields


def _line_fields(line: "Line") -> dict[str, Any]:
    fields = {"line": line.number, "page": line.page, "text": line.text, "matches": list(map(list, line.marks))}
    return fields | {"context": True} if line.context else fields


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


def ocr_pages(document: "Document") -> Sequence[int]:
    """From 0. Only the few documents that were read with -ocr have their details unpacked for this."""
    return document.details.ocr_pages if document.record.readable and "ocr=" in document.record.reader else ()


def source_of(document: "Document") -> tuple[str, str]:
    """The name and the version that a hit shows."""
    if not (root := root_of(document.store, document.url)):
        return "", ""
    return root.name, (root.version or _folder_version(document, root)) + " (unconfirmed)" * (not root.confirmed)


def _folder_version(document: "Document", root: Root) -> str:
    """Of a source that holds several. On a disk, a folder such as `main` or `dev` is seldom a version."""
    from wfind_index.store.content.copy_keys import version_of
    from wfind_index.urls.addresses import UNRELEASED

    version = version_of(document.url, document.record.title)
    is_inside = f"/{version}/" in document.url[len(root.prefix) - 1 :].lower()
    return version if is_inside and (root.kind == "site" or version not in UNRELEASED) else ""


def describe(subject: Subject) -> Hit:
    if subject.document:
        record = subject.document.record
        source, version = source_of(subject.document)
        return Hit(
            url=record.url,
            title=record.title,
            type=record.type,
            size=record.size,
            modified=optional_time(record.modified),
            fetched=iso_time(record.fetched),
            stale=bool(stale_cause(subject.document)),
            truncated=bool(record.truncated),
            index=subject.document.store.name,
            ocr=bool(ocr_pages(subject.document)),
            source=source,
            version=version,
        )
    if head := subject.head:
        return Hit(subject.url, "", head.type or None, head.size, optional_time(head.modified), iso_time(head.fetched))
    return Hit(subject.url, "", None, None, None, None)
