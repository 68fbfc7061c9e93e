"""Ranked search through the server, from request to the last byte."""

import json
import re
import statistics
import subprocess
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from benchmarks.bench import Bench, duration, row

TYPICAL = [
    "socket", "deadlock", "vacuum", "asyncio", "hashmap", "spinlock", "timeout", "regular expression", "foreign key",
    "create index", "read file", "memory barrier", "list comprehension", "thread pool", "window function",
    "garbage collection", "write ahead log", "os.path.join", "string format", "page cache",
]  # fmt: skip
HARD = ["the", "class", "->>", "__all__", "IS NOT NULL"]


def server(bench: Bench) -> None:
    command = ["wfind-index", "serve", "-index", bench.index(), "-port", "0", "-silent"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            connection = HTTPConnection(re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0])
            rounds = [{text: _search(bench, connection, text) for text in TYPICAL + HARD} for _ in range(5)]
        finally:
            process.terminate()
    times = {text: statistics.median(one[text] for one in rounds) for text in rounds[0]}
    slowest = max(TYPICAL, key=times.get)
    median = statistics.median(times[text] for text in TYPICAL)
    row(f"`serve`: median of {len(TYPICAL)} typical searches", duration(median))
    row(f"`serve`: the slowest of them, `{slowest}`", duration(times[slowest]))
    for text in HARD:
        row(f"`serve`: `{text}`", duration(times[text]))


def _search(bench: Bench, connection: HTTPConnection, text: str) -> float:
    began = time.perf_counter()
    connection.request("GET", "/api/search?" + urlencode({"q": text}))
    body = connection.getresponse().read()
    seconds = time.perf_counter() - began
    bench.require(bool(json.loads(body)["hits"]), f"a search for {text}")
    return seconds
