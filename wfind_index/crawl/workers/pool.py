"""Processes of this machine that make calls for us, under limits on time and memory."""

import os
import pickle
import queue
import signal
import socket
import threading
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from wfind_index.crawl.workers import worker
from wfind_index.crawl.workers.launcher import START_SECONDS, module_path, shared_launcher
from wfind_index.errors import WfindError

T = TypeVar("T")

_LONGEST_WAIT = 10**6  # seconds; a socket takes no timeout of any size


class WorkerCrashed(Exception):
    """The message says how it ended."""


class _Worker:
    def __init__(self) -> None:
        self._launcher = shared_launcher()
        self._line, theirs = socket.socketpair()
        with theirs:
            self._pid = self._launcher.start_worker(theirs)
        self._answers = self._line.makefile("rb", 1 << 16)
        self.idle = True

    def send(self, function: Callable[..., object], arguments: tuple[object, ...], seconds: float) -> None:
        self.idle = False
        self._line.settimeout(min(seconds, _LONGEST_WAIT))
        # If it hung up before it had read everything, its answer or its exit status says why.
        with suppress(ConnectionError), self._line.makefile("wb", 1 << 16) as calls:
            pickle.dump((function, arguments), calls, pickle.HIGHEST_PROTOCOL)

    def receive(self) -> Any:
        try:
            kind, value = pickle.load(self._answers)
            while kind == worker.BUSY:
                kind, value = pickle.load(self._answers)
        except (EOFError, ConnectionError, pickle.UnpicklingError):
            raise WorkerCrashed(self.end()) from None
        if kind == worker.RAISED:
            raise value
        self.idle = kind == worker.RETURNED
        return value

    def hang_up(self) -> None:
        """Wakes the thread that waits for it."""
        with suppress(OSError):
            self._line.shutdown(socket.SHUT_RDWR)

    def end(self) -> str:
        self._answers.close()
        self._line.close()
        pid, self._pid = self._pid, 0
        try:
            status = self._launcher.end_worker(pid) if pid else 0
        except OSError:
            return "its launcher was killed"
        return f"exit status {status}" if status >= 0 else str(signal.strsignal(-status))


class Workers:
    """Each starts when it is first needed, and is replaced after any failure.

    A call fails with TimeoutError or MemoryError past a limit, with WorkerCrashed, or with what its function raised.
    WfindError means that no worker can be started.
    """

    def __init__(self, count: int, seconds: float, memory: int) -> None:
        self.count, self._seconds, self._memory = count, seconds, memory
        self._threads = ThreadPoolExecutor(count, "worker")
        self._idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
        self._busy: set[_Worker] = set()
        self._closed = threading.Event()

    def submit(self, function: Callable[..., T], *arguments: object) -> Future[T]:
        return self._threads.submit(self.call, function, *arguments)

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        """Waits for no other call: it takes one more worker if all are busy."""
        with self._worker() as one:
            one.send(function, arguments, self._seconds)
            result: T = one.receive()
            return result

    def stream(self, function: Callable[..., Generator[T, None, None]], *arguments: object) -> Iterator[T]:
        """What a generator yields, as it is asked for. Each item has the whole limit on time."""
        with self._worker() as one:
            one.send(function, arguments, self._seconds)
            item = one.receive()
            while not one.idle:
                yield item
                item = one.receive()

    def close(self) -> None:
        self._closed.set()
        for one in self._busy.copy():
            one.hang_up()
        self._threads.shutdown(cancel_futures=True)
        while not self._idle.empty():
            self._idle.get().end()

    @contextmanager
    def _worker(self) -> Iterator[_Worker]:
        try:
            one = self._idle.get_nowait()
        except queue.Empty:
            one = self._start()
        self._busy.add(one)
        try:
            if self._closed.is_set():
                one.hang_up()
            yield one
        finally:
            self._busy.remove(one)
            if one.idle:
                self._idle.put(one)
            else:
                one.end()

    def _start(self) -> _Worker:
        one = None
        try:
            one = _Worker()
            one.send(worker.set_up, (dict(os.environ), module_path(), self._memory), START_SECONDS)
            one.receive()
        except Exception as error:
            if one:
                one.end()
            cause = str(error) or type(error).__name__
            raise WfindError(f"no process could be started to read documents ({cause})") from error
        return one
