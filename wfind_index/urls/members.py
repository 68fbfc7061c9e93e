"""A member's URL is its container's, a mark, and its path inside."""

import re

_MARK = re.compile("(?:!|%21)/")


def containers_of(url: str) -> list[str]:
    """The outermost first. Only the store or the disk can say whether they are containers indeed."""
    return [url[: mark.start()] for mark in _MARK.finditer(url)]
