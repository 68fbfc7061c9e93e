"""An expression written out in wfind's syntax, for -echo and -explain."""

import shlex
import time

from wfind_index.arguments.values import show_number, show_size
from wfind_index.language.patterns import LITERAL_SOURCE
from wfind_index.language.tree import (
    Constant,
    Expression,
    Field,
    Group,
    InGroup,
    Modified,
    Not,
    Phrase,
    Property,
    Regex,
    Size,
)


def describe(expression: Expression) -> str:
    """Quoted as for a shell, but for the parentheses. Soundex words appear as their codes, and ages as dates."""
    argv = _group(expression) if isinstance(expression, Group) else operand_arguments(expression)
    return join_arguments(argv)


def join_arguments(argv: list[str]) -> str:
    return " ".join(
        argument if argument in ("(", ")") or argument.isalnum() else shlex.quote(argument) for argument in argv
    )


def operand_arguments(expression: Expression) -> list[str]:
    """The arguments that make this expression as one operand."""
    match expression:
        case Phrase():
            return _phrase(expression)
        case Regex():
            return _regex(expression)
        case Constant(value):
            return ["-true" if value else "-false"]
        case Property(name, pattern):
            return [f"-{name}", *operand_arguments(pattern)]
        case Field(name, key, value):
            return [f"-{name}", *operand_arguments(key), *operand_arguments(value)]
        case Size(name, sign, size):
            return [f"-{name}", sign + show_size(size)]
        case Modified():
            return ["-modified", _modified(expression)]
        case InGroup(name, group):
            return [f"-{name}", group]
        case Not(operand):
            return ["-not", *operand_arguments(operand)]
        case Group():
            return ["(", *_group(expression), ")"]


def _group(group: Group) -> list[str]:
    is_or = group.need == 1
    is_and = group.need == len(group.operands)
    argv: list[str] = []
    for operand in group.operands:
        if argv and (is_and or is_or):
            argv.append("-and" if is_and else "-or")
        argv += operand_arguments(operand)
    limits = {
        "-require": None if is_and or is_or else group.need,
        "-wordnear": group.wordnear,
        "-charnear": group.charnear,
    }
    argv += [argument for name, limit in limits.items() if limit is not None for argument in (name, str(limit))]
    return argv + ["-paragraph"] * group.paragraph


def _phrase(phrase: Phrase) -> list[str]:
    text = " ".join("*" if term.kind == "any" else term.text for term in phrase.terms)
    case = "I" * phrase.cased
    for term in phrase.terms:
        if term.kind == "soundex":
            return [f"${text}$"]
        if term.kind == "similar":
            return (
                ["-fuzzy", text] if term.swaps else [f"~{text}~{show_number(term.distance)}{'%' * term.percent}{case}"]
            )
    return [f"={text}={case}" if phrase.cased else text]


def _regex(regex: Regex) -> list[str]:
    if regex.source.startswith(LITERAL_SOURCE) and not regex.cased:
        return ["-literal", regex.source.removeprefix(LITERAL_SOURCE)]
    if regex.source.startswith(("/", "=")):
        return [regex.source]
    return [f"/{regex.pattern}/{'I' if regex.cased else ''}{'' if regex.folded else 'v'}"]


def _modified(test: Modified) -> str:
    try:
        moment = time.localtime(test.when)
    except (OverflowError, OSError, ValueError):
        return f"{test.sign}{show_number((time.time() - test.when) / 86400)}d"
    if test.span >= 23 * 3600 and moment[3:6] == (0, 0, 0):
        days = test.span / 86400
        return test.sign + time.strftime("%Y" if days > 32 else "%Y-%m" if days > 2 else "%Y-%m-%d", moment)
    return test.sign + time.strftime("%Y-%m-%d %H:%M" if test.span == 60 else "%Y-%m-%d %H:%M:%S", moment)
