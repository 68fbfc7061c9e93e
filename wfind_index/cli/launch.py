"""The programs that are installed: `main`, in a process that starts and ends with as little work as it can."""

import atexit
import gc
import os
import sys


def wfind_index() -> int:
    return _launch("wfind_index")


def wfind() -> int:
    return _launch("wfind")


def _launch(program: str) -> int:
    """Collecting garbage among the imports, and taking the modules apart at exit, would be a sixth of a quick query."""
    gc.set_threshold(50_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the idle threads of numpy would take cores from the model
    ended: list[int] = []
    atexit.register(_leave, ended)  # the first to be registered runs last, after threads and every other clean-up
    from wfind_index.cli import main

    ended.append(getattr(main, program)())
    return ended[0]


def _leave(ended: list[int]) -> None:
    if ended:  # or else there is a traceback, and Python's own exit status
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(ended[0])
