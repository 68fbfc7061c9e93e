"""Crawling into an index."""

from collections.abc import Sequence

from wfind_index.api.session import Sessions
from wfind_index.api.source_kinds import run_crawl
from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.ingest import check_programs
from wfind_index.crawl.rendering.browser import find_browser, renders
from wfind_index.crawl.scope.rules import RULES
from wfind_index.crawl.settings import expand_starts
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import FetchError, UsageError
from wfind_index.language.parser import Section
from wfind_index.language.tree import Constant
from wfind_index.urls.files import display


class NoStartError(FetchError):
    """No start could be read. `summary` tells what became of the copies from before."""

    def __init__(self, summary: CrawlSummary) -> None:
        causes = [f"{display(notice.url)}: {notice.cause}" for notice in summary.examples if notice.start]
        super().__init__(f"no start could be read; {'; '.join(causes) or 'see `wfind-index why`'}")
        self.summary = summary

    def __reduce__(self) -> tuple[type, tuple[CrawlSummary]]:
        return NoStartError, (self.summary,)


def require_a_start(summary: CrawlSummary) -> CrawlSummary:
    if not summary.starts_read:
        raise NoStartError(summary)
    return summary


def explain_rule(rule: str) -> str:
    """A key of `CrawlSummary.kept_out` in words, with the option that changes it."""
    return RULES.get(rule, rule)


def crawl(sessions: Sessions, arguments: Sequence[str], settings: Settings, watch: Watch) -> CrawlSummary:
    starts = expand_starts(arguments)
    if not starts:
        raise UsageError("give at least one URL, file or folder to crawl")
    if renders(settings):
        find_browser(settings)
    check_programs(settings)
    with sessions.writing("crawl", settings, create=True, resume=True, watch=watch) as session:
        summary = run_crawl(session, starts, Section(Constant(True), settings), None, watch)
        session.finish()
        return require_a_start(summary)
