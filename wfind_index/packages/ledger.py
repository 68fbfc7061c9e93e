"""What an index of packages holds of each, so that only those that have changed are read again."""

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256

from wfind_index.config.projects import stamp
from wfind_index.packages.model import Package
from wfind_index.store.database import Store
from wfind_index.store.records import sources
from wfind_index.store.records.sources import Root, Roots
from wfind_index.version import VERSION

KIND = "package"
_KEY = "packages"


@dataclass
class Held:
    name: str
    version: str
    fingerprint: str = ""
    watched: dict[str, str] = field(default_factory=dict)  # the stamps of files that may change by themselves
    urls: list[str] = field(default_factory=list)  # of what is installed
    roots: list[str] = field(default_factory=list)
    borrowed: list[str] = field(default_factory=list)  # the roots of packages that it exports names from
    fetched: dict[str, bool] = field(default_factory=dict)  # what -online added: each root, and if it is confirmed
    online: str = ""  # what came of -online, once that has succeeded
    problems: list[str] = field(default_factory=list)

    def is_current(self, package: Package) -> bool:
        unchanged = all(stamp(path) == former for path, former in self.watched.items())
        return unchanged and self.fingerprint == fingerprint(package)


def fingerprint(package: Package) -> str:
    """Not of times, so that installing the same files again changes nothing. Sizes show a half-done install."""
    digest = sha256(VERSION.encode())
    with suppress(OSError), open(package.manifest, "rb") as file:
        digest.update(file.read())
    for path in package.files:
        digest.update(os.fsencode(f"{path}\0{stamp(path).split()[1:2]}"))
    return digest.hexdigest()


class Ledger(dict[str, Held]):
    """By the prefix of each package."""

    def __init__(self, store: Store) -> None:
        self._store = store
        super().__init__((key, Held(**fields)) for key, fields in json.loads(store.meta(_KEY) or "{}").items())

    def save(self) -> None:
        """With the roots. What a package borrows counts as its own, unless the lender is here too."""
        store = self._store
        store.set_meta(_KEY, json.dumps({key: asdict(held) for key, held in self.items()}))
        roots = {prefix: Root(prefix, KIND, one.name, one.version) for one in self.values() for prefix in one.borrowed}
        for held in self.values():
            for prefix, confirmed in (dict.fromkeys(held.roots, True) | held.fetched).items():
                roots[prefix] = Root(prefix, KIND, held.name, held.version, confirmed)
        former = set(Roots(store))
        for root in former - set(roots.values()):
            sources.forget(store, root)
        for root in set(roots.values()) - former:
            sources.save(store, root)
