"""The time limit on regular expressions, of which a caller that cancels need not wait for the end."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

Poll = Callable[[], None] | None  # raises if the work is cancelled


class Patience:
    """Processor time for the searches of one text. What happens between them does not count."""

    def __init__(self, seconds: float, poll: Poll) -> None:
        self._left, self._poll = seconds, poll

    def run(self, search: Callable[[float], T]) -> T:
        """`search` takes a timeout. It cannot be paused, so to poll in between it is begun again with twice as long."""
        for share in (8, 4, 2) if self._poll else ():
            try:
                return self._timed(search, self._left / share)
            except TimeoutError:
                assert self._poll
                self._poll()
        return self._timed(search, self._left)

    def _timed(self, search: Callable[[float], T], seconds: float) -> T:
        began = time.thread_time()
        found = search(max(seconds, 0))
        self._left -= time.thread_time() - began
        return found
