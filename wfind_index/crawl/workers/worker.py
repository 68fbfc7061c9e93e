"""The inside of a worker: it takes on its limits, then makes the calls that it is sent, one at a time."""

import gc
import os
import pickle
import resource
import socket
import sys
from collections.abc import Generator
from contextlib import suppress
from importlib import import_module, invalidate_caches
from typing import IO, NoReturn

# What a worker sends back: any number of YIELDED or BUSY, then one of the others. Each starts the time anew.
YIELDED, BUSY, RETURNED, RAISED = range(4)

_NEEDED_BY_MOST = (
    "wfind_index.crawl.intake.reading",
    "wfind_index.extract.html.reader",
    "wfind_index.extract.text.plain",
    "ada_url",
)


def preload() -> None:
    """Run once by the launcher, for all the workers that it forks."""
    gc.disable()
    for name in (*_NEEDED_BY_MOST, "importlib.metadata", "w3lib.encoding", "zstandard"):
        import_module(name)
    gc.freeze()  # what is inherited stays shared, and costs no time to collect
    gc.set_threshold(50_000)
    gc.enable()


def run(line: socket.socket) -> NoReturn:
    from wfind_index.extract import ocr

    try:
        line.set_inheritable(False)
        line.setblocking(True)
        with line.makefile("rb") as calls, line.makefile("wb") as answers:
            ocr.after_page = lambda: _send(answers, BUSY, None)
            try:
                while True:
                    _answer(calls, answers)
            except Exception as error:  # it ends here: a call that was read in part would leave the line out of step
                _send(answers, RAISED, error)
    finally:
        os._exit(1)


def _answer(calls: IO[bytes], answers: IO[bytes]) -> None:
    function, arguments = pickle.load(calls)
    result = function(*arguments)
    if isinstance(result, Generator):
        for item in result:
            _send(answers, YIELDED, item)
        result = None
    _send(answers, RETURNED, result)


def _send(answers: IO[bytes], kind: int, value: object) -> None:
    pickle.dump((kind, value), answers, pickle.HIGHEST_PROTOCOL)
    answers.flush()


def set_up(environment: dict[str, str], module_path: list[str], memory: int) -> None:
    """The first call. The program's environment and path may have changed since the launcher began."""
    from wfind_index.extract.registry import plugins

    os.environ.clear()
    os.environ.update(environment)
    sys.path[:] = module_path
    invalidate_caches()
    plugins()
    hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
    soft = memory + _memory_in_use()
    limits = {
        resource.RLIMIT_DATA: (soft if hard == resource.RLIM_INFINITY else min(soft, hard), hard),
        resource.RLIMIT_CORE: (0, 0),
    }
    for kind, limit in limits.items():
        with suppress(ValueError, OSError, OverflowError):  # macOS refuses a limit on data
            resource.setrlimit(kind, limit)


def _memory_in_use() -> int:
    """What Python and the readers take is not the document's doing."""
    try:
        with open("/proc/self/statm") as statm:
            return int(statm.read().split()[5]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        return 0
