"""How likely a page is to explain something, rather than to list it or to be a program's source or data."""

from wfind_index.store.records.documents import Document
from wfind_index.store.signals import Entry

LIST_PENALTY = 0.6  # for a page that is nothing but links
CODE_PENALTY = 0.4

# Lists of links, such as indexes, tables of contents and cross-references, have every word and explain none.
_BY_LINK_SHARE = [1 - LIST_PENALTY * min(max(share - 12, 0) / 30, 1) for share in range(101)]
_SAMPLE = 6000  # characters, from the middle
_CODE_MARKS = b"{};=_\\"
_USUAL_MARKS, _ALL_CODE = 0.02, 0.045  # their share of a manual's text, and of source code
_LONGEST_LINE = 3000


def not_a_list(entry: Entry) -> float:
    """From 1 down."""
    return _BY_LINK_SHARE[entry.link_share]


def not_code(document: Document) -> float:
    """From 1 down. A page with sections is a manual, however many examples it has."""
    if not document.record.readable or len(document.details.headings) > 1:
        return 1.0
    middle = max(len(document.encoded) - _SAMPLE, 0) // 2
    sample = document.encoded[middle : middle + _SAMPLE]
    marks = 1 - len(sample.translate(None, _CODE_MARKS)) / max(len(sample), 1) if sample else 0.0
    is_generated = len(sample) > _LONGEST_LINE and b"\n" not in sample and marks > 0
    return 1 - CODE_PENALTY * (1 if is_generated else min(max(marks - _USUAL_MARKS, 0) / (_ALL_CODE - _USUAL_MARKS), 1))
