"""The parts of names such as maxRetryDelay and HTTPServer."""

import re

_BETWEEN_PARTS = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def split_parts(text: str) -> str:
    """With a space between the parts of each name."""
    return _BETWEEN_PARTS.sub(" ", text)


def begins_part(text: str, offset: int) -> bool:
    """Whether a part other than a name's first begins there."""
    return bool(_BETWEEN_PARTS.match(text, offset))
