"""The only place where indexes are opened: to read a snapshot, or to write under the lock."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from wfind_index.arguments.option import Settings
from wfind_index.config.indexes import list_indexes, locate
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine

if TYPE_CHECKING:
    from wfind_index.api.past import Moment, Past
    from wfind_index.store.writing import Writer

T = TypeVar("T")


class Sessions:
    """Opens sessions on the indexes that one value of -index names."""

    def __init__(self, name: str) -> None:
        self.name = name
        names = [name] if "/" in name and os.path.isdir(name) else name.split(",")
        self.folders = list(dict.fromkeys(map(locate, names)))
        self._open: list[Store] = []
        self.asof: Past | None = None

    def as_of(self, asof: Moment | None, prefixes: Sequence[str] = ()) -> Sessions:
        """These sessions, reading the indexes as they were then. Only gaps under `prefixes` are warned of."""
        if asof is None:
            return self
        from copy import copy

        from wfind_index.api.past import Past

        sessions = copy(self)
        sessions.asof = Past(asof, prefixes)
        return sessions

    @property
    def folder(self) -> str:
        if len(self.folders) > 1:
            raise UsageError(f"only searches take several indexes; name one, not {self.name}")
        return self.folders[0]

    def reading(self) -> Reading:
        """A context manager that gives one snapshot of each index. A missing index is an error at once."""
        try:
            stores = [Store(folder) for folder in self.folders]
        except MissingIndexError as error:
            raise MissingIndexError(f"{error}{self.others()}") from None
        self._open += stores
        return Reading(stores, self._open, self.asof)

    def stream(self, produce: Callable[[list[Store]], Iterable[T]]) -> Iterator[T]:
        """What `produce` yields from one snapshot, which lasts until the iterator ends or `close` is called."""
        reading = self.reading()

        def generate() -> Iterator[T]:
            if reading.closed:
                return
            with reading as stores:
                for item in produce(stores):
                    yield item
                    if reading.closed:
                        return

        return generate()

    @contextmanager
    def reading_one(self) -> Iterator[Store]:
        """For what makes sense of a single index only."""
        with Sessions(self.folder).reading() as [store]:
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
    ) -> Iterator[Writing]:
        """Holds the lock, and finishes the work unless it raises. Sessions that `share` take turns at writing.

        With `resume`, an interrupted run of the same command goes on. One that `frees_room` works on a full disk.
        """
        from wfind_index.store import room

        if frees_room:
            room.use_reserve(self.folder)
        with Store(self.folder, "share" if share else "write", create) as store:
            if not frees_room:
                room.set_aside(self.folder)
            session = Writing(store, command, settings or Settings(), resume)
            yield session
            session.finish()
            room.set_aside(self.folder)

    def close(self) -> None:
        while self._open:
            self._open.pop().close()

    def others(self) -> str:
        """The end of a message, naming the other indexes that are here."""
        names = [name for name, folder in list_indexes() if folder not in self.folders]
        return f"\nother indexes, for -index: {', '.join(names)}" if names else ""


class Reading:
    def __init__(self, stores: list[Store], register: list[Store], asof: Past | None) -> None:
        self._stores, self._register, self._asof = stores, register, asof

    @property
    def closed(self) -> bool:
        return self._stores[0] not in self._register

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

    def __init__(self, store: Store, command: str, settings: Settings, resume: bool) -> None:
        self.store = store
        self._command, self._settings, self._resume = command, settings, resume
        self._engines = {settings[options.ENGINE]}
        self._writer: Writer | None = None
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
