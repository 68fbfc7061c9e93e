"""The name that users know each definition by, of the many that may lead to it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from wfind_index.packages.reference.symbols import Symbol

CONSTRUCTORS = ("__init__", "constructor")


@dataclass
class PublicName:
    """A section of the reference."""

    name: str
    symbol: Symbol
    module: str  # the name of the one that it is listed in
    aliases: list[str] = field(default_factory=list)
    parts: list["PublicName"] = field(default_factory=list)


def entries(modules: Sequence[tuple[str, Symbol]]) -> list[PublicName]:
    """One for each module and for each of their public names. A class's has those of its members as parts."""
    named: dict[Symbol, PublicName] = {}
    for symbol, ways in _ways(modules).items():
        best, *others = sorted(ways, key=lambda way: _demerit(symbol, *way))
        aliases = dict.fromkeys(name for name, *_ in others if _is_worth_having(name, best[0]))
        named[symbol] = PublicName(best[0], symbol, best[1], list(aliases))
    found = sorted(named.values(), key=lambda entry: _depth(entry.name))
    imported = {symbol for _, symbol in modules}

    def claim(pair: tuple[PublicName, int]) -> tuple[int, ...]:
        """The object that is imported has the first claim on a member, as in axios.get; then its own class."""
        entry, distance = pair
        is_value = entry.name.rpartition(".")[2][:1].islower()
        return entry.symbol not in imported, distance > 0, _depth(entry.name), distance, is_value, len(entry.name)

    lines = {entry.symbol: list(entry.symbol.ancestry()) for entry in found}
    pairs = [(one, step) for one in found for step in range(one.symbol.is_module, len(lines[one.symbol]))]
    for entry, distance in sorted(pairs, key=claim):
        _take_members(entry, lines[entry.symbol][: distance + 1], named)
    for holder in dict.fromkeys(holder for line in lines.values() for holder in line[:-1]):
        _inherit_summaries(holder)
    return found


def _ways(modules: Sequence[tuple[str, Symbol]]) -> dict[Symbol, list[tuple[str, str, str]]]:
    """Each name that leads to a symbol, with the name and the file of the module that offers it."""
    ways: dict[Symbol, list[tuple[str, str, str]]] = {}
    opened: set[tuple[Symbol, bool]] = set()
    waiting = [(name, name, symbol.path, symbol) for name, symbol in modules]
    for name, module, path, symbol in waiting:
        # Once as it is imported, and once as a name within another module: zod.string and zod.z.string.
        if symbol.is_module and (key := (symbol, name == module)) not in opened:
            opened.add(key)
            waiting += [(f"{name}.{inner}", name, symbol.path, one) for inner, one in symbol.public().items()]
        ways.setdefault(symbol, []).append((name, name if symbol.is_module else module, path))
    return ways


def _is_worth_having(alias: str, name: str) -> bool:
    """A longer way through a subpath would only draw searches from the main module: zod/mini.z.string."""
    in_subpath = alias.count("/") > alias.startswith("@")
    return alias != name and not (in_subpath and alias.count(".") > name.count("."))


def _depth(name: str) -> int:
    return name.count(".") + name.count("/")


def _demerit(symbol: Symbol, name: str, module: str, path: str) -> tuple[int, bool, bool]:
    """The shortest wins; then its own name, and a module above its definition over one that only borrows it."""
    return _depth(name), not name.endswith(f".{symbol.name}"), not symbol.path.startswith(os.path.dirname(path))


def _take_members(entry: PublicName, line: list[Symbol], named: dict[Symbol, PublicName]) -> None:
    """Those of the last in a line of ancestors. A member has one section, and an alias for each other heir."""
    *nearer, holder = line
    for name, member in holder.public().items():
        if name in CONSTRUCTORS or member.is_module or any(name in one.members for one in nearer):
            continue
        if member in named:
            named[member].aliases.append(f"{entry.name}.{name}")
        else:
            named[member] = part = PublicName(f"{entry.name}.{name}", member, entry.module)
            entry.parts.append(part)
            _take_members(part, [member], named)


def _inherit_summaries(holder: Symbol) -> None:
    """A member that is overridden without a word still does what its ancestor's says."""
    ancestry = list(holder.ancestry())
    for name in holder.members.keys() - set(CONSTRUCTORS):
        if (member := holder.own(name)) and not member.doc:
            docs = (found.doc for base in ancestry if name in base.members and (found := base.member(name)))
            member.doc = next(filter(None, docs), "").partition("\n\n")[0]
