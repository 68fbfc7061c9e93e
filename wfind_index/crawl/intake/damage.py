"""Whether a new copy of a file is damaged where the stored one is whole."""

from wfind_index.extract import sniff
from wfind_index.store.content.prepared import Summary
from wfind_index.store.records.documents import Record


def damage(stored: Record, new: Summary) -> str:
    """Why the new copy must not replace the stored one; "" if it may."""
    if not stored.readable:
        return ""
    if new.problem and not new.readable:
        return new.problem
    # What is left of a cut file may be read in part, or no longer show its type. Text has no end that could be missed.
    if stored.type.startswith("application/") and not stored.problem and new.size < stored.size:
        if new.problem:
            return f"{new.problem}; -force takes it"
        if new.type in (sniff.ZIP, sniff.BINARY):
            return "it has no text, and may be cut short; -force takes it"
    return ""
