"""python -m benchmarks FOLDER [PART...]"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from benchmarks import (
    bombs,
    checking,
    corpus,
    indexing,
    lines,
    ocr,
    packages,
    querying,
    rendering,
    scale,
    searching,
    vocabulary,
)
from benchmarks.bench import Bench

PARTS = {
    "folder": indexing.folder,
    "site": indexing.site,
    "queries": querying.queries,
    "lines": lines.lines,
    "huge": lines.huge_text,
    "largest": lines.largest_text,
    "check": checking.links,
    "search": searching.whole_process,
    "terms": searching.many_terms,
    "serve": searching.server,
    "meaning": searching.meaning,
    "embed": searching.stored_vectors,
    "pdf": indexing.pdf_readers,
    "ocr": ocr.scanned_manual,
    "render": rendering.docsify,
    "bombs": bombs.in_flight,
    "deps": packages.dependencies,
    "whoosh": querying.whoosh,
    "scale": scale.ten_times,
    "vocabulary": vocabulary.growth,
}
PEERS = ("recollindex", "recollq", "rg", "ugrep", "wget", "wget2", "linkchecker", "nginx")
PACKAGES = "recollcmd ripgrep ugrep wget wget2 linkchecker nginx-light"


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Compare wfind-index with its peers.")
    parser.add_argument("folder", type=Path, help="for the corpus and the indexes: about 3 GB, 12 GB with scale")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all if none is named")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"], "/usr/sbin"])
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if missing := [name for name in PEERS if not shutil.which(name)]:
        parser.error(f"{', '.join(missing)} missing: apt-get install {PACKAGES}")
    bench = Bench(arguments.folder.resolve())
    corpus.get(bench.root)
    print("| Work | wfind-index | Peer | Ratio | Answers |\n| --- | --- | --- | --- | --- |")
    for name in arguments.parts or PARTS:
        PARTS[name](bench)
    for disagreement in bench.disagreements:
        print(f"the answers disagree: {disagreement}", file=sys.stderr)
    return 1 if bench.disagreements else 0


if __name__ == "__main__":
    sys.exit(main())
