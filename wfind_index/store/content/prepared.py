"""A document made ready to store. All the costly work is here, so that it runs in the parsing processes."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from wfind_index.extract.model import Extracted
from wfind_index.extract.sniff import MBOX
from wfind_index.store.content.derived import Analysis, Row, rows_of
from wfind_index.store.content.originals import Original, packed
from wfind_index.store.content.texts import PackedTexts, pack_texts
from wfind_index.text.folding import flatten
from wfind_index.urls.normalize import resolve_all


class Summary(NamedTuple):
    """The columns of `contents`."""

    reader: str
    type: str
    size: int
    title: str
    charset: str
    readable: bool
    problem: str
    words: int
    hyphenated: bool
    long_words: bool


# The distinct targets of a page's links, in order, under their tag and rel.
Edges = dict[tuple[str, str], list[str]]


class Prepared(NamedTuple):
    key: bytes
    original: Original | None  # None for a huge file that was listed but not read
    summary: Summary
    texts: PackedTexts
    rows: dict[str, Row]  # for each of `derived.TABLES`
    edges: Edges


def prepare(url: str, data: bytes | None, extracted: Extracted, reader: str) -> Prepared:
    original = None if data is None else packed(data, is_mail_box=extracted.type == MBOX)
    analysis = Analysis(extracted, flatten(extracted.text))
    summary = Summary(
        reader=reader,
        type=extracted.type,
        size=extracted.size,
        title=extracted.title,
        charset=extracted.charset,
        readable=extracted.readable,
        problem=extracted.problem,
        words=analysis.tokens.length,
        hyphenated=bool(analysis.tokens.hyphenated),
        long_words=analysis.tokens.long_words,
    )
    # The text is part of the key since the same bytes can read differently: a man page that includes another.
    key = sha256(b"".join((original.hash if original else b"", repr(summary).encode(), extracted.text.encode())))
    edges = edges_of(url, extracted.base, extracted.links, extracted.charset)
    return Prepared(key.digest(), original, summary, pack_texts(extracted, analysis.flat), rows_of(analysis), edges)


def amended(prepared: Prepared, **facts: Any) -> Prepared:
    """With other values in its summary, such as a problem that came to light later."""
    summary = prepared.summary._replace(**facts)
    if summary == prepared.summary:
        return prepared
    return prepared._replace(summary=summary, key=sha256(prepared.key + repr(summary).encode()).digest())


def edges_of(url: str, base: str, links: Sequence[tuple[str, str, str, str]], charset: str = "") -> Edges:
    hrefs: dict[tuple[str, str], list[str]] = {}
    for kind, run in groupby(links, itemgetter(1, 3)):
        hrefs.setdefault(kind, []).extend([link[0].partition("#")[0] for link in run])
    return {
        kind: list(filter(None, dict.fromkeys(resolve_all(url, base, dict.fromkeys(some), charset))))
        for kind, some in hrefs.items()
    }
