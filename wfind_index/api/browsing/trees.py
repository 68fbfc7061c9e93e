"""A stored document's tree at less cost: those read last are kept, and a very long page is read in stretches."""

from collections import OrderedDict
from threading import Lock

from wfind_index.extract.model import EXTRACTOR_VERSION, Extracted
from wfind_index.store.content.texts import key_of
from wfind_index.store.records.documents import Document
from wfind_index.store.records.structured import structured
from wfind_index.structure.fallback import fallback_blocks
from wfind_index.structure.nodes import Heading
from wfind_index.structure.sections import main_spans

LONG_PAGE = 1_000_000  # characters of text, whose tree takes over half a second
_MOST_BYTES = 8_000_000  # of the originals whose trees are kept
_MOST_TREES = 50

_trees: OrderedDict[tuple[str, bytes], Extracted] = OrderedDict()
_lock = Lock()


def tree_of(document: Document) -> Extracted:
    key = document.url, key_of(document.store, document.record.content_id)
    found = _trees.get(key) or structured(document)
    with _lock:
        _trees[key] = found
        _trees.move_to_end(key)
        while len(_trees) > _MOST_TREES or (len(_trees) > 1 and sum(one.size for one in _trees.values()) > _MOST_BYTES):
            _trees.popitem(last=False)
    return found


def outline_of(document: Document) -> Extracted | None:
    """A long page as it is stored, with only its headings for a tree. None for any other document."""
    record = document.record
    is_current = record.reader.partition(" ")[0] == str(EXTRACTOR_VERSION)
    if record.type != "text/html" or not is_current or len(document.text) < LONG_PAGE:
        return None
    stored = document.extracted()
    return stored._replace(blocks=[Heading(start, end, level=level) for level, start, end in stored.headings])


def stretch_of(document: Document, outline: Extracted, start: int, end: int) -> Extracted:
    """With a tree that covers at least this stretch."""
    from wfind_index.extract.html.stretches import blocks_between

    if (blocks := blocks_between(document.original() or b"", outline, start, end)) is not None:
        return outline._replace(blocks=blocks)
    whole = tree_of(document)
    is_same = whole.text == outline.text
    return whole if is_same else outline._replace(blocks=fallback_blocks(outline.text, outline, start=start, end=end))


def with_menus(document: Document) -> Extracted:
    """Of a long page, only what comes before its first section has a tree."""
    if not (outline := outline_of(document)):
        return tree_of(document)
    opening = next((start for start, _ in main_spans(outline, len(outline.text)) if start), 0)
    end = next((heading.start for heading in outline.blocks if heading.start >= opening), len(outline.text))
    return stretch_of(document, outline, 0, end)
