"""Chinese and Japanese, which have no spaces: the runs of characters that a search is about, less its particles."""

import re
from collections.abc import Callable
from math import log

_HAN = "\u3005\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_RUNS = f"([{_HAN}]+)|([\u3041-\u309f]+)|([^{_HAN}\u3041-\u309f]+)"
_CHINESE_PARTICLES = (
    "如何|怎么样|怎么|怎样|怎麼|为什么|為什麼|什么|什麼|是否|可以|请问|(?<![目有])的|[吗嗎呢吧]|了(?!解)"
)
_FIRST_WORD = "(?![こそあど][のれうんこち]|なぜ|なん|いつ)([\u3041-\u309f]{2,})[のをはがにでと][^\u3041-\u309f]"
_KANA_OR_NOT = "[\u30a0-\u30ff]+|[^\u30a0-\u30ff]+"
_LONGEST_WHOLE = 3  # Han characters

Holders = Callable[[str], int]  # how many pages have a run of characters


def segments(text: str, holders: Holders) -> list[str]:
    """Of a run of letters. Hiragana beside other scripts is taken for particles and endings."""
    # But no word comes before the first for it to end: りんごの保存.
    first = re.match(_FIRST_WORD, text)
    found = [first[1]] if first else []
    for han, _hiragana, other in re.findall(_RUNS, text):
        found += re.findall(_KANA_OR_NOT, other)
        for run in re.split(_CHINESE_PARTICLES, han) if len(han) > 2 else [han]:
            found += _pairs(run, holders) if len(run) > _LONGEST_WHOLE else [run] if run else []
    return found or [text]


def _pairs(run: str, holders: Holders) -> list[str]:
    """Most words have two characters, so the run is cut into the pairs that most pages have, and single characters."""
    best: list[tuple[float, list[str]]] = [(0.0, []), (0.0, [run[0]])]  # for each beginning of the run
    for end in range(2, len(run) + 1):
        merit, pieces = best[end - 1]
        choices = [(merit, [*pieces, run[end - 1]])]
        if count := holders(run[end - 2 : end]):
            merit, pieces = best[end - 2]
            choices.append((merit + 1 + log(count), [*pieces, run[end - 2 : end]]))
        best.append(max(choices, key=lambda choice: choice[0]))
    return best[-1][1]
