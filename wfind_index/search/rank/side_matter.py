"""Pages that name many things and explain none: changelogs, source listings, tests, built assets and data."""

import re

from wfind_index.store.records.documents import Document

_CHANGELOG = r"change-?_?logs?|changes|release(?:s|log|[-_]?notes|-\d[\d-]*)|relnotes|whats-?_?new|news|history"
_FOLDER = r"tests?|__tests__|testdata|fixtures|_modules|_sources|_static|dist|assets|vendor"
_FILE = r"(?:/test_[^/]*|/conftest\.py|[._-](?:test|spec|min|bundle)\.\w+|(?:_source|\.rs|\.[ch]|\.cpp|\.py)\.html)$"
_PATH = re.compile(rf"/({_CHANGELOG})(?:[/.]|$)|/(?:{_FOLDER})/|{_FILE}")
# A package's code says again what its API pages do, and it may carry an edition of itself, as pydantic.v1 is.
_IN_PACKAGE = re.compile(r"\.(?:pyi?|[cm]?[jt]sx?)$|[./](v\d+|deprecated|legacy)[./].*html$")
_ABOUT_CHANGES = r"\b(?:change ?log|changed|released?|releases|deprecated|new in|what.?s new|\d+\.\d+)\b"

_USUAL_MARKS, _ALL_CODE = 0.02, 0.045  # the share of braces and the like in a manual, and in source code
_SAMPLE = 6000  # bytes, from the middle
_LONGEST_LINE = 3000


def is_unasked(path: str, text: str) -> bool:
    """Whether a path within its source is that of side matter, of a kind that the text does not ask about."""
    if not (found := _PATH.search(path.lower())):
        return False
    text, kind = text.lower(), re.findall("[a-z]+", found[0])[0]
    return not (found[1] and re.search(_ABOUT_CHANGES, text)) and not re.search(rf"\b{kind.rstrip('s')}s?\b", text)


def is_unasked_in_package(path: str, text: str) -> bool:
    found = _IN_PACKAGE.search(path)
    return bool(found and not (found[1] and found[1] in text.lower()))


def code_likeness(document: Document) -> float:
    """From 0 to 1. A page with headings or terms is a manual, however many examples it has."""
    if document.record.type == "text/plain" and document.details.definitions:  # as only source code has
        return 1.0
    if len(document.details.headings) > 1 or document.details.definitions:
        return 0.0
    if document.text.startswith(("{", "[\n", "[{")):  # JSON
        return 1.0
    middle = max(len(document.encoded) - _SAMPLE, 0) // 2
    sample = document.encoded[middle : middle + _SAMPLE]
    marks = 1 - len(sample.translate(None, b"{};=_\\")) / max(len(sample), 1)
    if len(sample) > _LONGEST_LINE and b"\n" not in sample and marks > 0:
        return 1.0
    return min(max(marks - _USUAL_MARKS, 0) / (_ALL_CODE - _USUAL_MARKS), 1)
