"""Timing whole processes, and the rows of the table."""

import shutil
import statistics
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

Command = Sequence[str | Path]


class Run(NamedTuple):
    seconds: float
    peak: int  # bytes resident in the process and all below it; shared pages count once for each


class Answer(NamedTuple):
    seconds: float
    lines: set[str]


class Bench:
    def __init__(self, root: Path) -> None:
        self.root, self.html, self.work = root, root / "html", root / "work"
        self.disagreements: list[str] = []

    def fresh(self, name: str) -> Path:
        shutil.rmtree(self.work / name, ignore_errors=True)
        (self.work / name).mkdir(parents=True)
        return self.work / name

    def index(self) -> Path:
        """Ours, of the whole corpus."""
        if not (self.work / "ours").is_dir():
            once(crawl(self.html, self.fresh("ours")))
        return self.work / "ours"

    def recoll(self, name: str, folder: Path) -> list[str | Path]:
        """The command that makes a new Recoll index. Without stemming, its words mean what ours do."""
        settings = self.fresh(name)
        (settings / "recoll.conf").write_text(f"topdirs = {folder}\nindexstemminglanguages =\nnoaspell = 1\n")
        return ["recollindex", "-c", settings]

    def require(self, agreed: bool, work: str) -> None:
        if not agreed:
            self.disagreements.append(work)


def row(work: str, ours: str, peer: str = "", ratio: str = "", answers: str = "") -> None:
    print("| " + " | ".join(cell.replace("|", "\\|") for cell in (work, ours, peer, ratio, answers)) + " |", flush=True)


def crawl(start: str | Path, index: Path, *more: str) -> list[str | Path]:
    return ["wfind-index", "crawl", start, "-index", index, "-silent", *more]


def once(command: Command, ok: Sequence[int] = (0,)) -> Run:
    subprocess.run(["sync"], check=True)
    began, peaks, ended = time.perf_counter(), [0], threading.Event()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def sample() -> None:
        while not ended.wait(0.1):
            peaks.append(_resident(process.pid))

    threading.Thread(target=sample).start()
    status = process.wait()
    ended.set()
    if status not in ok:
        raise subprocess.CalledProcessError(status, list(command))
    return Run(time.perf_counter() - began, max(peaks))


def _resident(pid: int) -> int:
    total = 0
    with suppress(OSError):  # it may end as we look
        total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * 4096
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            total += sum(_resident(int(child)) for child in children.read_text().split())
    return total


def best_of_three(*works: Callable[[], Run]) -> list[Run]:
    """They take turns, since the speed of a shared machine drifts."""
    rounds = [[work() for work in works] for _ in range(3)]
    return [min(runs) for runs in zip(*rounds, strict=True)]


def repeated(*commands: Command) -> list[Answer]:
    """For each, the median of 41 runs in turn, or of those that fit in five seconds, after one to warm the caches."""
    answers = [answer(command) for command in commands]
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(41):
        for command, own in zip(commands, times, strict=True):
            if sum(own) < 5:
                began = time.perf_counter()
                subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
                own.append(time.perf_counter() - began)
    return [Answer(statistics.median(own), lines) for own, lines in zip(times, answers, strict=True)]


def answer(command: Command) -> set[str]:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"{command} failed: {done.stderr}")
    return {line.removeprefix("file://") for line in done.stdout.splitlines()}


def size(folder: Path) -> int:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def megabytes(count: int) -> str:
    return f"{count / 1e6:,.0f} MB"


def faster(ours: float, peer: float) -> str:
    return f"{peer / ours:.1f}× faster" if ours <= peer else f"{ours / peer:.1f}× slower"
