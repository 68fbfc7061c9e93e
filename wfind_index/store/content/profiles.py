"""What search knows of a content besides its words: its labels, how much of it is links, a sketch, its symbols."""

import re
from functools import lru_cache
from itertools import filterfalse
from struct import pack, unpack
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from wfind_index.store.content.tokens import LONGEST_TERM, Tokens, Words
from wfind_index.structure.sections import Span, main_spans
from wfind_index.text.camelcase import split_parts
from wfind_index.text.folding import fold, lower
from wfind_index.text.stemming import primary_language
from wfind_index.text.words import spaced

if TYPE_CHECKING:
    from wfind_index.extract.model import Extracted

# In a phrase, stands for the beginning or the end of a label. No word holds it.
EDGE = "¶"

_SKETCH_SIZE = 32
_SKETCHED = 2000  # characters
_HEAD_LINKS = 200
_SUMMARY, _SUMMARY_PARTS = 250, 4  # characters, and the pieces between menus that they may come from

_TITLE_BREAK = re.compile(r" [-|·»:]+ |: | \(")
_SECTION_NUMBER = re.compile(r"\0(?:(?:chapter |appendix |part )(?:\d+|[a-z]+)\.|(?:[a-z]\.|\d+\.)(?:\d+\.?)*) ")
# Not compiled here, since every search imports this module.
_PARAMETERS = r"\([^\0]*"
_AFTER_A_NAME = r"(?<=\w) ?[(\[=<][^\0]*"
_BLOCK_NAME = r"\n\n([A-Za-z_]\w*)(?: \(|\([^\n]{0,200}(?=\n\n)|\t)"
_LONGEST_TERM = 200  # characters
_ONLY_PUNCTUATION = bytes(code if 32 < code < 127 and not chr(code).isalnum() else 32 for code in range(256))


class Labels(NamedTuple):
    """The columns of `labels`."""

    title: str
    summary: str  # the first lines of its main content
    headings: str
    anchors: str
    terms: str  # the names that it defines, without their parameters
    parts: str  # the words that it has only within camelCase names


class Profile(NamedTuple):
    labels: Labels
    link_share: int  # the percentage of the text, menus aside, that is the text of links
    words: int
    language: str
    title_key: int  # the same for titles that differ only in their numbers and in the name of the site
    digest: int  # of its main content
    canonical: str  # the address that it gives as its own, as written
    sketch: bytes  # the smallest hashes of the words that its main content begins with
    symbols: bytes  # its distinct runs of ASCII punctuation, which tell whether it may hold ->> or __all__


def profile_of(extracted: "Extracted", flat: str, tokens: Tokens) -> Profile:
    main = main_spans(extracted, len(extracted.text))
    main_length = sum(end - start for start, end in main)
    linked = extracted.linked
    if linked is None:
        linked = max(sum([len(link.text) for link in extracted.links]) - (len(extracted.text) - main_length), 0)
    return Profile(
        _labels(extracted, main, tokens),
        link_share=min(100 * linked // (main_length + 1), 100),
        words=tokens.length,
        language=primary_language(extracted.language),
        title_key=crc32(lower(title_parts(extracted.title)[0]).encode().translate(None, b"0123456789. ")),
        digest=crc32("".join([extracted.text[start:end] for start, end in main]).encode()),
        canonical=next((link.href for link in extracted.links[:_HEAD_LINKS] if link.rel == "canonical"), ""),
        sketch=_sketch(" ".join(extracted.text[start : min(end, start + _SKETCHED)] for start, end in main)),
        symbols=b" ".join(symbols_of(flat)),
    )


def _sketch(text: str) -> bytes:
    hashes = sorted(map(crc32, set(spaced(text[:_SKETCHED].lower()).encode().split())))[:_SKETCH_SIZE]
    return pack(f"<{len(hashes)}I", *hashes)


def likeness(first: bytes, second: bytes) -> float:
    """From two sketches, about the share of their words that the texts have in common."""
    ours, theirs = (set(unpack(f"<{len(sketch) // 4}I", sketch)) for sketch in (first, second))
    smallest = sorted(ours | theirs)[:_SKETCH_SIZE]
    return len(ours.intersection(theirs, smallest)) / max(len(smallest), 1)


def symbols_of(flat: str) -> list[bytes]:
    found: set[bytes] = set()
    start = 0
    while start < len(flat):  # in slices, which bound the memory that a huge text takes
        end = flat.find(" ", start + 1_000_000) + 1 or len(flat)
        found.update(flat[start:end].encode().translate(_ONLY_PUNCTUATION).split())
        start = end
    return sorted(found)


def _labels(extracted: "Extracted", main: list[Span], tokens: Tokens) -> Labels:
    text, menus = extracted.text, extracted.navigation
    headings = [text[start:end] for _, start, end in extracted.headings if not any(a <= start < b for a, b in menus)]
    anchors = re.sub(_PARAMETERS, "", "\0".join([name for name, _ in extracted.anchors]))  # put(K,V) is a name for put
    names = filterfalse(str.isupper, filterfalse(str.istitle, tokens.capitalized))
    parts = set(" ".join(map(_parts, names)).split()) - tokens.terms
    return Labels(
        _words("\0".join(title_parts(extracted.title))),
        spaced(lower(fold(_summary(extracted, main)))),
        _words("\0".join(headings)),
        _words(anchors),
        _words(_terms(extracted)),
        " ".join(sorted(parts)),
    )


def _summary(extracted: "Extracted", main: list[Span]) -> str:
    text, title = extracted.text, extracted.title
    opening = " ".join([text[start : min(end, start + len(title) + _SUMMARY)] for start, end in main[:_SUMMARY_PARTS]])
    return opening.removeprefix(title).lstrip()[:_SUMMARY]


def _terms(extracted: "Extracted") -> str:
    """Those of lists of definitions, and names that begin a block as in a table of functions."""
    text = extracted.text
    terms = "\0".join([text[start : min(end, start + _LONGEST_TERM)] for _, start, end, _ in extracted.definitions])
    names = re.sub(_AFTER_A_NAME, "", terms).replace(", ", "\0").split("\0")
    return "\0".join(filter(None, dict.fromkeys(names + re.findall(_BLOCK_NAME, text))))


@lru_cache(maxsize=65536)
def _parts(name: str) -> str:
    """None of what only looks like a name, such as base64, which has many parts of a few letters."""
    parts = lower(split_parts(name[:LONGEST_TERM])).split()
    is_noise = len(parts) >= 5 and len(name) <= 3 * len(parts)
    return "" if is_noise else " ".join(part for part in parts if len(part) > 1)


def title_parts(title: str) -> list[str]:
    """A title often has a name, a description and the name of its site."""
    return _TITLE_BREAK.split(fold(title))


def unnumbered(label: str) -> str:
    """Folded, in lower case, and without a section number."""
    return _SECTION_NUMBER.sub("\0", "\0" + lower(fold(label)))[1:]


def _words(labels: str) -> str:
    """Each label with its first and last word once more, joined to the edge. An edge alone would be slow to seek."""
    # A capital passes through `spaced`, and is quicker to deal with than the edge itself.
    each = filter(None, map(str.split, spaced(unnumbered(labels).replace("\0", " E ")).split("E")))
    return " ".join([f"{EDGE}{some[0]} {' '.join(some)} {some[-1]}{EDGE}" for some in each])


def as_labelled(phrase: Words) -> Words:
    """A phrase with edges in it, as the index of labels has it."""
    found: list[str] = []
    for before, word, after in zip(("", *phrase), phrase, (*phrase[1:], ""), strict=False):
        if word != EDGE:
            found += [EDGE + word] * (before == EDGE) + [word] + [word.removesuffix("*") + EDGE] * (after == EDGE)
    return tuple(found)
