"""Ranked search through the server, from request to the last byte."""

import json
import re
import shutil
import statistics
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.bench import Bench, duration, megabytes, once, row, size

TYPICAL = [
    "socket", "deadlock", "vacuum", "asyncio", "hashmap", "spinlock", "timeout", "regular expression", "foreign key",
    "create index", "read file", "memory barrier", "list comprehension", "thread pool", "window function",
    "garbage collection", "write ahead log", "os.path.join", "string format", "page cache",
]  # fmt: skip
HARD = ["the", "class", "->>", "__all__", "IS NOT NULL"]
QUESTIONS = [
    "how do I create an index without locking writes", "read a text file line by line in java",
    "what happens when two transactions update the same row", "run a shell command and capture its output",
    "why does the kernel kill my process when memory is low", "convert a string to a date with a given format",
    "make the database file smaller after deleting rows", "which map keeps its keys in insertion order",
    "can a spinlock be held while sleeping", "ERROR: could not serialize access due to concurrent update",
    "TypeError: 'NoneType' object is not subscriptable", "java.util.ConcurrentModificationException at the iterator",
]  # fmt: skip


def server(bench: Bench) -> None:
    times = _times(bench, bench.index(), TYPICAL + HARD + QUESTIONS)
    _summarise(times, TYPICAL, "typical searches")
    for text in HARD:
        row(f"`serve`: `{text}`", duration(times[text]))
    _summarise(times, QUESTIONS, "questions, by words")


def meaning(bench: Bench) -> None:
    index = shutil.copytree(bench.index(), bench.fresh("meaning"), dirs_exist_ok=True)
    run = once(["wfind-index", "embed", "-index", index, "-silent"])
    row("`embed` the corpus", f"{duration(run.seconds)}, {megabytes(size(index) - size(bench.index()))}")
    _summarise(_times(bench, index, QUESTIONS), QUESTIONS, "questions, with meaning")


def _times(bench: Bench, index: Path, texts: list[str]) -> dict[str, float]:
    command = ["wfind-index", "serve", "-index", index, "-port", "0", "-silent"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            connection = HTTPConnection(re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0])
            rounds = [{text: _search(bench, connection, text) for text in texts} for _ in range(5)]
        finally:
            process.terminate()
    return {text: statistics.median(one[text] for one in rounds) for text in texts}


def _summarise(times: dict[str, float], texts: list[str], kind: str) -> None:
    slowest = max(texts, key=times.get)
    row(f"`serve`: median of {len(texts)} {kind}", duration(statistics.median(times[text] for text in texts)))
    row(f"`serve`: the slowest of them, `{slowest}`", duration(times[slowest]))


def _search(bench: Bench, connection: HTTPConnection, text: str) -> float:
    began = time.perf_counter()
    connection.request("GET", "/api/search?" + urlencode({"q": text}))
    body = connection.getresponse().read()
    seconds = time.perf_counter() - began
    bench.require(bool(json.loads(body)["hits"]), f"a search for {text}")
    return seconds
