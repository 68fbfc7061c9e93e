"""find and grep for the web, local first. docs/api.md describes the names below."""

import warnings

# Whoosh predates today's Python, which says so whenever it compiles one of its modules.
warnings.filterwarnings("ignore", module=r".*\bwhoosh\b")

TYPE_CHECKING = False  # importing typing for this would slow every command
if TYPE_CHECKING:
    from wfind_index.api.hits import Hit, StoredDocument
    from wfind_index.api.index import Index
    from wfind_index.api.searching import SearchHit
    from wfind_index.crawl.summary import CrawlSummary
    from wfind_index.errors import (
        FetchError,
        LimitError,
        MissingDocumentError,
        MissingIndexError,
        StoreError,
        UsageError,
        WfindError,
    )

__all__ = [
    "CrawlSummary",
    "FetchError",
    "Hit",
    "Index",
    "LimitError",
    "MissingDocumentError",
    "MissingIndexError",
    "SearchHit",
    "StoreError",
    "StoredDocument",
    "UsageError",
    "WfindError",
]

_HOMES = {
    "Index": "api.index",
    "Hit": "api.hits",
    "StoredDocument": "api.hits",
    "CrawlSummary": "crawl.summary",
    "SearchHit": "api.searching",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'errors')}"), name)
