"""How raised text is kept apart from the word before it: 2^31 and walrus^3, but 1st."""

import re

CARET = "^"

_ORDINAL_ENDING = re.compile(r"st|nd|rd|th|e|er|re|[eè]me|es|nde?|[oaºª]s?", re.IGNORECASE)
_NUMERAL = re.compile(r"(?:\d|\b[IVX]+)$")


def separator(before: str, text: str, was_raised: bool, raised: bool) -> str:
    """What stands between two pieces of a line that touch. `before` is the end of the first."""
    if raised and not was_raised:
        return CARET if _needs_caret(before, text) else ""
    return " " if was_raised and not raised and before[-1:].isalnum() and text[:1].isalnum() else ""


def _needs_caret(before: str, raised: str) -> bool:
    if not before or before[-1].isspace() or not raised or raised[0] in "[( " or not any(map(str.isalnum, raised)):
        return False
    ending = raised.strip()
    # "e", "a" and "o" after a number may be exponents, but are ordinals far more often.
    return not (_ORDINAL_ENDING.fullmatch(ending) and _NUMERAL.search(before))
