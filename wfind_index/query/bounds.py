"""Sets of contents that can be complemented without knowing how many contents there are."""

from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from functools import reduce
from operator import or_


class Ids:
    """`members`, or everything but them."""

    __slots__ = ("inverted", "members")

    def __init__(self, members: AbstractSet[int], inverted: bool = False) -> None:
        self.members, self.inverted = members, inverted

    def __contains__(self, content_id: int) -> bool:
        return (content_id in self.members) != self.inverted

    def __invert__(self) -> "Ids":
        return Ids(self.members, not self.inverted)

    def __and__(self, other: "Ids") -> "Ids":
        if self.inverted and other.inverted:
            return Ids(self.members | other.members, inverted=True)
        if self.inverted:
            return other & self
        return Ids(self.members - other.members if other.inverted else self.members & other.members)

    def __or__(self, other: "Ids") -> "Ids":
        return ~(~self & ~other)

    def __str__(self) -> str:
        if not self.members:
            return "all" if self.inverted else "none"
        return f"all but {len(self.members):,}" if self.inverted else f"{len(self.members):,}"


NONE = Ids(frozenset())
ALL = ~NONE


def at_least(need: int, sets: Sequence[Ids]) -> Ids:
    """The contents that are in `need` or more of the sets."""
    if need > len(sets):
        return NONE
    if need == 1:  # at once, since uniting a thousand sets in turn would copy the growing result each time
        plain = Ids(frozenset().union(*(one.members for one in sets if not one.inverted)))
        return reduce(or_, (one for one in sets if one.inverted), plain)
    if need > len(sets) // 2 + 1:
        return ~at_least(len(sets) - need + 1, [~one for one in sets])
    counted = [ALL] + [NONE] * need
    for one in sets:
        for count in range(need, 0, -1):
            counted[count] = counted[count] | (counted[count - 1] & one)
    return counted[need]
