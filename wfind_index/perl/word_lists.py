"""Long lists of alternative words in a regular expression. An engine tries each in turn at every character."""

import re
from collections.abc import Iterable

_FEWEST = 16
_CHARACTER = r"\\[^\w]|[\w -]"
_DEEPEST = 50  # groups within groups; each costs the engines' compilers several levels of recursion


def factored(pattern: str) -> str:
    """A pattern with the same matches, in which words that begin alike share their beginning."""
    if pattern.count("|") < _FEWEST or re.search(r"\(\?\w*x", pattern):
        return pattern
    word = f"(?:{_CHARACTER})++"
    # Escapes and classes are matched too, so that nothing within them is taken for a list.
    parts = rf"(^|\((?:\?:)?+)({word}(?:\|{word}){{{_FEWEST},}}+)(?=\)|\Z)|\\.|\[(?:\\.|[^\]])*+\]"
    return re.sub(parts, _rewritten, pattern, flags=re.DOTALL)


def _rewritten(found: re.Match[str]) -> str:
    if not found[2]:
        return found[0]
    words = re.findall(f"(?:{_CHARACTER})+", found[2])
    return found[1] + _tree([re.findall(_CHARACTER, word) for word in words], 0)


def any_of(texts: Iterable[str]) -> str:
    """A pattern for any of these texts, in which nothing is syntax. The longest is preferred."""
    return _tree([list(map(re.escape, text)) for text in sorted(set(texts), key=lambda text: (-len(text), text))], 0)


def _tree(words: list[list[str]], depth: int) -> str:
    """An earlier word is still preferred to a later one."""
    if len(words) == 1:
        return "".join(words[0])
    if [] in words:
        before, after = words[: words.index([])], list(filter(None, words[words.index([]) :]))
        return "|".join([*([_tree(before, depth)] if before else []), "", *([_tree(after, depth)] if after else [])])
    groups: dict[str, list[list[str]]] = {}
    for first, *rest in words:
        groups.setdefault(first, []).append(rest)
    # Where case is ignored, words that begin with a and with A can match at one place, so their order must stay.
    if depth > _DEEPEST or len({first.upper().casefold()[-1] for first in groups}) < len(groups):
        return "|".join(map("".join, words))
    return "|".join(
        first + (_tree(rests, depth) if len(rests) == 1 else f"(?:{_tree(rests, depth + 1)})")
        for first, rests in groups.items()
    )
