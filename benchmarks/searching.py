"""Ranked search: as a whole process, and through the server from request to the last byte."""

import json
import os
import re
import shutil
import statistics
import subprocess
import time
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode

from benchmarks.bench import Bench, crawl, duration, faster, megabytes, once, repeated, row, size

TYPICAL = [
    "socket", "deadlock", "vacuum", "asyncio", "hashmap", "spinlock", "timeout", "regular expression", "foreign key",
    "create index", "read file", "memory barrier", "list comprehension", "thread pool", "window function",
    "garbage collection", "write ahead log", "os.path.join", "string format", "page cache",
]  # fmt: skip
NAMES = ["os.path.join", "HashMap.put", "work_mem", "asyncio.gather", "sqlite3_prepare_v2", "spin_lock_irqsave"]
HARD = ["the", "class", "->>", "__all__", "IS NOT NULL"]
QUESTIONS = [
    "how do I create an index without locking writes", "read a text file line by line in java",
    "what happens when two transactions update the same row", "run a shell command and capture its output",
    "why does the kernel kill my process when memory is low", "convert a string to a date with a given format",
    "make the database file smaller after deleting rows", "which map keeps its keys in insertion order",
    "can a spinlock be held while sleeping", "ERROR: could not serialize access due to concurrent update",
    "TypeError: 'NoneType' object is not subscriptable", "java.util.ConcurrentModificationException at the iterator",
]  # fmt: skip


def search(index: Path, text: str, meaning: bool = False) -> list[str | Path]:
    return ["wfind-index", "search", "-index", index, "-meaning" if meaning else "-nomeaning", "--", text]


def whole_process(bench: Bench) -> None:
    """Recoll gets a question's words with OR between them, since it would find nothing with all."""
    index = bench.index()
    if not (bench.work / "recoll").is_dir():
        once(bench.recoll("recoll", bench.html))
    every = []
    for kind, texts in ("names", NAMES), ("words", TYPICAL[:12]), ("questions", QUESTIONS[:6]):
        pairs = []
        for text in texts:
            asked = " OR ".join(text.split()) if kind == "questions" else text
            pairs.append(
                repeated(search(index, text), ["recollq", "-c", bench.work / "recoll", "-n", "10", "-A", asked])
            )
        every.append(_compare(f"`search`: {len(texts)} {kind}", [(ours.seconds, peer.seconds) for ours, peer in pairs]))
    _compare("`search`: the three kinds, geometric mean", every)


def _compare(work: str, pairs: list[tuple[float, float]]) -> tuple[float, float]:
    ours, peer = map(statistics.geometric_mean, zip(*pairs, strict=True))
    row(work, duration(ours), f"recollq -n 10 -A: {duration(peer)}", faster(ours, peer))
    return ours, peer


def many_terms(bench: Bench) -> None:
    indexes = []
    for count in 5_000, 50_000:
        folder = bench.fresh(f"terms-{count}")
        terms = "".join(f"<dt id=f{n}>func{n}()<dd>{TYPICAL[n % len(TYPICAL)]} does it" for n in range(count))
        (folder / "all.html").write_text(f"<!DOCTYPE html><title>All</title><dl>{terms}</dl><p>needle here")
        indexes.append(bench.fresh(f"terms-{count}-index"))
        once(crawl(folder, indexes[-1]))
    few, many = (one.seconds for one in repeated(*(search(one, "where is the socket needle kept") for one in indexes)))
    row("A question of a page with 50,000 terms", duration(many), f"with 5,000: {duration(few)}", f"{many / few:.1f}×")


def server(bench: Bench) -> None:
    times = _times(bench, bench.index(), TYPICAL + HARD + QUESTIONS)
    _summarise(times, TYPICAL, "typical searches")
    for text in HARD:
        row(f"`serve`: `{text}`", duration(times[text]))
    _summarise(times, QUESTIONS, "questions, by words")


def meaning(bench: Bench) -> None:
    """With no stored vectors. A server remembers those of passages, so each question is put to it only once."""
    index = bench.index()
    once(["wfind-index", "embed", "-download"])
    pairs = [repeated(search(index, text, meaning=True), search(index, text)) for text in QUESTIONS[:6]]
    row(
        "`search`: what meaning adds to a question",
        duration(statistics.median(a.seconds - b.seconds for a, b in pairs)),
    )
    both, words = (_times(bench, index, QUESTIONS, meaning, rounds=1) for meaning in (True, False))
    row("`serve`: what it adds", duration(statistics.median(both[text] - words[text] for text in QUESTIONS)))


def stored_vectors(bench: Bench) -> None:
    index = shutil.copytree(bench.index(), bench.fresh("meaning"), dirs_exist_ok=True)
    run = once(["wfind-index", "embed", "-index", index, "-silent"])
    row("`embed` the corpus", f"{duration(run.seconds)}, {megabytes(size(index) - size(bench.index()))}")
    _summarise(_times(bench, index, QUESTIONS, meaning=True), QUESTIONS, "questions, with stored vectors")


def _times(bench: Bench, index: Path, texts: list[str], meaning: bool = False, rounds: int = 5) -> dict[str, float]:
    command = ["wfind-index", "serve", "-index", index, "-port", "0", "-silent"]
    hidden = {} if meaning else {"HF_HUB_CACHE": str(bench.fresh("no-models"))}  # the server has no -nomeaning
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | hidden) as process:
        try:
            connection = HTTPConnection(re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0])
            _search(bench, connection, "the first question loads the model")
            times = [{text: _search(bench, connection, text) for text in texts} for _ in range(rounds)]
        finally:
            process.terminate()
    return {text: statistics.median(one[text] for one in times) for text in texts}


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
