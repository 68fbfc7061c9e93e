"""How much of one copy's text survives in another. It tells an edit from a loss."""

import re
from collections import Counter

from wfind_index.errors import StoreError
from wfind_index.extract.model import Details
from wfind_index.store.content.texts import Content
from wfind_index.store.database import Store
from wfind_index.structure.sections import main_text
from wfind_index.text.words import words

MOST_COMPARED = 500_000  # characters
_ID = re.compile(r"\d|^[a-f]{8,}$")


def main_words(text: str, details: Details) -> list[str]:
    """Without menus, which a wall may keep and a redesign may drop."""
    return words(main_text(text, details)[:MOST_COMPARED]) or words(text[:MOST_COMPARED])


def tally(some: list[str]) -> Counter[str]:
    """All numbers and ids count as one word: a table with new figures is the same table."""
    counts = Counter(some)
    counts["0"] = sum(counts.pop(word) for word in list(filter(_ID.search, counts)))
    return +counts


def kept_share(old: Counter[str], new: Counter[str]) -> float:
    return (old & new).total() / old.total() if old else 1.0


def lost_most(store: Store, before_id: int, after_id: int) -> bool:
    try:
        before, after = Content(store, before_id), Content(store, after_id)
        if len(before.text) > MOST_COMPARED and len(after.text) <= len(before.text) / 2:
            return True
        return kept_share(*(tally(main_words(one.text, one.details)) for one in (before, after))) < 0.5
    except StoreError:  # a damaged copy must not stop a good one from being stored
        return False
