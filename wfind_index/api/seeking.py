"""Asking search engines, and indexing the pages that they find."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wfind_index.api.querying import Hits
from wfind_index.api.session import Sessions
from wfind_index.config.wfindrc import named_engines
from wfind_index.crawl.summary import CrawlSummary, Watch
from wfind_index.errors import FetchError, UsageError
from wfind_index.language.describe import describe
from wfind_index.language.parser import Invocation
from wfind_index.language.tree import Constant
from wfind_index.query.results import Account
from wfind_index.tools.seek import bundle, seeking
from wfind_index.tools.seek.command import SEEK, VIA
from wfind_index.tools.seek.engines import Engine, find_engine


class Answer(NamedTuple):
    """What one engine gave."""

    engine: str
    results: int
    answered: bool
    failure: str  # why it gave no more; else empty
    warnings: list[str]


class Sought(NamedTuple):
    hits: Hits  # the pages that pass the tests, best first
    answers: list[Answer]
    limit: int | None  # -maxpages, if it may have kept results out
    summary: CrawlSummary

    def bundle(self) -> Iterator[str]:
        """Reads `hits`, and gives the pieces of one file in wwwseek's format."""
        yield bundle.header(_command_line(self.hits.invocation, [answer.engine for answer in self.answers]))
        for result in self.hits.results:
            if result.subject.document:
                yield bundle.page(result.subject.document)


def seek(sessions: Sessions, invocation: Invocation, watch: Watch) -> Sought:
    [section], account = invocation.sections, Account()
    engines, words = _engines(invocation), " ".join(invocation.operands).strip()
    if not words:
        raise UsageError("there are no words to search for")
    with sessions.writing(SEEK.name, section.settings, create=True, share=True, watch=watch) as session:
        found = seeking.seek(session.writer, words, engines, section, watch)
        session.finish()
        answers = [Answer(one.name, len(one.hits), one.answered, one.failure, one.warnings) for one in found.inquiries]
        if not found.summary.starts_read:
            raise FetchError(f"no engine answered; {'; '.join(f'{one.engine}: {one.failure}' for one in answers)}")
    results = sessions.stream(lambda stores: seeking.passing(stores[0], found.pages, section, account))
    return Sought(Hits(results, invocation, account), answers, found.limit, found.summary)


def _engines(invocation: Invocation) -> list[Engine]:
    named, given = named_engines(), invocation.settings[VIA]
    if not given:
        known = f"; wfindrc names {', '.join(named)}" if named else ", as in -via searxng:http://localhost:8888"
        raise UsageError(f"name an engine with -via{known}")
    for word in invocation.operands:
        # As a word it would be sent to the other engines, password and all.
        if "://" in word and ("{query}" in word or word.startswith(("searxng:", "mediawiki:", "opensearch:"))):
            raise UsageError(f"{word} is an engine; put -via before each one")
    return [find_engine(argument, named) for argument in dict.fromkeys(given)]


def _command_line(invocation: Invocation, engines: Sequence[str]) -> str:
    """Spelled anew, so that it holds no secret."""
    vias = [argument for engine in engines for argument in ("-via", engine)]
    line = shlex.join([*invocation.operands, *vias, *invocation.settings.arguments(SEEK.options)])
    expression = invocation.sections[0].expression
    return f"{SEEK.program} {line}" + ("" if expression == Constant(True) else f" -- {describe(expression)}")
