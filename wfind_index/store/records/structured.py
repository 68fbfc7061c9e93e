"""A stored document's tree, made on demand from its original."""

from wfind_index.extract.document import extract
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source
from wfind_index.store.records.documents import Document
from wfind_index.structure.fallback import fallback_blocks
from wfind_index.urls.files import file_path, is_local

LARGEST_REREAD = 16_000_000  # bytes, after unpacking
_COSTLY_TYPES = ("application/pdf", "application/postscript", "image/", "audio/")
_CONTEXTS = (80, 30, 12)  # characters by which a place is known again


def structured(document: Document) -> Extracted:
    """The document with its `blocks`.

    It is read again by today's reader, so its text may differ from one that an earlier release stored: `moved` carries
    an offset across. Where that is costly or impossible, it has the stored text and a tree of paragraphs.
    """
    found = _read_again(document) or document.extracted()
    if found.blocks:
        return found
    return found._replace(blocks=fallback_blocks(found.text, found, own_lines=found.type == "text/plain"))


def _read_again(document: Document) -> Extracted | None:
    record = document.record
    if not record.readable or record.size > LARGEST_REREAD or record.type.startswith(_COSTLY_TYPES):
        return None
    data = document.original()
    if data is None:
        return None
    path = file_path(document.url) if is_local(document.url) else ""
    found = extract(
        Source(data, record.charset, path, truncated=bool(record.truncated), structured=True, url=document.url)
    )
    # A man page may have included a file that is gone by now.
    return found if found.readable and found.problem in ("", record.problem) else None


def moved(document: Document, found: Extracted, offset: int) -> int:
    """The place in the text of `structured` that an offset in the stored text stands for."""
    old, new = document.text, found.text
    if old == new:
        return offset
    if offset >= len(old):
        return len(new)
    anchors = dict(found.anchors)
    shared = [(at, anchors[name]) for name, at in document.details.anchors if at <= offset and name in anchors]
    old_anchor, new_anchor = max(shared, default=(0, 0))
    guess = min(new_anchor + offset - old_anchor, len(new))
    if offset == old_anchor:
        return guess
    for size in _CONTEXTS:
        context = old[offset : offset + size]
        places = [at for at in (new.find(context, guess), new.rfind(context, new_anchor, guess + size)) if at >= 0]
        if places and abs((nearest := min(places, key=lambda at: abs(at - guess))) - guess) <= offset - old_anchor:
            return nearest
    return guess
