"""Forking while other threads run. A module that one of them is importing would stay locked in the child for ever."""

import _imp
import sys
import threading
import time
from multiprocessing.context import ForkContext, ForkProcess

_PATIENCE = 2.0  # seconds; an import that takes longer is the caller's own program, which no parser needs


class _Process(ForkProcess):
    def start(self) -> None:
        deadline = time.monotonic() + _PATIENCE
        _imp.acquire_lock()  # no import can begin while this is held
        try:
            while _others_are_importing() and time.monotonic() < deadline:
                _imp.release_lock()
                try:
                    time.sleep(0.002)
                finally:
                    _imp.acquire_lock()
            super().start()
        finally:
            _imp.release_lock()

    def run(self) -> None:
        if _imp.lock_held():  # the child's copy
            _imp.release_lock()
        super().run()


class CarefulForkContext(ForkContext):
    Process = _Process


def _others_are_importing() -> bool:
    # Python has no public way to ask.
    references = getattr(sys.modules["_frozen_importlib"], "_module_locks", {})
    locks = [reference() for reference in list(references.values())]
    return any(lock is not None and lock.owner != threading.get_ident() for lock in locks)
