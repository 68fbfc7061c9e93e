from types import SimpleNamespace

from wfind_index.extract.model import Details, Extracted
from wfind_index.store.records.structured import moved


def test_an_offset_in_an_older_text_is_found_again():
    old = "Limits¶\n\nUp to 231 rows.\n\nLocks¶\n\nA lock is held.\n\nIt is then released.\n\n"
    new = old.replace("¶", "").replace("231", "2^31").replace("A lock", "\t\t\tA lock")
    stored = SimpleNamespace(text=old, details=Details(anchors=[("locks", old.index("Locks"))]))
    found = Extracted("text/html", 0, new, anchors=[("locks", new.index("Locks"))])
    for words in ("Limits", "rows", "Locks", "It is then"):
        assert moved(stored, found, old.index(words)) == new.index(words)
    assert moved(stored, found, len(old)) == len(new)
