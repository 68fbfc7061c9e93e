"""Where parsing runs: in processes of this machine, each under limits, or on a Dask cluster."""

import os
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Protocol

from wfind_index.crawl.reading import Body, read_batch
from wfind_index.store.prepared import Prepared


class Executor(Protocol):
    workers: int

    def submit(self, bodies: Sequence[Body]) -> Future[list[Prepared]]:
        """The future fails with TimeoutError or MemoryError past a limit, and with anything else on a crash."""

    def close(self) -> None: ...


class LocalExecutor:
    def __init__(self, workers: int, seconds: float, memory: int) -> None:
        from pebble import ProcessPool

        from wfind_index.crawl.forking import CarefulForkContext

        self.workers, self._seconds = workers, seconds
        # Forked, because the other ways to start a process run the caller's main module again.
        self._pool = ProcessPool(
            workers, initializer=_confine, initargs=(memory, os.getpid()), context=CarefulForkContext()
        )

    def submit(self, bodies: Sequence[Body]) -> Future[list[Prepared]]:
        return self._pool.schedule(read_batch, args=(bodies,), timeout=self._seconds)

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _confine(memory: int, parent: int) -> None:
    import gc
    import resource
    import signal

    gc.freeze()  # what was inherited stays shared with the parent, and costs no time to collect
    gc.set_threshold(50_000)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a parser stuck in C would never run a Python handler
    threading.Thread(target=_die_with, args=(parent,), daemon=True).start()
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    soft = memory + _inherited_memory()
    resource.setrlimit(resource.RLIMIT_DATA, (soft if hard == resource.RLIM_INFINITY else min(soft, hard), hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _inherited_memory() -> int:
    """What the parent had mapped, its threads' stacks included, is not the document's doing."""
    try:
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[5]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0


def _die_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
