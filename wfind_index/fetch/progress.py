"""The time-out: a server must keep up a minimal rate, so one that trickles bytes is ended like one that stalls."""

import io
import socket
import threading
import time
from typing import Any

from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.body import MAX_BODY
from wfind_index.fetch.reasons import Reason

MIN_RATE = 1024  # bytes a second, over each period of -timeout
_MAX_TRAFFIC = 2 * MAX_BODY  # ends floods that never become a body, such as endless trailers


class Progress(threading.local):
    """The deadline of the request that this thread is making."""

    def __init__(self, timeout: float, closed: threading.Event) -> None:
        self.timeout = timeout
        self._closed = closed
        self.start()

    def start(self) -> None:
        self._deadline = time.monotonic() + self.timeout
        self._total = self._renewed_at = 0

    def renew(self) -> None:
        """After a wait that was not the server's doing."""
        self._deadline = time.monotonic() + self.timeout

    def remaining(self) -> float:
        if self._closed.is_set():
            raise Failure(Reason.CLOSED)
        remaining = self._deadline - time.monotonic()
        if remaining <= 0:
            raise self.timed_out()
        return remaining

    def received(self, count: int) -> None:
        self._total += count
        if self._total > _MAX_TRAFFIC:
            raise Failure(Reason.FLOOD, "answer", _MAX_TRAFFIC // 2**20)
        if self._total - self._renewed_at >= MIN_RATE * self.timeout:
            self._renewed_at = self._total
            self._deadline = time.monotonic() + self.timeout

    def timed_out(self) -> Failure:
        return Failure(Reason.TIMED_OUT, f"{self.timeout:g}", transient=True, silence="" if self._total else "stalled")


class WatchedReader(io.RawIOBase):
    """Reads a socket under the thread's deadline."""

    def __init__(self, connection: socket.socket, progress: Progress) -> None:
        self._connection = connection
        self._file = connection.makefile("rb", buffering=0)  # keeps the socket open until this is closed
        self._progress = progress
        self.ended = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        remaining = self._progress.remaining()
        if abs(remaining - (self._connection.gettimeout() or 0)) > self._progress.timeout / 20:
            self._connection.settimeout(remaining)  # a system call, so not for every read
        try:
            count = self._file.readinto(buffer) or 0
        except TimeoutError as error:
            raise self._progress.timed_out() from error
        self._progress.received(count)
        self.ended = not count
        return count

    def close(self) -> None:
        self._file.close()
        super().close()
