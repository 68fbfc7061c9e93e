"""The writers' lock. The system drops it when its process dies, so a kill leaves nothing to clean up."""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

from wfind_index.errors import BusyError

_held: set[int] = set()


def _forget_in_child() -> None:
    """A parser that outlives a killed crawl by a moment must not keep the index locked."""
    while _held:
        os.close(_held.pop())


os.register_at_fork(after_in_child=_forget_in_child)


class Lock:
    def __init__(self, folder: str, shared: bool) -> None:
        self._descriptor = os.open(os.path.join(folder, "lock"), os.O_RDWR | os.O_CREAT, 0o666)
        _held.add(self._descriptor)
        # Sharers wait out another sharer's brief spell of tidying up; a crawl holds the lock for too long to wait.
        if not any(self._take(shared, pause) for pause in ((0, 0.1, 0.4, 1.5, 3) if shared else (0, 0.2))):
            self.release()
            raise BusyError(
                f"another command is writing to the index {folder}; wait for it to finish, or pick another with -index"
            )

    def _take(self, shared: bool, pause: float = 0) -> bool:
        time.sleep(pause)
        try:
            fcntl.flock(self._descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def make_exclusive(self) -> bool:
        """For a sharer's last step. If others are at work, this fails and the share is lost."""
        return self._take(shared=False)

    def release(self) -> None:
        if self._descriptor in _held:
            _held.remove(self._descriptor)
            os.close(self._descriptor)
            self._descriptor = -1


@contextmanager
def setting_up(folder: str) -> Iterator[None]:
    """Take turns at work that SQLite's own locks do not queue, such as switching to the write-ahead log."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
