"""What search knows of a content besides its words: its labels, how much of it is links, a sketch, its symbols."""

import re
from struct import pack
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from wfind_index.text.folding import fold, lower
from wfind_index.text.words import spaced

if TYPE_CHECKING:
    from wfind_index.extract.model import Extracted

# Stands before and after each label, so that a phrase can ask for a whole one. No word holds it.
EDGE = "¶"
SKETCH_SIZE = 24

_TITLE_BREAK = re.compile(r" [-|·»:]+ |: | \(")
_SECTION_NUMBER = re.compile(r"\0(?:(?:chapter |appendix |part )(?:\d+|[a-z]+)\.|(?:[a-z]\.|\d+\.)(?:\d+\.?)*) ")
_PARAMETERS = re.compile(r"\([^\0]*")
_ONLY_PUNCTUATION = bytes(code if 32 < code < 127 and not chr(code).isalnum() else 32 for code in range(256))


class Labels(NamedTuple):
    """The columns of `labels`."""

    title: str
    headings: str
    anchors: str


class Profile(NamedTuple):
    labels: Labels
    link_share: int  # the percentage of the text, menus aside, that is the text of links
    sketch: bytes  # the smallest hashes of its words; two texts share about as much of these as of their words
    symbols: bytes  # its distinct runs of ASCII punctuation, which tell whether it may hold ->> or __all__


def profile_of(extracted: "Extracted", flat: str, terms: str) -> Profile:
    menus = done = 0
    for start, end in sorted(extracted.navigation):  # they may nest
        menus, done = menus + max(end - max(start, done), 0), max(done, end)
    words = terms.encode().split()
    small = (3 * SKETCH_SIZE << 32) // (len(words) + 1)  # enough will be below this, and the rest need no sorting
    hashes = sorted([value for value in map(crc32, words) if value < small])[:SKETCH_SIZE]
    linked = extracted.linked
    if linked is None:
        linked = max(sum([len(link.text) for link in extracted.links]) - menus, 0)
    share = min(100 * linked // (max(len(extracted.text) - menus, 0) + 1), 100)
    return Profile(labels_of(extracted), share, pack(f"<{len(hashes)}I", *hashes), b" ".join(symbols_of(flat)))


def symbols_of(flat: str) -> list[bytes]:
    found: set[bytes] = set()
    start = 0
    while start < len(flat):  # in slices, which bound the memory that a huge text takes
        end = flat.find(" ", start + 1_000_000) + 1 or len(flat)
        found.update(flat[start:end].encode().translate(_ONLY_PUNCTUATION).split())
        start = end
    return sorted(found)


def labels_of(extracted: "Extracted") -> Labels:
    text, menus = extracted.text, extracted.navigation
    headings = [text[start:end] for _, start, end in extracted.headings if not any(a <= start < b for a, b in menus)]
    anchors = _PARAMETERS.sub("", "\0".join([name for name, _ in extracted.anchors]))  # put(K,V) is a name for put
    return Labels(_words("\0".join(title_parts(extracted.title))), _words("\0".join(headings)), _words(anchors))


def title_parts(title: str) -> list[str]:
    """A title often has a name, a description and the name of its site."""
    return _TITLE_BREAK.split(fold(title))


def unnumbered(label: str) -> str:
    """Folded, in lower case, and without a section number."""
    return _SECTION_NUMBER.sub("\0", "\0" + lower(fold(label)))[1:]


def _words(labels: str) -> str:
    # A capital passes through `spaced`, and is quicker to deal with than the edge itself.
    return spaced(f"\0{unnumbered(labels)}\0".replace("\0", " E ")).replace("E", EDGE) if labels else ""
