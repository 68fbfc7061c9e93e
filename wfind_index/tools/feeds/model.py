"""What every input format yields and every output format takes. Other packages' formats use these too."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wfind_index.errors import WfindError


class FeedError(WfindError):
    """The data is not a feed, or is a faulty one."""


class Enclosure(NamedTuple):
    url: str
    type: str = ""
    size: int | None = None


class Entry(NamedTuple):
    """`summary` and `content` are HTML and the other strings plain text. Times are seconds since the epoch."""

    title: str = ""
    url: str = ""
    id: str = ""
    date: float | None = None
    summary: str = ""
    comments: str = ""  # how many
    author: str = ""
    category: str = ""  # several are separated by ", "
    location: str = ""
    content: str = ""  # the full text, if the feed has that as well as a summary
    updated: float | None = None
    expires: float | None = None  # the last day on which it is shown
    enclosures: Sequence[Enclosure] = ()
    extra: Mapping[str, str] = {}  # any other fields


class Feed(NamedTuple):
    entries: Sequence[Entry]
    title: str = ""
    url: str = ""  # of its site
    description: str = ""
    id: str = ""
    categories: Sequence[str] = ()  # the most important first
    next_page: str = ""
    total: int | None = None  # of entries on all pages, if it is a search engine's reply
    warnings: Sequence[str] = ()
