"""Hands bodies to the workers in batches, and sees that a bad document fails alone."""

import os
import queue
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.arguments import values
from wfind_index.arguments.option import Settings
from wfind_index.crawl.intake.reading import Body, Read, given_up, read_batch
from wfind_index.crawl.workers.pool import Workers
from wfind_index.errors import WfindError
from wfind_index.language import options

if TYPE_CHECKING:
    from wfind_index.crawl.intake.cluster import Cluster

BATCH_BYTES = 1 << 20
BATCH_DOCUMENTS = 64
MOST_WORKERS = 8  # the one process that writes the index keeps up with no more
_BATCHES_AHEAD = 4  # for each worker

_Future = Future[list[Read | None]]


class _Job(NamedTuple):
    body: Body
    done: Callable[[Read], None]
    crashed_before: bool = False
    large: bool = False


class Parsers:
    """Used from one thread. `wake` is called from any, when `collect` has something to do."""

    def __init__(self, settings: Settings, wake: Callable[[], None]) -> None:
        self._settings, self._wake = settings, wake
        self._batch: list[_Job] = []
        self._batch_bytes = self._running = 0
        self._finished: queue.SimpleQueue[tuple[list[_Job], _Future]] = queue.SimpleQueue()
        self._large: deque[_Job] = deque()  # the first is being read
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        limits = settings[options.PARSETIME], settings[options.PARSEMEMORY]
        self.local = Workers(max(1, min(cores, settings[options.SLAVES], MOST_WORKERS)), *limits)
        self._cluster: Cluster | None = None
        if address := settings[options.CLUSTER]:
            from wfind_index.crawl.intake import cluster

            self._cluster = cluster.Cluster(address, *limits)
        self._workers = (self._cluster or self.local).count
        self.bytes_ahead = _BATCHES_AHEAD * BATCH_BYTES * self._workers  # enough to keep every worker busy

    def add(self, body: Body, done: Callable[[Read], None]) -> None:
        """`done` is called by a later `collect`."""
        if len(body.data) >= BATCH_BYTES:
            self._submit([_Job(body, done)])  # alone, so that it keeps no small ones waiting
            return
        self._batch.append(_Job(body, done))
        self._batch_bytes += len(body.data)
        if self._batch_bytes >= BATCH_BYTES or len(self._batch) >= BATCH_DOCUMENTS:
            self._flush()

    def keep_busy(self) -> None:
        """Send a batch that is not full, if a worker would otherwise be idle."""
        if self._batch and self._running < self._workers:
            self._flush()

    def collect(self, wait: bool = False) -> None:
        """Hand over what has been read. With `wait`, that is at least one batch."""
        while wait or not self._finished.empty():
            wait = False
            self._finish(*self._finished.get())

    def close(self) -> None:
        self.local.close()
        if self._cluster:
            self._cluster.close()

    def problem(self, error: BaseException) -> str:
        """A worker's failure, worded for the user."""
        if isinstance(error, TimeoutError):
            return f"past the limit of {self._settings[options.PARSETIME]:g} s for reading one document (-parsetime)"
        limit = f"the limit of {values.show_size(self._settings[options.PARSEMEMORY])} of memory (-parsememory)"
        return f"past {limit}" if isinstance(error, MemoryError) else f"the parser crashed ({error}), or passed {limit}"

    def _finish(self, batch: list[_Job], future: _Future) -> None:
        self._running -= 1
        if (error := future.exception()) is None:
            for job, read in zip(batch, future.result(), strict=True):
                if read:
                    self._done(job, read)
                else:
                    self._large.append(job._replace(large=True))
                    if len(self._large) == 1:
                        self._submit([self._large[0]])
        elif isinstance(error, WfindError):
            raise error
        elif len(batch) > 1:
            for job in batch:
                self._submit([job])
        elif isinstance(error, TimeoutError | MemoryError) or batch[0].crashed_before:
            self._done(batch[0], Read(given_up(batch[0].body, self.problem(error))))
        else:  # the worker may have been killed for no fault of this document
            self._submit([batch[0]._replace(crashed_before=True)])

    def _done(self, job: _Job, read: Read) -> None:
        job.done(read)
        if job.large:
            self._large.popleft()
            if self._large:
                self._submit([self._large[0]])

    def _flush(self) -> None:
        self._submit(self._batch)
        self._batch, self._batch_bytes = [], 0

    def _submit(self, batch: list[_Job]) -> None:
        def finished(future: _Future) -> None:
            self._finished.put((batch, future))
            self._wake()

        bodies = [job.body for job in batch]
        future = (
            self._cluster.submit(bodies) if self._cluster else self.local.submit(read_batch, bodies, batch[0].large)
        )
        self._running += 1
        future.add_done_callback(finished)
