"""Pruning, verifying and rebuilding an index, and merging others into it."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wfind_index.api.session import Sessions
from wfind_index.arguments.option import Settings
from wfind_index.crawl.summary import Progress, Watch
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.store.database import Store
from wfind_index.store.history import versions
from wfind_index.store.upkeep import merging, removing
from wfind_index.store.upkeep.scrubbing import scrub
from wfind_index.store.upkeep.verify import problems


class MergeSummary(NamedTuple):
    added: int
    changed: int
    unchanged: int
    removed: int
    withheld: int  # not brought back, since `remove` took them out of the target later


def prune(sessions: Sessions, keep: int | None) -> int:
    if keep and keep < 0:
        raise UsageError(f"keep: expected a whole number, 0 or more, not {keep}")
    with sessions.writing("prune", frees_room=True) as session:
        if keep is not None:
            session.set_keep(keep)
        dropped = removing.prune(session.store, keep or 0)
        removing.give_back_space(session.store)
    return dropped


def verify(sessions: Sessions, watch: Watch = None) -> Iterator[str]:
    def listed(stores: list[Store]) -> Iterator[str]:
        [store] = stores
        for problem in problems(store, _counting(watch)):
            yield f"{store.name}: {problem}" if sessions.several else problem

    return sessions.in_turn(lambda single: single.stream(listed))


def _counting(watch: Watch) -> Callable[[int, int, str], None] | None:
    return watch and (lambda done, known, url: watch(Progress(done, known, url, None)))


def reindex(sessions: Sessions, settings: Settings, watch: Watch) -> int:
    from wfind_index.crawl.reindex import reindex

    with sessions.writing("reindex", settings, watch=watch) as session:
        count = reindex(session.store, settings, watch or (lambda _: None), lambda: session.writer)
        removing.give_back_space(session.store)
    return count


def merge(sessions: Sessions, sources: Sessions, settings: Settings, watch: Watch) -> MergeSummary:
    if sessions.folder in sources.folders:
        raise UsageError(f"the index {sessions.name} cannot be merged into itself; name the target with -index")
    with (
        sources.reading() as stores,
        sessions.writing("merge", settings, create=True, resume=True, watch=watch) as session,
    ):
        their_keeps = [keep for source in stores if (keep := versions.own_keep(source)) is not None]
        if versions.own_keep(session.store) is None and max(their_keeps, default=0) > settings[options.KEEP]:
            session.set_keep(max(their_keeps))
        tally = session.writer.tally
        for source in stores:
            merging.merge(source, session.writer, _counting(watch))
        session.finish()
        scrub(session.store)
    return MergeSummary._make(tally[name] for name in MergeSummary._fields)
