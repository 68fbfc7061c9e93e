"""Hands bodies to the parsing processes in batches, and sees that a bad document fails alone."""

import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Generic, TypeVar

from wfind_index.arguments import values
from wfind_index.arguments.option import Settings
from wfind_index.crawl.executors import Executor, LocalExecutor
from wfind_index.crawl.reading import Body, given_up
from wfind_index.errors import WfindError
from wfind_index.language import options
from wfind_index.store.prepared import Prepared

T = TypeVar("T")

BATCH_BYTES = 1 << 20
BATCH_DOCUMENTS = 64
MOST_WORKERS = 8  # the one process that writes the index keeps up with no more


class Parsers(Generic[T]):
    """Used from one thread. `wake` is called from any, when `collect` has something to give."""

    def __init__(self, settings: Settings, wake: Callable[[], None]) -> None:
        self._settings, self._wake = settings, wake
        self._executor: Executor | None = None
        self._batch: list[tuple[Body, T]] = []
        self._batch_bytes = 0
        self._running: dict[Future[list[Prepared]], list[tuple[Body, T]]] = {}
        self._tried_again: set[str] = set()
        if settings[options.CLUSTER]:
            self._start()  # so that a wrong address is an error now

    @property
    def workers(self) -> int:
        if self._executor:
            return self._executor.workers
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        return max(1, min(cores, self._settings[options.SLAVES], MOST_WORKERS))

    def add(self, body: Body, label: T) -> None:
        if len(body.source.data) >= BATCH_BYTES:
            self._submit([(body, label)])  # alone, so that it keeps no small ones waiting
            return
        self._batch.append((body, label))
        self._batch_bytes += len(body.source.data)
        if self._batch_bytes >= BATCH_BYTES or len(self._batch) >= BATCH_DOCUMENTS:
            self._flush()

    def keep_busy(self) -> None:
        """Send a batch that is not full, if a worker would otherwise be idle."""
        if self._batch and len(self._running) < self.workers:
            self._flush()

    def collect(self) -> list[tuple[T, Prepared]]:
        finished: list[tuple[T, Prepared]] = []
        for future in [future for future in self._running if future.done()]:
            batch = self._running.pop(future)
            if (error := future.exception()) is None:
                finished += zip((label for _, label in batch), future.result(), strict=True)
            elif isinstance(error, WfindError):
                raise error
            elif len(batch) > 1:
                for one in batch:
                    self._submit([one])
            elif isinstance(error, TimeoutError | MemoryError) or batch[0][0].url in self._tried_again:
                finished.append((batch[0][1], given_up(batch[0][0], self._problem(error))))
            else:  # the worker may have been killed for no fault of this document
                self._tried_again.add(batch[0][0].url)
                self._submit(batch)
        return finished

    def close(self) -> None:
        if self._executor:
            self._executor.close()
            self._executor = None

    def _problem(self, error: BaseException) -> str:
        if isinstance(error, TimeoutError):
            return f"past the limit of {self._settings[options.PARSETIME]:g} s for reading one document (-parsetime)"
        limit = f"the limit of {values.show_size(self._settings[options.PARSEMEMORY])} of memory (-parsememory)"
        return f"past {limit}" if isinstance(error, MemoryError) else f"the parser crashed ({error}), or passed {limit}"

    def _flush(self) -> None:
        self._submit(self._batch)
        self._batch, self._batch_bytes = [], 0

    def _submit(self, batch: list[tuple[Body, T]]) -> None:
        bodies = [body for body, _ in batch]
        try:
            future = (self._executor or self._start()).submit(bodies)
        except (BrokenExecutor, RuntimeError):  # pebble gives up when a worker dies while none has a task
            self.close()
            future = self._start().submit(bodies)
        self._running[future] = batch
        future.add_done_callback(lambda _: self._wake())

    def _start(self) -> Executor:
        settings = self._settings
        limits = settings[options.PARSETIME], settings[options.PARSEMEMORY]
        if address := settings[options.CLUSTER]:
            from wfind_index.crawl.cluster import ClusterExecutor

            self._executor = ClusterExecutor(address, *limits)
        else:
            self._executor = LocalExecutor(self.workers, *limits)
        return self._executor
