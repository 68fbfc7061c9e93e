"""From bytes to a clean feed, by whichever input format knows them."""

from importlib.metadata import entry_points

from wfind_index.extract.compression import unpack
from wfind_index.extract.source import Source, Unreadable, decode
from wfind_index.tools.feeds import records, sitenews, syndication
from wfind_index.tools.feeds.cleaning import clean_feed
from wfind_index.tools.feeds.model import Feed, FeedError

INPUT_GROUP = "wfind_index.feed_inputs"
MAX_FEED = 32 * 2**20


def read_feed(data: bytes, url: str, charset: str = "") -> Feed:
    """Raises FeedError."""
    try:
        data = unpack(data)
    except Unreadable as error:
        raise FeedError(str(error)) from None
    if len(data) > MAX_FEED:
        raise FeedError(f"it is larger than the limit of {MAX_FEED >> 20} MiB for a feed")
    faults: list[str] = []
    try:
        feed = _by_plugin(data, url, faults) or _built_in(Source(data, charset))
    except RecursionError:
        raise FeedError("it is nested too deeply") from None
    except FeedError as error:
        raise FeedError("; ".join([str(error), *faults])) from None
    return clean_feed(feed._replace(warnings=[*faults, *feed.warnings]), url)


def _by_plugin(data: bytes, url: str, faults: list[str]) -> Feed | None:
    for entry in entry_points(group=INPUT_GROUP):
        try:
            if isinstance(feed := entry.load()(data, url), Feed):
                return feed
        except FeedError:
            raise
        except Exception as error:  # another package's fault must not stop the other formats
            faults.append(f"the input format {entry.name} ({entry.value}) failed: {error}")
    return None


def _built_in(source: Source) -> Feed:
    text = decode(source)[1]
    first = text.lstrip()[:1]
    if not first:
        raise FeedError("it is empty")
    if first == "<":
        return syndication.read(decode(source, markup=True)[1])
    return records.read(text) if first in "[{" else sitenews.read(text)
