"""The process that forks the workers.

A program with threads cannot fork safely, and multiprocessing's other ways run its main module again. So one fresh
interpreter, which never has a second thread, imports the readers once and forks on request. It ends with the program.
"""

import atexit
import os
import signal
import socket
import struct
import subprocess
import sys
import threading
from contextlib import suppress

START_SECONDS = 60

_NUMBER = struct.Struct("q")
_START = 0  # any other request is the id of a worker to end
_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from wfind_index.crawl.workers.launcher import serve; serve()"


class Launcher:
    """Safe to use from any thread. Raises OSError if its process cannot start or has gone."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._line, theirs = socket.socketpair()
        self._line.settimeout(START_SECONDS)
        with theirs:
            # In a process group of its own, since Ctrl-C is for the program to handle.
            self._process = subprocess.Popen(
                [sys.executable or "python3", "-c", _PROGRAM, *module_path()],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                process_group=0,
            )

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def start_worker(self, line: socket.socket) -> int:
        """The id of a new worker, which listens on `line`."""
        pid = self._ask(_START, [line.fileno()])
        if pid < 0:
            raise OSError(-pid, os.strerror(-pid))
        return pid

    def end_worker(self, pid: int) -> int:
        """Kill a worker and the programs that it started. Gives its exit status, or minus the signal that ended it."""
        return self._ask(pid, [])

    def close(self) -> None:
        self._line.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(1)

    def _ask(self, request: int, descriptors: list[int]) -> int:
        with self._turn:
            socket.send_fds(self._line, [_NUMBER.pack(request)], descriptors)
            answer = self._line.recv(_NUMBER.size)
        if not answer:
            raise ConnectionError(f"{sys.executable} ended with status {self._process.wait()}")
        return int(_NUMBER.unpack(answer)[0])


_shared: Launcher | None = None
_starting = threading.Lock()


def shared_launcher() -> Launcher:
    """One serves all the crawls of a program, so only the first pays for starting Python."""
    global _shared
    with _starting:
        if _shared is None or not _shared.running:
            _shared = Launcher()
            atexit.register(_shared.close)
        return _shared


def start_early() -> None:
    """So that it loads while the first document is fetched. If it cannot start, the first worker will say why."""
    if _shared is None:
        with suppress(OSError):
            shared_launcher()


def _leave_to_parent() -> None:
    global _shared, _starting
    if _shared:
        _shared.close()
    _shared, _starting = None, threading.Lock()


os.register_at_fork(after_in_child=_leave_to_parent)


def module_path() -> list[str]:
    return [os.path.abspath(entry) for entry in sys.path]


def serve() -> None:
    from wfind_index.crawl.workers import worker

    worker.preload()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)  # a program that ignores it would leave us no exit status
    line = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    workers: set[int] = set()
    with suppress(ConnectionError):
        while (received := socket.recv_fds(line, _NUMBER.size, 1))[0]:
            [request], descriptors = _NUMBER.unpack(received[0]), received[1]
            if request != _START:
                workers.remove(request)
                answer = _end(request)
            elif (answer := _fork()) == 0:
                line.close()
                worker.run(socket.socket(fileno=descriptors[0]))
            else:
                os.close(descriptors[0])
                if answer > 0:
                    workers.add(answer)
            line.sendall(_NUMBER.pack(answer))
    for pid in workers:
        _end(pid)
    os._exit(0)


def _fork() -> int:
    """As os.fork, but a failure is minus its errno, and the child leads a process group."""
    try:
        pid = os.fork()
    except OSError as error:
        return -(error.errno or 1)
    with suppress(OSError):
        os.setpgid(pid, 0)  # on both sides, since either may run first
    return pid


def _end(pid: int) -> int:
    with suppress(ProcessLookupError, PermissionError):  # macOS refuses to signal a group that has already ended
        os.killpg(pid, signal.SIGKILL)
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
