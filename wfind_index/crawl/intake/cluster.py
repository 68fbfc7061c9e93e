"""Parsing on a Dask cluster. Fetching, politeness and the store stay on this machine."""

import logging
import threading
import warnings
from collections.abc import Sequence
from concurrent.futures import CancelledError, Future
from typing import Any

from wfind_index.crawl.intake.reading import Body, Read, read_batch
from wfind_index.crawl.workers.pool import Workers
from wfind_index.errors import UsageError, WfindError
from wfind_index.version import VERSION

CONNECT_SECONDS = 5

_of_this_thread = threading.local()  # on a worker


class Cluster:
    def __init__(self, address: str, seconds: float, memory: int) -> None:
        try:
            import distributed
        except ImportError as error:
            from wfind_index.extras import needs_extra

            raise UsageError(needs_extra("-cluster", "cluster")) from error
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        warnings.filterwarnings("ignore", "Sending large graph")
        self._address, self._limits = address, (seconds, memory)
        try:
            self._client: Any = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"-cluster: no Dask scheduler answers at {address} ({error})") from error
        threads = self._client.nthreads()
        if complaint := self._unfit_workers() if threads else "the scheduler has no workers":
            self.close()
            raise UsageError(f"-cluster {address}: {complaint}")
        self.count: int = sum(threads.values())

    def _unfit_workers(self) -> str:
        def inspect() -> str:  # sent as code, so it runs even where this package is missing
            import importlib.util

            installed = importlib.util.find_spec("wfind_index") and importlib.import_module("wfind_index.version")
            return getattr(installed, "VERSION", "")

        for worker, version in self._client.run(inspect).items():
            if version != VERSION:
                return f"the worker {worker} needs wfind-index {VERSION} installed"
        return ""

    def submit(self, bodies: Sequence[Body]) -> Future[list[Read | None]]:
        outcome: Future[list[Read | None]] = Future()
        lost = WfindError(f"the Dask scheduler at {self._address} has gone; run the same command to carry on")

        def finish(task: Any) -> None:
            try:
                outcome.set_result(task.result())
            except Exception as error:
                gone = isinstance(error, CancelledError) or self._client.status != "running"
                outcome.set_exception(lost if gone else error)

        if self._client.status != "running":
            raise lost
        self._client.submit(_read_confined, _Batch(bodies), *self._limits, pure=False).add_done_callback(finish)
        return outcome

    def close(self) -> None:
        self._client.close()


class _Batch:
    """Dask would search a plain list for tasks of its own."""

    def __init__(self, bodies: Sequence[Body]) -> None:
        self.bodies = bodies


def _read_confined(batch: _Batch, seconds: float, memory: int) -> list[Read | None]:
    """Each thread of a worker keeps one parsing process, under the same limits as on a single machine."""
    if getattr(_of_this_thread, "limits", None) != (seconds, memory):
        if hasattr(_of_this_thread, "workers"):
            _of_this_thread.workers.close()
        _of_this_thread.workers, _of_this_thread.limits = Workers(1, seconds, memory), (seconds, memory)
    read: list[Read | None] = _of_this_thread.workers.call(read_batch, batch.bodies, True)
    return read
