"""The trees of the documents read last. Each part, Find and next page would otherwise parse them again."""

from collections import OrderedDict
from threading import Lock

from wfind_index.extract.model import Extracted
from wfind_index.store.content.texts import key_of
from wfind_index.store.records.documents import Document
from wfind_index.store.records.structured import structured

_MOST_CHARACTERS = 4_000_000  # a tree takes some 15 bytes for each

_trees: OrderedDict[tuple[str, bytes], Extracted] = OrderedDict()
_lock = Lock()


def tree_of(document: Document) -> Extracted:
    key = document.url, key_of(document.store, document.record.content_id)
    found = _trees.get(key) or structured(document)
    with _lock:
        _trees[key] = found
        _trees.move_to_end(key)
        size = sum(len(tree.text) for tree in _trees.values())
        while size > _MOST_CHARACTERS:
            size -= len(_trees.popitem(last=False)[1].text)
    return found
