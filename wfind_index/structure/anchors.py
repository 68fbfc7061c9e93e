"""Names for places that a document leaves unnamed."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache

from wfind_index.structure.sections import Section


def github_anchor(heading: str) -> str:
    """As GitHub names a heading: in lower case, a hyphen for each space, and no punctuation but "-" and "_"."""
    return "".join(filter(_is_kept, heading.lower())).replace(" ", "-")


@lru_cache(maxsize=4096)
def _is_kept(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] in "LM" or category in ("Nd", "Nl", "Pc") or character in " -"


class Anchors:
    """A document's anchors. As on GitHub, a name that is taken gets "-1", then "-2" and so on."""

    def __init__(self) -> None:
        self._offsets: dict[str, int] = {}
        self._repeats: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._offsets

    def add(self, name: str, offset: int) -> str:
        """The name that the place was given."""
        unique = name
        while self._offsets.setdefault(unique, offset) != offset:
            self._repeats[name] = self._repeats.get(name, 0) + 1
            unique = f"{name}-{self._repeats[name]}"
        return unique

    def add_heading(self, heading: str, offset: int) -> str:
        return self.add(github_anchor(heading) or "section", offset)

    def in_order(self) -> list[tuple[str, int]]:
        return sorted(self._offsets.items(), key=lambda anchor: anchor[1])


def all_named(
    sections: Iterable[Section], anchors: Iterable[tuple[str, int]], heading: Callable[[Section], str]
) -> list[Section]:
    """A section that the document gives no anchor gets the one that GitHub would make of its heading."""
    names = Anchors()
    for name, offset in anchors:
        names.add(name, offset)
    return [
        one._replace(anchor=one.anchor or names.add_heading(" ".join(heading(one).split()), one.start))
        for one in sections
    ]
