"""What stands between one pair of parentheses, and how its operators and proximity options make a tree of it."""

from __future__ import annotations

from typing import Any

from wfind_index.arguments.option import Option
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.tree import Constant, Expression, Group, Not

Limits = dict[Option[Any], int]


class Level:
    """Operands joined by -and form a chain, and -or joins the chains."""

    def __init__(self) -> None:
        self.chains: list[list[Expression]] = [[]]
        self.chain_limits: list[Limits] = [{}]
        self.limits: Limits = {}
        self.positions: dict[Option[Any], int] = {}

    @property
    def has_left_operand(self) -> bool:
        return bool(self.chains[-1])

    def add(self, operand: Expression) -> None:
        self.chains[-1].append(operand)

    def add_or(self) -> None:
        self.chains.append([])
        self.chain_limits.append({})

    def limit(self, option: Option[Any], value: int, position: int) -> None:
        """A subexpression option binds whatever the test or operator to its left belongs to."""
        to_chain = self.has_left_operand and option is not options.REQUIRE
        (self.chain_limits[-1] if to_chain else self.limits)[option] = value
        self.positions[option] = position

    def build(self) -> Expression:
        operands = [operand for chain in self.chains for operand in chain]
        if not operands:
            for option, position in self.positions.items():
                raise UsageError(f"{option} has no tests to apply to", position)
            return Constant(True)
        need = self.limits.get(options.REQUIRE, len(operands))
        if need > len(operands):
            message = f"-require {need} can never hold: it has only {len(operands)} to choose from"
            raise UsageError(message, self.positions[options.REQUIRE])
        if options.REQUIRE in self.limits or len(self.chains) == 1:
            return _group(operands, need, [self.limits, *self.chain_limits])
        pairs = list(zip(self.chains, self.chain_limits, strict=True))
        branches = [_group(chain, len(chain), [limits] if len(chain) > 1 else []) for chain, limits in pairs]
        return _group(branches, 1, [self.limits, *(limits for chain, limits in pairs if len(chain) == 1)])


def _group(operands: list[Expression], need: int, all_limits: list[Limits]) -> Expression:
    limits = {option: value for some in all_limits for option, value in some.items()}
    group = Group(
        tuple(operands), need, limits.get(options.WORDNEAR), limits.get(options.CHARNEAR), options.PARAGRAPH in limits
    )
    if len(operands) > 1:
        return group
    [only] = operands
    if not group.near:
        return only
    # `( a b ) -wordnear 3` is `( a b -wordnear 3 )`, which the index answers directly.
    return (
        group._replace(operands=only.operands, need=only.need) if isinstance(only, Group) and not only.near else group
    )


def tighten(
    expression: Expression, warnings: list[str], wordnear: int | None = None, charnear: int | None = None
) -> Expression:
    """No subexpression keeps a looser limit than the one around it. No limit reaches through -not."""
    if isinstance(expression, Not):
        return Not(tighten(expression.operand, warnings))
    if not isinstance(expression, Group):
        return expression
    own_words, words = _narrowest("-wordnear", expression.wordnear, wordnear, warnings)
    own_characters, characters = _narrowest("-charnear", expression.charnear, charnear, warnings)
    operands = tuple(tighten(operand, warnings, words, characters) for operand in expression.operands)
    return expression._replace(operands=operands, wordnear=own_words, charnear=own_characters)


def _narrowest(name: str, own: int | None, outer: int | None, warnings: list[str]) -> tuple[int | None, int | None]:
    """A group's own limit, and the one in force inside it."""
    if own is None:
        return None, outer
    if outer is not None and own > outer:
        warnings.append(f"{name} {own} is inside an expression with {name} {outer}, so it counts as {outer}")
        return outer, outer
    return own, own
