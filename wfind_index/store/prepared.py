"""A document made ready to store. All the costly work is here, so that it runs in the parsing processes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from wfind_index.extract.model import Details, Extracted
from wfind_index.store.packing import pack, pack_json, packer
from wfind_index.store.profiles import Profile, profile_of
from wfind_index.store.tokens import tokenize
from wfind_index.text.folding import flatten
from wfind_index.urls.normalize import resolve_all


class Original(NamedTuple):
    hash: bytes
    size: int
    data: bytes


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
    texts: tuple[bytes, bytes, bytes, bytes]  # the columns of `texts`
    postings: tuple[str, str]
    terms: str
    edges: Edges
    profile: Profile


def prepare(url: str, data: bytes | None, extracted: Extracted, reader: str) -> Prepared:
    original = None if data is None else Original(sha256(data).digest(), len(data), pack(data))
    flat = flatten(extracted.text)
    tokens = tokenize(extracted.text, flat)
    flat_bytes, text_bytes = flat.encode(), extracted.text.encode()
    pack_against_flat = packer(flat_bytes)
    texts = (
        pack(flat_bytes),
        pack_json({name: getattr(extracted, name) for name in Details._fields}),
        pack_against_flat(text_bytes),
        pack_against_flat("\0".join(map("\0".join, zip(*extracted.links, strict=True))).encode()),  # by column
    )
    summary = Summary(
        reader, extracted.type, extracted.size, extracted.title, extracted.charset, extracted.readable,
        extracted.problem, tokens.length, bool(tokens.hyphenated), tokens.long_words,
    )  # fmt: skip
    # The text is part of the key since the same bytes can read differently: a man page that includes another.
    key = sha256(b"".join((original.hash if original else b"", repr(summary).encode(), text_bytes))).digest()
    edges = edges_of(url, extracted.base, extracted.links)
    postings, terms = (tokens.words, tokens.hyphenated), " ".join(tokens.terms)
    return Prepared(key, original, summary, texts, postings, terms, edges, profile_of(extracted, flat, terms))


def edges_of(url: str, base: str, links: Sequence[tuple[str, str, str, str]]) -> Edges:
    hrefs: dict[tuple[str, str], dict[str, None]] = {}
    for href, tag, rel in dict.fromkeys([(href.partition("#")[0], tag, rel) for href, tag, _, rel in links]):
        hrefs.setdefault((tag, rel), {})[href] = None
    return {
        kind: [target for target in dict.fromkeys(resolve_all(url, base, some)) if target]
        for kind, some in hrefs.items()
    }
