"""One bound, for a whole run, on the bodies that are arriving or waiting to be stored."""

import threading
from collections.abc import Callable, Generator, Iterable

SMALL = 1 << 20  # a body's first bytes never wait
SHARED = 64 << 20  # past this, only the largest of the arriving bodies goes on


class Room:
    """So memory holds at most SHARED, one body of any size, and the small ones."""

    def __init__(self, ahead: int = SHARED) -> None:
        """No new body is fetched while `ahead` bytes wait to be stored."""
        self._ahead = ahead
        self._changed = threading.Condition(threading.Lock())
        self._arriving: dict[object, int] = {}
        self._passing: object = None  # it stays the one, or two of a size would take turns at being the largest
        self._held = 0
        self._closed = False

    @property
    def is_free(self) -> bool:
        return self._held < self._ahead or self._closed

    def hold(self, size: int) -> None:
        """A whole body has arrived; with a negative size, it has been stored."""
        with self._changed:
            was_free = self.is_free
            self._held += size
            if size < 0 and (self._arriving or (self.is_free and not was_free)):
                self._changed.notify_all()

    def wait(self) -> None:
        if not self.is_free:
            with self._changed:
                self._changed.wait_for(lambda: self.is_free)

    def admit(self, chunks: Iterable[bytes], resumed: Callable[[], None]) -> Generator[bytes, None, None]:
        """The chunks of one body, as there is room for them. `resumed` is called after each wait."""
        body, size = object(), 0
        try:
            for chunk in chunks:
                size += len(chunk)
                if size > SMALL:
                    with self._changed:
                        self._arriving[body] = size
                        while not self._may_grow(body):
                            self._changed.wait()
                            resumed()
                yield chunk
        finally:
            if size > SMALL:
                with self._changed:
                    del self._arriving[body]
                    self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def _may_grow(self, body: object) -> bool:
        if self._closed or self._held + sum(self._arriving.values()) <= SHARED:
            return True
        if self._passing not in self._arriving:
            self._passing = max(self._arriving, key=self._arriving.__getitem__)
        return self._held < SHARED and body is self._passing
