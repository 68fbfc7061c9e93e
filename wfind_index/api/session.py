"""The only place where indexes are opened: to read a snapshot, or to write under the lock."""

from __future__ import annotations

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Protocol, TypeVar

from wfind_index.api.arguments import Names, Places, prefixes_of
from wfind_index.arguments.option import Settings
from wfind_index.config.indexes import DATABASE, Selection, list_indexes
from wfind_index.config.projects import DEPS, WATCHED, still_hold
from wfind_index.errors import (
    CancelledError,
    FetchError,
    MissingIndexError,
    SkippedIndexWarning,
    StoreError,
    UsageError,
)
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import open_engine

if TYPE_CHECKING:
    from wfind_index.api.past import Moment, Past
    from wfind_index.crawl.summary import Watch
    from wfind_index.store.writing import Writer

T = TypeVar("T")


class Closable(Protocol):
    def close(self) -> object: ...


class Sessions:
    """Opens sessions on the indexes that one value of -index names."""

    def __init__(self, name: str, cancelled: Callable[[], bool] | None = None, with_deps: bool = True) -> None:
        self.name, self._cancelled = name, cancelled
        self._selection = Selection(name, with_deps)
        self._open: list[Closable] = []
        self.asof: Past | None = None
        self.skipped: dict[str, str] = {}  # each index that was passed over, with the cause

    def as_of(self, asof: Moment | None, prefixes: Sequence[str] | None = ()) -> Sessions:
        """These sessions, reading the indexes as they were then. Gaps under `prefixes` are warned of, unless None."""
        if asof is None:
            return self
        from copy import copy

        from wfind_index.api.past import Past

        sessions = copy(self)
        sessions.asof = Past(asof, prefixes)
        return sessions

    def as_given(self, settings: Settings) -> Sessions:
        """These sessions, at the -asof of a command that has -in too."""
        from wfind_index.query.stored import url_prefixes

        return self.as_of(settings[options.ASOF], url_prefixes(settings))

    def settle(self, prefixes: Sequence[str]) -> list[str]:
        """What the prefixes mean in all these indexes, for work that takes them in turn."""
        from wfind_index.store.records.prefixes import settled

        if not prefixes:
            return []
        with self.reading() as stores:
            return settled(stores, prefixes)

    def within(self, places: Places, source: Names) -> list[str]:
        """`in_` and `source` together, as prefixes."""
        if not source:
            return prefixes_of(places)
        from wfind_index.api.sources import narrowed

        with self.reading() as stores:
            return narrowed(stores, prefixes_of(places), [source] if isinstance(source, str) else source)

    def narrow(self, invocation: Invocation) -> Invocation:
        """With its -source turned into -in."""
        if not (names := invocation.settings[options.SOURCE]):
            return invocation
        prefixes = tuple(self.within(invocation.settings[options.IN], names))
        sections = [one._replace(settings=one.settings.replace(options.IN, prefixes)) for one in invocation.sections]
        return invocation._replace(sections=sections, settings=sections[0].settings)

    @property
    def several(self) -> bool:
        return self._selection.several

    @property
    def folders(self) -> list[str]:
        return self._selection.folders()

    @property
    def folder(self) -> str:
        """The one to write. A name that the project lacks is made there, though a reader would look further."""
        self._require_one()
        return self._selection.target

    def stop_if_cancelled(self) -> None:
        if self._cancelled and self._cancelled():
            raise CancelledError("cancelled")

    def _require_one(self) -> None:
        if self.several:
            raise UsageError(f"'{self.name}' stands for several indexes, and this takes one; name it with -index")

    def each(self) -> list[Sessions]:
        """One for each index. Closing these sessions closes them too."""
        return list(map(self.only, self.folders))

    def only(self, folder: str) -> Sessions:
        """These sessions, reading and writing just that index."""
        from copy import copy

        single = copy(self)
        single.name, single._selection = self._selection.name_of(folder), Selection(folder)
        return single

    def reading(self) -> Reading:
        """A context manager that gives one snapshot of each index. A missing index is an error at once.

        One that only a pattern brought in, and that cannot be opened, is passed over while there are others.
        """
        stores, failures = [], {}
        for folder in self.folders:
            try:
                stores.append(store := self._current(folder))
                store.name = self._selection.name_of(folder)
                self._open.append(store)
            except StoreError as error:
                if self._selection.spells_out(folder):
                    raise self._with_others(error) from None
                failures[self._selection.name_of(folder)] = error
        if not stores:
            raise next(iter(failures.values()))
        for name, failure in failures.items():
            self._skip(name, failure)
        return Reading(stores, self._open, self.asof)

    def _current(self, folder: str) -> Store:
        """An index of a project's packages is first brought up to date."""
        store = Store(folder, cancelled=self._cancelled)
        try:
            if os.path.basename(folder) == DEPS and not still_hold(store.meta(WATCHED) or b""):
                from wfind_index.packages.keeping import catch_up

                catch_up(store, self.only(folder).writing)
        except BaseException as error:
            store.close()
            store.reraise(error)
            raise
        return store

    def in_turn(self, produce: Callable[[Sessions], Iterable[T]]) -> Iterator[T]:
        """What `produce` yields for each index. Of several, one that fails is passed over, and the others go on."""
        singles = self.each()
        if not self.several and len(singles) == 1:
            return iter(produce(singles[0]))

        def generate() -> Iterator[T]:
            for single in singles:
                try:
                    yield from produce(single)
                except StoreError as error:
                    if not self.several and single is singles[0]:  # only @deps came with it
                        raise
                    self._skip(single.name, error)

        return generate()

    def _skip(self, name: str, error: StoreError) -> None:
        import warnings

        if name not in self.skipped:
            self.skipped[name] = str(error)
            warnings.warn(f"{name} was passed over: {error}", SkippedIndexWarning, stacklevel=2)

    def _with_others(self, error: StoreError) -> StoreError:
        return MissingIndexError(f"{error}{self.others()}") if isinstance(error, MissingIndexError) else error

    def until_closed(self, results: Generator[T, None, None]) -> Iterator[T]:
        """For a generator that holds a session of its own: `close` ends it."""
        self._open.append(results)
        try:
            yield from results
        finally:
            if results in self._open:
                self._open.remove(results)

    def stream(self, produce: Callable[[list[Store]], Iterable[T]]) -> Iterator[T]:
        """What `produce` yields from one snapshot, which lasts until the iterator ends or `close` is called."""
        return self.reading().stream(produce)

    @contextmanager
    def reading_one(self) -> Iterator[Store]:
        """For what makes sense of a single index only."""
        self._require_one()
        with self.only(self.folders[0]).reading() as [store]:
            yield store

    @contextmanager
    def writing(
        self,
        command: str,
        settings: Settings | None = None,
        *,
        create: bool = False,
        share: bool = False,
        resume: bool = False,
        frees_room: bool = False,
        watch: Watch = None,
    ) -> Iterator[Writing]:
        """Holds the lock, and finishes the work unless it raises. Sessions that `share` take turns at writing.

        With `resume`, an interrupted run of the same command goes on. One that `frees_room` works on a full disk.
        An index that was made for work that could not begin is not left behind, empty.
        """
        from wfind_index.store.records import documents
        from wfind_index.store.upkeep import room
        from wfind_index.store.upkeep.relocation import follow_project

        folder = self.folder
        if create and os.path.basename(folder) == DEPS and command != "deps":
            raise UsageError(f"the index {DEPS} holds only a project's packages; give {command} another with -index")
        had_folder = os.path.isdir(folder)
        is_new = create and not os.path.exists(os.path.join(folder, DATABASE))
        if frees_room:
            room.use_reserve(folder)
        unused = False
        try:
            with Store(folder, "share" if share else "write", create) as store:
                store.name = self._selection.name_of(folder)
                if not frees_room:
                    room.set_aside(folder)
                follow_project(store)
                session = Writing(store, command, settings or Settings(), resume, watch)
                try:
                    yield session
                except (FetchError, UsageError):
                    unused = is_new and not documents.count(store)
                    raise
                session.finish()
                room.set_aside(folder)
        finally:
            if unused:
                _discard(folder, had_folder)

    def close(self) -> None:
        while self._open:
            self._open.pop().close()

    def others(self) -> str:
        """The end of a message, naming the other indexes that are here."""
        chosen = self.folders
        names = [name for name, folder in list_indexes() if folder not in chosen]
        return f"\nother indexes, for -index: {', '.join(names)}" if names else ""


def _discard(folder: str, keep_folder: bool) -> None:
    from wfind_index.store.upkeep.removing import delete_index

    with suppress(StoreError):  # another command has begun to use it
        delete_index(folder, keep_folder)


class Reading:
    def __init__(self, stores: list[Store], register: list[Closable], asof: Past | None) -> None:
        self._stores, self._register, self._asof = stores, register, asof

    @property
    def closed(self) -> bool:
        return self._stores[0] not in self._register

    def stream(self, produce: Callable[[list[Store]], Iterable[T]]) -> Iterator[T]:
        """Nothing is read before the first item is asked for."""
        if self.closed:
            return
        with self as stores:
            for item in produce(stores):
                yield item
                if self.closed:
                    return

    def __enter__(self) -> list[Store]:
        try:
            for store in self._stores:
                store.begin()
            if self._asof:
                self._asof.enter(self._stores)
        except BaseException as error:
            self.__exit__(None, error, None)
            raise
        return self._stores

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        for store in self._stores:
            store.close()
            if store in self._register:
                self._register.remove(store)
        self._stores[0].reraise(error, " or ".join(store.folder for store in self._stores))


class Writing:
    """An index under its lock."""

    def __init__(self, store: Store, command: str, settings: Settings, resume: bool, watch: Watch) -> None:
        self.store = store
        self._command, self._settings, self._resume = command, settings, resume
        self._engines = {settings[options.ENGINE]}
        self._writer: Writer | None = None
        self._watch = watch  # told how the vectors catch up
        if settings.typed(options.KEEP):  # one from wfindrc is only for an index that has none of its own
            self.set_keep(settings[options.KEEP])

    def set_keep(self, keep: int) -> None:
        """For this command and every later one."""
        self.store.set_meta("keep", keep)
        self.store.commit()

    @property
    def writer(self) -> Writer:
        """Its first use starts the run that `changes` lists, so upkeep that needs none leaves that list alone."""
        if self._writer is None:
            from wfind_index.store.writing import Writer

            self._writer = Writer(self.store, self._command, self._settings[options.KEEP], self._resume)
        return self._writer

    def adopt(self, settings: Settings) -> None:
        """Go on with the -engine of another crawl."""
        self._engines.add(settings[options.ENGINE])

    def finish(self) -> None:
        """Ends the run, and lets the engines catch up. Call it early to do more afterwards."""
        if self._writer:
            self._writer.finish()
            self._writer = None
        while self._engines:
            open_engine(self.store, self._engines.pop())
        self.store.commit()
        if self.store.meta("model"):
            from wfind_index.api.meaning import catch_up

            catch_up(self.store, self._watch)
            self.store.commit()
