"""Which indexes the tools read and write, and the part of them that `within` means."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from wfind_index import Index, UsageError

Cancelled = Callable[[], bool]

_CRAWLED = "assistant"  # the index that takes crawls when several are served


class Shelf(NamedTuple):
    name: str  # as -index takes it
    crawls: bool = False

    def for_reading(self, cancelled: Cancelled) -> Index:
        index = Index(self.name, cancelled=cancelled)
        if self.crawls and index.several and any(named.name == _CRAWLED for named in Index.named()):
            return Index(f"{self.name},{_CRAWLED}", cancelled=cancelled)
        return index

    def for_crawling(self) -> Index:
        index = Index(self.name)
        return Index(_CRAWLED) if index.several else index


class Part(NamedTuple):
    index: Index  # type: ignore[assignment]
    prefixes: Sequence[str] = ()
    source: Sequence[str] = ()


def narrowed(index: Index, within: str) -> Part:
    """`within` is the name of a source or of an index, or a prefix of URLs or paths, perhaps without its scheme."""
    if not (within := within.strip()):
        return Part(index)
    named = {one.name: one for one in index.each()}
    if within in named:
        return Part(named[within])
    with suppress(UsageError):
        index.sources(within)
        return Part(index, source=[within])
    guesses = [within] if "://" in within or within.startswith("/") else [f"https://{within}", f"http://{within}"]
    if prefixes := [guess for guess in guesses if list(index.query(["-max", "1", "-in", guess]).urls())]:
        return Part(index, prefixes)
    raise UsageError(
        f"within: '{within}' is no source and no index ({', '.join(named)}), and no stored URL or path begins with "
        "it; `sources` lists what there is"
    )


def passed_over(index: Index) -> list[str]:
    return [f"{name} was passed over: {cause}" for name, cause in index.skipped.items()]
