"""The only place where indexes are opened: to read a snapshot, or to write under the lock."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from wfind_index.arguments.option import Settings
from wfind_index.config.indexes import list_indexes, locate
from wfind_index.errors import MissingIndexError, UsageError
from wfind_index.language import options
from wfind_index.store.database import Store
from wfind_index.store.engine import open_engine

if TYPE_CHECKING:
    from wfind_index.store.writing import Writer

T = TypeVar("T")


class Sessions:
    """Opens sessions on the indexes that one value of -index names."""

    def __init__(self, name: str) -> None:
        self.name = name
        names = [name] if "/" in name and os.path.isdir(name) else name.split(",")
        self.folders = list(dict.fromkeys(map(locate, names)))
        self._open: list[Store] = []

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
        return Reading(stores, self._open)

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
    ) -> Iterator[Writing]:
        """Holds the lock, and finishes the work unless it raises. Sessions that `share` take turns at writing.

        With `resume`, an interrupted run of the same command goes on.
        """
        with Store(self.folder, "share" if share else "write", create) as store:
            session = Writing(store, command, settings or Settings(), resume)
            yield session
            session.finish()

    def close(self) -> None:
        while self._open:
            self._open.pop().close()

    def others(self) -> str:
        """The end of a message, naming the other indexes that are here."""
        names = [name for name, folder in list_indexes() if folder not in self.folders]
        return f"\nother indexes, for -index: {', '.join(names)}" if names else ""


class Reading:
    def __init__(self, stores: list[Store], register: list[Store]) -> None:
        self._stores, self._register = stores, register

    @property
    def closed(self) -> bool:
        return self._stores[0] not in self._register

    def __enter__(self) -> list[Store]:
        for store in self._stores:
            store.begin()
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

    @property
    def writer(self) -> Writer:
        """Its first use starts the run that `changes` lists, so upkeep that needs none leaves that list alone."""
        if self._writer is None:
            from wfind_index.store.writing import Writer

            self._writer = Writer(self.store, self._command, self._settings[options.KEEP], self._resume)
        return self._writer

    def adopt(self, settings: Settings) -> None:
        """Go on with the -keep and -engine of another crawl."""
        self.writer.keep = settings[options.KEEP]
        self._engines.add(settings[options.ENGINE])

    def finish(self) -> None:
        """Ends the run, and lets the engines catch up. Call it early to do more afterwards."""
        if self._writer:
            self._writer.finish()
            self._writer = None
        while self._engines:
            open_engine(self.store, self._engines.pop())
        self.store.commit()
