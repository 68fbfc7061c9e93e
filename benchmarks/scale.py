"""Ten times the corpus."""

import re
from pathlib import Path

from benchmarks.bench import Bench, crawl, duration, megabytes, once, repeated, row, size
from benchmarks.querying import query
from benchmarks.searching import HARD, QUESTIONS, TYPICAL, search

COPIES = 10
RARE = "levenshtein"

# Words of running text with a q, x or z, so that the copies differ in their vocabulary too.
_VARIED = re.compile(rb"(?<= )[a-pr-wy]*+[qxz][a-z]*+(?= )")


def _grown(bench: Bench) -> Path:
    """In each copy but the first, some words get an ending of that copy's own, and the rare word is respelled."""
    root = bench.root / "html-x10"
    if root.is_dir():
        return root
    partial = root.with_suffix(".partial")
    for page in bench.html.rglob("*.html"):
        original = page.read_bytes()
        marked = re.sub(RARE.encode(), b"leven\0", _VARIED.sub(b"\\g<0>\0", original), flags=re.IGNORECASE)
        for number in range(COPIES):
            copy = partial / str(number) / page.relative_to(bench.html)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(marked.replace(b"\0", b"%d" % number) + b"<p>copy%d" % number if number else original)
    return partial.rename(root)


def ten_times(bench: Bench) -> None:
    folders = bench.html, _grown(bench)
    indexes = bench.fresh("ours"), bench.fresh("ours-x10")
    small, large = (once(crawl(folder, index)) for folder, index in zip(folders, indexes, strict=True))
    before, after = repeated(*(query(index, RARE) for index in indexes))
    bench.require(len(before.lines) == len(after.lines) > 0, "the rare word at scale")
    searches = {
        text: repeated(*(search(one, text) for one in indexes)) for text in HARD + TYPICAL[7:11] + QUESTIONS[:3]
    }
    worst = max(searches, key=lambda text: searches[text][1].seconds / searches[text][0].seconds)
    for work, show, one, ten in (
        ("index it", duration, small.seconds, large.seconds),
        ("size", megabytes, size(indexes[0]), size(indexes[1])),
        ("peak memory", megabytes, small.peak, large.peak),
        (f"`{RARE}`", duration, before.seconds, after.seconds),
        (f"the search that slows most, `{worst}`", duration, *(one.seconds for one in searches[worst])),
    ):
        row(f"Ten times the corpus: {work}", show(ten), f"the corpus: {show(one)}", f"{ten / one:.1f}×")
