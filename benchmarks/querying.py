"""Queries, against recollq on its index and against ripgrep and ugrep on the files."""

import shlex
import shutil
import sys
from pathlib import Path
from statistics import geometric_mean

from benchmarks.bench import (
    Answer,
    Bench,
    Command,
    answer,
    crawl,
    duration,
    faster,
    megabytes,
    once,
    repeated,
    row,
    size,
)
from wfind_index import Index

_EDGE, _GAP = r"(^|[\W_\p{Han}])", r"[\W_]+"  # a Han character is a word by itself

# Ours; recollq's; and a regex that means exactly the same, for ripgrep to run over the extracted text.
INDEXED = [
    ("deadlock", "deadlock", rf"{_EDGE}deadlock([\W_]|$)"),
    ("'memory barrier'", '"memory barrier"', rf"{_EDGE}memory{_GAP}barrier([\W_]|$)"),
    ("'of the'", '"of the"', rf"{_EDGE}of{_GAP}the([\W_]|$)"),
    ("'synchroni*'", "synchroni*", rf"{_EDGE}synchroni"),
    (
        "thread safe -wordnear 4",
        '"thread safe"p3',
        rf"{_EDGE}(thread({_GAP}[^\W_]+){{0,3}}{_GAP}safe|safe({_GAP}[^\W_]+){{0,3}}{_GAP}thread)([\W_]|$)",
    ),
]
GREPPED = [
    ("'memory barrier'", r"rg -liU 'memory\W+barrier'", ""),  # like ours, across line breaks and punctuation
    ("'memory barrier'", "rg -li 'memory barrier'", ""),
    (r"'/spin_?lock_irq\w+/'", r"rg -li 'spin_?lock_irq\w+'", r"spin_?lock_irq\w+"),
    ("'~levenstine~3'", "ugrep -rliw -Z3 levenstine", ""),
]
WORST = ["the of -wordnear 2", "'*e*'", r"'/\b\d{4}-\d\d-\d\d\b/'"]


def query(index: Path, arguments: str) -> list[str | Path]:
    return ["wfind-index", "query", *shlex.split(arguments), "-index", index]


def queries(bench: Bench) -> None:
    index = bench.index()
    if not (bench.work / "recoll").is_dir():
        once(bench.recoll("recoll", bench.html))
    texts = stored_texts(bench, index)

    def measured(arguments: str, *peers: Command, same_regex: str = "") -> list[Answer]:
        ours, *others = repeated(query(index, arguments), *peers)
        bench.require(ours.lines == answer(query(index, f"{arguments} -scan")), f"{arguments} and -scan")
        if same_regex:
            found = answer(["rg", "-liU", "-uu", same_regex, texts])
            bench.require(ours.lines == {path.removeprefix(str(texts)) for path in found}, f"{arguments} and ripgrep")
        return [ours, *others]

    pairs = []
    for arguments, recoll_query, same_regex in INDEXED:
        recollq = ["recollq", "-c", bench.work / "recoll", "-b", "-n", "0", recoll_query]
        ours, peer, python = measured(arguments, recollq, [sys.executable, "-c", "pass"], same_regex=same_regex)
        _compare(arguments, ours, "recollq", peer, f", {ours.seconds / python.seconds:.1f}× `python -c pass`")
        pairs.append((ours.seconds, peer.seconds))
    ours_mean, peer_mean = (geometric_mean(times) for times in zip(*pairs, strict=True))
    row("Geometric mean of these five", duration(ours_mean), duration(peer_mean), faster(ours_mean, peer_mean))
    ranked, python = repeated(
        ["wfind-index", "search", "os.path.join", "-index", index], [sys.executable, "-c", "pass"]
    )
    row("`search os.path.join`", f"{duration(ranked.seconds)}, {ranked.seconds / python.seconds:.1f}× `python -c pass`")
    for arguments, search, same_regex in GREPPED:
        ours, peer = measured(arguments, [*shlex.split(search), bench.html], same_regex=same_regex)
        _compare(arguments, ours, f"`{search}`", peer)
    soundex, prefix = measured("'$robert'", query(index, "'report*'"))  # of the same code, with about as many hits
    _compare("'$robert'", soundex, "our own `'report*'`", prefix)
    for arguments in WORST:
        [ours] = measured(arguments)
        row(f"`{arguments}`", duration(ours.seconds), answers=f"{len(ours.lines):,}")


def _compare(arguments: str, ours: Answer, name: str, peer: Answer, remark: str = "") -> None:
    answers = f"{len(ours.lines):,} and {len(peer.lines):,}, {len(ours.lines & peer.lines):,} in common"
    row(f"`{arguments}`", duration(ours.seconds) + remark, f"{name}: {duration(peer.seconds)}",
        faster(ours.seconds, peer.seconds), answers)  # fmt: skip


def stored_texts(bench: Bench, index: Path) -> Path:
    """The text of each page as a file. Over these, unlike over HTML, ripgrep must give exactly our answers."""
    folder = bench.fresh("texts")
    with Index(index) as opened:
        for path in answer(query(index, "-true")):
            copy = folder / path.lstrip("/")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(opened.get(path).text)
    return folder


def whoosh(bench: Bench) -> None:
    index = shutil.copytree(bench.index(), bench.fresh("whoosh"), dirs_exist_ok=True)
    run = once(crawl(bench.html, index, "-engine", "whoosh"))
    added = megabytes(size(index) - size(bench.index()))
    row("`-engine whoosh`: add it to the index", f"{duration(run.seconds)}, {added}")
    for arguments, *_ in INDEXED:
        slow, default = repeated(query(index, f"{arguments} -engine whoosh"), query(index, arguments))
        bench.require(slow.lines == default.lines, f"{arguments} on both engines")
        _compare(f"{arguments} -engine whoosh", slow, "FTS5", default)
