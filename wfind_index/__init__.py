"""find and grep for the web, local first. docs/api.md describes the names below."""

import warnings

# Whoosh predates today's Python, which says so whenever it compiles one of its modules.
warnings.filterwarnings("ignore", module=r".*\bwhoosh\b")

TYPE_CHECKING = False  # importing typing for this would slow every command
if TYPE_CHECKING:
    from wfind_index.api.browsing.contents import Contents as Contents
    from wfind_index.api.browsing.listings import ContentsEntry as ContentsEntry
    from wfind_index.api.browsing.targets import Target as Target
    from wfind_index.api.catalog import Catalog as Catalog
    from wfind_index.api.catalog import Folder as Folder
    from wfind_index.api.catalog import Listing as Listing
    from wfind_index.api.changes import Change as Change
    from wfind_index.api.changes import Run as Run
    from wfind_index.api.changes import Version as Version
    from wfind_index.api.deps import Dependency as Dependency
    from wfind_index.api.deps import DepsSummary as DepsSummary
    from wfind_index.api.exporting import Exported as Exported
    from wfind_index.api.feeds import Polled as Polled
    from wfind_index.api.grep import GrepHits as GrepHits
    from wfind_index.api.hits import Hit as Hit
    from wfind_index.api.hits import StoredDocument as StoredDocument
    from wfind_index.api.importing import Imported as Imported
    from wfind_index.api.index import Index as Index
    from wfind_index.api.inspecting import Failure as Failure
    from wfind_index.api.inspecting import NamedIndex as NamedIndex
    from wfind_index.api.inspecting import Source as Source
    from wfind_index.api.inspecting import Stats as Stats
    from wfind_index.api.link_changes import LinkChange as LinkChange
    from wfind_index.api.locations import Location as Location
    from wfind_index.api.meaning import EmbedSummary as EmbedSummary
    from wfind_index.api.mirroring import Mirrored as Mirrored
    from wfind_index.api.originals import Original as Original
    from wfind_index.api.outlines import OutlineEntry as OutlineEntry
    from wfind_index.api.passages import Passage as Passage
    from wfind_index.api.passages import Passages as Passages
    from wfind_index.api.querying import Hits as Hits
    from wfind_index.api.refreshing import Refreshed as Refreshed
    from wfind_index.api.refreshing import RefreshSummary as RefreshSummary
    from wfind_index.api.removing import Removal as Removal
    from wfind_index.api.reporting import Report as Report
    from wfind_index.api.searching import SearchHit as SearchHit
    from wfind_index.api.searching import SearchResults as SearchResults
    from wfind_index.api.seeking import Sought as Sought
    from wfind_index.api.showing import Shown as Shown
    from wfind_index.api.sources import NamedSource as NamedSource
    from wfind_index.api.upkeep import MergeSummary as MergeSummary
    from wfind_index.api.viewing import Matches as Matches
    from wfind_index.api.viewing import View as View
    from wfind_index.crawl.summary import CrawlSummary as CrawlSummary
    from wfind_index.crawl.summary import Notice as Notice
    from wfind_index.crawl.summary import Progress as Progress
    from wfind_index.crawl.why import Explanation as Explanation
    from wfind_index.errors import CancelledError as CancelledError
    from wfind_index.errors import FetchError as FetchError
    from wfind_index.errors import HistoryWarning as HistoryWarning
    from wfind_index.errors import LimitError as LimitError
    from wfind_index.errors import MissingDocumentError as MissingDocumentError
    from wfind_index.errors import MissingIndexError as MissingIndexError
    from wfind_index.errors import SkippedIndexWarning as SkippedIndexWarning
    from wfind_index.errors import StoreError as StoreError
    from wfind_index.errors import UsageError as UsageError
    from wfind_index.errors import WfindError as WfindError
    from wfind_index.query.lines import Line as Line
    from wfind_index.query.results import Account as Account
    from wfind_index.tools.check.checker import Checked as Checked
    from wfind_index.tools.check.checker import Finding as Finding

# Each public name is imported from its module when it is first used.
_NAMES = {
    "api.browsing.contents": "Contents",
    "api.browsing.listings": "ContentsEntry",
    "api.browsing.targets": "Target",
    "api.catalog": "Catalog Folder Listing",
    "api.changes": "Change Run Version",
    "api.deps": "Dependency DepsSummary",
    "api.exporting": "Exported",
    "api.feeds": "Polled",
    "api.grep": "GrepHits",
    "api.hits": "Hit StoredDocument",
    "api.importing": "Imported",
    "api.index": "Index",
    "api.inspecting": "Failure NamedIndex Source Stats",
    "api.link_changes": "LinkChange",
    "api.locations": "Location",
    "api.meaning": "EmbedSummary",
    "api.mirroring": "Mirrored",
    "api.originals": "Original",
    "api.passages": "Passage Passages",
    "api.querying": "Hits",
    "api.refreshing": "Refreshed RefreshSummary",
    "api.removing": "Removal",
    "api.reporting": "Report",
    "api.searching": "SearchHit SearchResults",
    "api.seeking": "Sought",
    "api.outlines": "OutlineEntry",
    "api.showing": "Shown",
    "api.sources": "NamedSource",
    "api.upkeep": "MergeSummary",
    "api.viewing": "Matches View",
    "crawl.summary": "CrawlSummary Notice Progress",
    "crawl.why": "Explanation",
    "errors": "CancelledError FetchError HistoryWarning LimitError MissingDocumentError MissingIndexError "
    "SkippedIndexWarning StoreError UsageError WfindError",
    "query.lines": "Line",
    "query.results": "Account",
    "tools.check.checker": "Checked Finding",
}
_HOMES = {name: f"{__name__}.{module}" for module, names in _NAMES.items() for name in names.split()}

if not TYPE_CHECKING:  # a type checker goes by the imports above, and so notices a wrong name
    __all__ = sorted(_HOMES)

    def __dir__():
        return sorted({*globals(), *_HOMES})

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(__import__(_HOMES[name], fromlist=[name]), name)
