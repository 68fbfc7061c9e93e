"""What a crawl tells its caller, as it goes and at its end."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple


class Notice(NamedTuple):
    """Something wrong with one URL."""

    url: str
    # failed, gone, forbidden, refused, deferred or unreadable; "warning" for a document of limited use, and "guessed"
    # for one whose charset is
    kind: str
    cause: str
    start: bool = False


class Progress(NamedTuple):
    done: int
    known: int
    url: str
    notice: Notice | None


Watch = Callable[[Progress], None] | None


class CrawlSummary(NamedTuple):
    starts_read: int
    documents: int  # that this crawl holds, from this run or the interrupted one before it
    added: int
    changed: int
    unchanged: int
    removed: int
    stale: int  # kept, although fetching them failed
    notices: Mapping[str, int]  # how many of each kind
    examples: Sequence[Notice]  # the first few of each kind, and every start's
    kept_out: Mapping[str, int]  # by rule: see scope.RULES
    resumed: bool
    seconds: float
    textless: int = 0  # listed with type and size alone, like an archive or a video
    folders: Sequence[str] = ()  # that were taken for the starts which led elsewhere, or lacked their slash
    erased: Sequence[str] = ()  # credentials that an earlier crawl had stored
    images: int = 0  # those of `textless` that -ocr would read
