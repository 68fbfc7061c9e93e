"""One page that a site gives for many URLs, with blanks for the time, the address and a request's id."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from wfind_index.urls.normalize import origin

_MOST_VARYING = 12
_TIME = re.compile(r"\d:\d\d|\b1\d{9}(?:\d{3})?\b")  # it changes too slowly to be found out by asking twice
# JSON, addresses and Chinese or Japanese set an id off with these, and not with spaces.
_AROUND_AN_ID = re.compile(r"""(["',?&<>{}\[\]()\x80-\U0010ffff]+)""")
_ECHO = "\0"

Template = Sequence[str | None]


def pieces(url: str, text: str) -> list[str]:
    """The words, cut so that an id stands alone, with "" for the time and for the page's own address."""
    path = url[url.index("/", url.index("//") + 2) :]
    echoes = re.compile("|".join(re.escape(one) for one in (origin(url), path, unquote(path)) if one != "/"))
    cut = (piece for word in text.split() for piece in _AROUND_AN_ID.split(echoes.sub(_ECHO, word)) if piece)
    return ["" if _TIME.search(piece) or piece == path or _ECHO in piece else piece for piece in cut]


def template_of(one: Sequence[str], other: Sequence[str]) -> Template | None:
    """With None for each piece in which two answers differ, if they are one page."""
    if len(one) != len(other):
        return None
    template = [first if first == second else None for first, second in zip(one, other, strict=True)]
    return template if template.count(None) <= min(_MOST_VARYING, len(one) // 2) else None


def fits(template: Template, some: Sequence[str]) -> bool:
    return len(some) == len(template) and all(own in (None, piece) for own, piece in zip(template, some, strict=True))
