"""Other processes for the other cores, once a grep has proved slow.

The process that prints goes through the contents from the first. Helpers begin with the last and report the lines
that they choose, until they meet it. So nobody waits, and whatever a helper fails to do is simply done later.
"""

import marshal
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from wfind_index.errors import WfindError
from wfind_index.query.grep.request import Request

MOST_HELPERS = 7
_SHARE = 64  # contents in one report
_MOST_LINES = 2_000_000  # that wait to be printed
# No site and no environment, which is quicker; the path comes first on standard input.
_PROGRAM = f"import marshal, sys; sys.path[:] = marshal.load(sys.stdin.buffer); import {__name__} as h; h.serve()"


class Helpers:
    def __init__(self, folder: str, request: Request, content_ids: Sequence[int], count: int) -> None:
        self.chosen: dict[int, list[list[int]]] = {}  # the batches of line starts of each content
        self._processes: list[subprocess.Popen[bytes]] = []
        self._threads: list[threading.Thread] = []
        shares = [list(content_ids[start : start + _SHARE]) for start in range(0, len(content_ids), _SHARE)][::-1]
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
            job = marshal.dumps((folder, tuple(request), shares[number::count], _MOST_LINES // count))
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
                self.chosen.update(marshal.loads(process.stdout.read(size)))

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for thread in self._threads:
            thread.join()


def spare_cores() -> int:
    """0 if Python is built into another program, which must not be started again."""
    if not os.path.basename(sys.executable or "").lower().startswith(("python", "pypy")):
        return 0
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores - 1, MOST_HELPERS)


def serve() -> None:
    """A helper's life. Contents never change, so it needs no share in the snapshot of the process that it helps."""
    from wfind_index.query.grep.choosing import Chooser
    from wfind_index.store.database import Store
    from wfind_index.store.texts import Content

    folder, fields, shares, room = marshal.loads(sys.stdin.buffer.read())
    chooser = Chooser(Request(*fields))
    with suppress(WfindError), Store(folder) as store:
        store.begin()
        for share in shares:
            report: dict[int, list[list[int]]] = {content_id: [] for content_id in share}
            for content_id in report:
                for starts in chooser.line_starts(Content(store, content_id)):
                    if (room := room - len(starts)) < 0:
                        return
                    report[content_id].append(starts)
            packed = marshal.dumps(report)
            sys.stdout.buffer.write(len(packed).to_bytes(8) + packed)
            sys.stdout.buffer.flush()
