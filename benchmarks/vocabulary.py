"""Logs full of hashes, whose vocabulary grows as fast as they do."""

import random
import resource
from pathlib import Path

from benchmarks.bench import Bench, crawl, duration, megabytes, once, repeated, row, size

WORDS = 200_000  # distinct, at the smaller size
LINES_IN_A_FILE = 2000
ROTATIONS = 10


def _log(rng: random.Random) -> str:
    return "".join(f"INFO request {rng.randbytes(16).hex()} served\n" for _ in range(LINES_IN_A_FILE))


def _logs(bench: Bench, words: int) -> Path:
    folder, rng = bench.fresh(f"logs-{words}"), random.Random(0)
    for number in range(words // LINES_IN_A_FILE):
        (folder / f"{number}.log").write_text(_log(rng))
    return folder


def _crawl_cpu(folder: Path, index: Path) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    once(crawl(folder, index))
    return spent() - before


def growth(bench: Bench) -> None:
    indexes = bench.fresh("hashes"), bench.fresh("hashes-x10")
    one, ten = (_crawl_cpu(_logs(bench, WORDS * n), index) for n, index in zip((1, 10), indexes, strict=True))
    _row("2 million distinct words: CPU to index", duration(ten), duration(one), ten / one)
    misspelt = random.Random(0).randbytes(16).hex()[:-2] + "zz"
    for name, test in (("`-fuzzy`", ["-fuzzy", misspelt]), ("`~word~20%`", [f"~{misspelt}~20%"])):
        small, large = repeated(*(["wfind-index", "query", *test, "-index", index] for index in indexes))
        bench.require(len(small.lines) == len(large.lines) == 1, f"{name} among hashes")
        work = f"2 million distinct words: {name} on 32 characters"
        _row(work, duration(large.seconds), duration(small.seconds), large.seconds / small.seconds)
    _rotation(bench)


def _rotation(bench: Bench) -> None:
    log, index, rng, sizes = bench.fresh("rotating") / "app.log", bench.fresh("rotated"), random.Random(0), []
    for _ in range(10 * ROTATIONS):
        log.write_text(_log(rng))
        once(crawl(log, index))
        sizes.append(size(index))
    early, late = max(sizes[:ROTATIONS]), max(sizes)
    _row(f"A log rotated {10 * ROTATIONS} times: largest index", megabytes(late), megabytes(early), late / early)


def _row(work: str, large: str, small: str, ratio: float) -> None:
    row(work, large, f"a tenth: {small}", f"{ratio:.1f}×")
