"""What a package defines, in any language, and how one name leads to another."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field


class Link:
    """An import or another name for something. It is followed when first needed, and a circle leads nowhere."""

    def __init__(self, follow: Callable[[], Symbol | None]) -> None:
        self._follow = follow
        self._found: Symbol | None = None
        self._following = False

    def resolve(self) -> Symbol | None:
        if not (self._found or self._following):
            self._following = True
            try:
                self._found = self._follow()
            finally:
                self._following = False
        return self._found


@dataclass(eq=False)
class Symbol:
    """A module, a class, a function or a value."""

    name: str
    path: str
    line: int = 1
    language: str = ""
    signatures: list[str] = field(default_factory=list)
    doc: str = ""
    is_module: bool = False  # its members are names in their own right, where those of a class are its parts
    members: dict[str, list[Symbol | Link]] = field(default_factory=dict)  # the first that leads somewhere counts
    private: set[str] = field(default_factory=set)
    listed: list[str] | None = None  # its public names, if it says which they are
    stars: list[Link] = field(default_factory=list)  # modules whose public names it has too
    bases: list[Link] = field(default_factory=list)

    def resolve(self) -> Symbol:
        return self

    def add(self, name: str, target: Symbol | Link) -> None:
        self.members.setdefault(name, []).append(target)

    def own(self, name: str) -> Symbol | None:
        """What it defines under that name itself."""
        return next((one for one in self.members.get(name, ()) if isinstance(one, Symbol)), None)

    def member(self, name: str) -> Symbol | None:
        for holder in self._with(lambda one: one.stars):
            if holder is self or holder.offers(name):
                for target in holder.members.get(name, ()):
                    if found := target.resolve():
                        return found
        return None

    def offers(self, name: str) -> bool:
        return name not in self.private if self.listed is None else name in self.listed

    def public(self) -> dict[str, Symbol]:
        names = self.listed
        if names is None:
            holders = self._with(lambda one: one.stars if one.listed is None else [])
            names = [name for holder in holders for name in holder.listed or holder.members if holder.offers(name)]
        return {name: found for name in names if (found := self.member(name))}

    def ancestry(self) -> Iterator[Symbol]:
        """Itself, then what it inherits from, the nearest first."""
        return self._with(lambda one: one.bases)

    def _with(self, links: Callable[[Symbol], list[Link]]) -> Iterator[Symbol]:
        reached = [self]
        for one in reached:
            yield one
            for link in links(one):
                if (found := link.resolve()) and found not in reached:
                    reached.append(found)
