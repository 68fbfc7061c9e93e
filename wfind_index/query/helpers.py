"""Other processes for the other cores, once a grep or a query has proved slow.

The process that prints goes through the contents from the first. Helpers begin with the last and report what
they find, until they meet it. So nobody waits, and whatever a helper fails to do is simply done later.
"""

import marshal
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from wfind_index.errors import WfindError
from wfind_index.store.content.texts import key_of
from wfind_index.store.database import Store
from wfind_index.store.records.documents import Document, Listed

T = TypeVar("T")

# Pickled, and called once in each helper. It gives what makes the pieces of a report, from a document's content alone.
Task = Callable[[], Callable[[Document], Iterable[T]]]

MOST_HELPERS = 7
_SHARE = 64  # contents in one report
_MOST_BYTES = 64 << 20  # of the reports that wait to be printed
# No site and no environment, which is quicker; the path comes first on standard input.
_PROGRAM = f"import marshal, sys; sys.path[:] = marshal.load(sys.stdin.buffer); import {__name__} as h; h.serve()"


class Helpers(Generic[T]):
    def __init__(self, store: Store, task: Task[T], rows: Sequence[Listed], count: int) -> None:
        self._store = store
        self._reports: dict[int, tuple[bytes, list[bytes]]] = {}  # by content: its key, and the pickled pieces
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []
        contents = [(row.content_id, row.hyphenated) for row in rows]
        shares = [contents[start : start + _SHARE] for start in range(0, len(contents), _SHARE)][::-1]
        home = __file__.removesuffix(os.path.join(*__name__.split(".")) + ".py")
        path = marshal.dumps([home, *(entry for entry in sys.path if entry and type(entry) is str)])
        for number in range(count):
            try:
                process = subprocess.Popen(
                    [sys.executable, "-I", "-S", "-c", _PROGRAM],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,
                )
            except OSError:
                break
            job = pickle.dumps((store.folder, task, shares[number::count], _MOST_BYTES // count))
            self._processes.append(process)
            self._threads.append(threading.Thread(target=self._listen, args=(process, path + job), daemon=True))
            self._threads[-1].start()

    def _listen(self, process: "subprocess.Popen[bytes]", job: bytes) -> None:
        assert process.stdin and process.stdout
        with suppress(OSError, EOFError, ValueError), process:
            process.stdin.write(job)
            process.stdin.close()
            while True:
                size = int.from_bytes(process.stdout.read(8))
                self._reports.update(marshal.loads(process.stdout.read(size)))

    def report_on(self, content_id: int) -> Iterator[T] | None:
        if (report := self._reports.get(content_id)) is None:
            return None
        self.stop()  # they have been met
        key, pieces = report
        # A helper opens the index by its path, where another may stand by now.
        return map(pickle.loads, pieces) if key == key_of(self._store, content_id) else None

    def stop(self) -> None:
        while self._processes:
            self._processes.pop().kill()
        while self._threads:
            self._threads.pop().join()


def spare_cores() -> int:
    """0 if Python is built into another program, which must not be started again."""
    if not os.path.basename(sys.executable or "").lower().startswith(("python", "pypy")):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, MOST_HELPERS)


def serve() -> None:
    """A helper's life. Contents never change, so it needs no share in the snapshot of the process that it helps."""
    folder, task, shares, room = pickle.load(sys.stdin.buffer)
    read = task()
    with suppress(WfindError), Store(folder) as store:
        store.begin()
        for share in shares:
            reports: dict[int, tuple[bytes, list[bytes]]] = {}
            for content_id, hyphenated in share:
                report: list[bytes] = []
                reports[content_id] = key_of(store, content_id), report
                for piece in map(pickle.dumps, read(Document(store, Listed("", content_id, True, hyphenated)))):
                    if (room := room - len(piece)) < 0:
                        return
                    report.append(piece)
            packed = marshal.dumps(reports)
            sys.stdout.buffer.write(len(packed).to_bytes(8) + packed)
            sys.stdout.buffer.flush()
