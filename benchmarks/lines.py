"""Printing lines, with `query -lines` and `grep`, against ripgrep on the files."""

import random
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from benchmarks.bench import Bench, answer, best_of_three, crawl, duration, faster, megabytes, once, repeated, row
from benchmarks.querying import query, stored_texts

WORDS = ["deadlock", "levenshtein", "'memory barrier'", "returns"]
PATTERNS = [
    "deadlock",
    "-iw deadlock",
    "-F os.path.join",
    r"'spin_?lock_irq\w+'",
    "'import.*Exception'",
    "IllegalStateException",
    r"'\d{4}-\d\d-\d\d'",
    r"'\b\d{1,3}(\.\d{1,3}){3}\b'",
    "'[A-Z]{12}'",
    "'^.{1000,}$'",
]
LISTED_WORDS = 1000
HUGE = 100_000_000  # bytes
RARE = "xylophagous"


def lines(bench: Bench) -> None:
    index = bench.index()
    texts = stored_texts(bench, index)
    for words in WORDS:
        _beside_ripgrep(bench, f"query {words} -lines", f"rg -nwi {words}")
    for pattern in PATTERNS:
        ours = _beside_ripgrep(bench, f"grep {pattern}", f"rg -n {pattern}")
        theirs = answer(["rg", "-n", "-uu", "-a", *shlex.split(pattern), texts])
        same = _places(ours) == _places({line.removeprefix(str(texts)) for line in theirs})
        bench.require(same, f"grep {pattern} and ripgrep")
    _listed_words(bench, texts)


def _beside_ripgrep(bench: Bench, arguments: str, search: str) -> set[str]:
    command = ["wfind-index", *shlex.split(arguments), "-index", bench.index()]
    ours, peer = repeated(command, [*shlex.split(search), bench.html])
    answers = f"{len(ours.lines):,} and {len(peer.lines):,} lines"
    beside = f"`{' '.join(search.split()[:2])}`: {duration(peer.seconds)}"
    row(f"`{arguments}`", duration(ours.seconds), beside, faster(ours.seconds, peer.seconds), answers)
    return ours.lines


def _places(lines: set[str]) -> set[str]:
    return {found[0] for line in lines if (found := re.match(r"/.*?\.html:\d+:", line))}


def _listed_words(bench: Bench, texts: Path) -> None:
    pages = sorted(texts.rglob("*.html"))[::20]
    known = sorted({word for page in pages for word in re.findall(r"\b[a-z]{6,}\b", page.read_text())})
    words = random.Random(1).sample(known, LISTED_WORDS)
    index, listed = bench.index(), "|".join(words)
    for shown, arguments in (("/a|b|.../", f"'/{listed}/'"), (r"/\b(a|b|...)\b/", rf"'/\b({listed})\b/'")):
        ours, peer = repeated(query(index, arguments), query(index, " -o ".join(words)))
        bench.require(ours.lines == answer(query(index, f"{arguments} -scan")), f"{shown} and -scan")
        beside = f"our own `a -o b -o ...`: {duration(peer.seconds)}"
        answers = f"{len(ours.lines):,} and {len(peer.lines):,}"
        work = f"`query '{shown}'`, {LISTED_WORDS:,} words"
        row(work, duration(ours.seconds), beside, faster(ours.seconds, peer.seconds), answers)


def huge_text(bench: Bench, sizes: Sequence[int] = (HUGE // 10, HUGE)) -> None:
    """The corpus's own text, over and over, with one rare word near its end."""
    prose = b"\n".join(page.read_bytes() for page in sorted(stored_texts(bench, bench.index()).rglob("*.html")))
    for size in sizes:
        folder, index = bench.fresh("huge"), bench.fresh("huge-index")
        text = (prose * (size // len(prose) + 1))[:size].rpartition(b"\n")[0]
        (folder / "huge.txt").write_bytes(text + f"\n{RARE}\nend\n".encode())
        del text
        once(crawl(folder, index, "-parsememory", "20G", "-parsetime", "3000"))
        bench.require(len(answer(query(index, RARE))) == 1, f"the rare word in {megabytes(size)}")
        for word in (RARE, "the"):
            commands = {f"query {word} -lines": query(index, f"{word} -lines")}
            commands[f"grep -iw {word}"] = ["wfind-index", "grep", "-iw", word, "-index", index]
            for work, command in commands.items():
                ours, peer = best_of_three(
                    lambda command=command: once(command, ok=(0, 1)),
                    lambda word=word, folder=folder: once(["rg", "-nwi", word, folder]),
                )
                memory = f"{megabytes(ours.peak)}, {ours.peak / size:.1f}× the text"
                beside = f"`rg -nwi`: {duration(peer.seconds)}"
                ratio = faster(ours.seconds, peer.seconds)
                row(f"`{work}` in {megabytes(size)}", f"{duration(ours.seconds)}, {memory}", beside, ratio)


def largest_text(bench: Bench) -> None:
    """Just under the limit for one file, which ten times the huge text would pass."""
    huge_text(bench, [HUGE * 5])
