"""How plain text spells the marks whose loss would change what it says. Every format's reader spells them alike."""

import re

STRUCK = "~~"  # before and after text that is struck out

_COMMENT = re.compile(r"(\\.|%[^\n]*+\Z)|%[^\n]*\n", re.DOTALL)
_ROMAN = {
    1000: "m", 900: "cm", 500: "d", 400: "cd", 100: "c", 90: "xc", 50: "l", 40: "xl", 10: "x", 9: "ix", 5: "v", 4: "iv",
    1: "i",
}  # fmt: skip
_MOST_ROMAN = 3999


def formula_text(tex: str, displayed: bool = False) -> str:
    """On one line, between $ or $$. A comment goes, since it would swallow the lines after it."""
    line = " ".join(_COMMENT.sub(r"\1", tex).split())
    fence = "$$" if displayed else "$"
    return f"{fence}{line}{fence}" if line else ""


def struck_text(text: str) -> str:
    words = text.strip()
    return text.replace(words, STRUCK + words + STRUCK) if words and STRUCK not in words else text


def tick_text(checked: bool) -> str:
    return "[x]" if checked else "[ ]"


def numeral(number: int, style: str) -> str:
    """`style` is how the first is written: 1, a, A, i or I. As in CSS, what a style cannot write is decimal."""
    written = ""
    if style in ("a", "A") and number > 0:
        while number:
            number, letter = divmod(number - 1, 26)
            written = chr(ord("a") + letter) + written
    elif style in ("i", "I") and 0 < number <= _MOST_ROMAN:
        for value, letters in _ROMAN.items():
            count, number = divmod(number, value)
            written += letters * count
    return (written.upper() if style.isupper() else written) or str(number)
