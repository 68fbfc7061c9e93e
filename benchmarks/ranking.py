"""How often `search` puts the right page first, or near the top. docs/search.md has the method and figures.

    python -m benchmarks.ranking CORPUS [--seed N] [--work FOLDER] [--index INDEX] [--misses]
    python -m benchmarks.ranking --questions FILE --index INDEX [--meaning] [--misses]

CORPUS is a folder under which Debian's python3.11-doc, postgresql-doc-15, openjdk-17-doc and rust-doc are unpacked;
a site that is not there is named and passed over. labelled.py describes FILE.
"""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.labelled import BUDGETS, TRIALS, Labelled, questions, sample, site_of
from wfind_index import Index


def measure(index: Index, searches: list[Labelled], tops: tuple[int, ...], show_misses: bool, **options) -> str:
    places, seconds = [], []
    for text, answers, _ in searches:
        began = time.process_time()
        hits = list(index.search(text, **options))
        seconds.append(time.process_time() - began)
        found = (n for n, hit in enumerate(hits, 1) if any(url.endswith(answers) for url in (hit.url, hit.link)))
        places.append(next(found, 99))
        if show_misses and places[-1] > 1:
            print(f"  {places[-1]:2} {text!r}: wanted {min(answers)[-50:]}, got {hits[0].link[-50:] if hits else None}")
    shares = (f"{sum(place <= top for place in places) / len(places):.1%}" for top in tops)
    return f"{len(places)} | {' | '.join(shares)} | {median(seconds) * 1000:.0f} ms |"


def answered(index: Index, searches: list[Labelled], meaning: bool) -> str:
    """How often the answer is within each of BUDGETS, counted in characters of the passages."""

    def characters_before(search: Labelled) -> float:
        read = 0
        for passage in index.passages(search.text, meaning=meaning):
            text = passage.text.replace("\\\\", "\0").replace("\\", "").replace("\0", "\\")  # less Markdown's escapes
            if (at := search.answered_at(passage.url, passage.heading, text)) is not None:
                return read + at
            read += len(text)
        return float("inf")

    counts = [characters_before(search) for search in searches if search.answer]
    return " | ".join(
        f"{sum(count < most for count in counts) / len(counts):.1%}" if counts else "" for most in BUDGETS
    )


def measure_questions(path: Path, index: Index, show_misses: bool, meaning: bool) -> None:
    """Every third question is set aside while fitting."""
    every = questions(path)
    print(
        "| Questions | Number | First | In the top 5 | Median CPU time | In 1,000 | In 6,000 |\n" + "| --- " * 7 + "|"
    )
    for label, some in ("All", every), ("Set aside", every[::3]):
        pages = measure(index, some, (1, 5), show_misses and some is every, meaning=meaning)
        print(f"| {label} | {pages} {answered(index, some, meaning)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--questions", type=Path, metavar="FILE", help="measure these instead, in --index")
    parser.add_argument("--seed", type=int, default=4, help="the weights were fitted on seeds 1 and 2")
    parser.add_argument("--work", type=Path, help="keep each site's index in this folder, and reuse it")
    parser.add_argument("--index", help="search this index, which holds all the sites, instead of one for each")
    parser.add_argument("--only", default="", help="run the trials whose name has this text")
    parser.add_argument("--meaning", action="store_true", help="rank --questions by meaning too")
    parser.add_argument("--misses", action="store_true", help="list the searches whose first result is wrong")
    arguments = parser.parse_args()
    if arguments.questions:
        return measure_questions(arguments.questions, Index(arguments.index), arguments.misses, arguments.meaning)
    if not arguments.corpus:
        parser.error("give CORPUS or --questions")
    print("| Searches | Sample | First | In the top 3 | Median CPU time |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as temporary:
        for trial in (trial for trial in TRIALS if arguments.only in trial.label):
            if (site := site_of(trial, arguments.corpus)) is None:
                print(f"| {trial.label} | there is no usr/share/doc/{trial.marker} |")
                continue
            folder = Path(arguments.work or temporary, trial.marker.partition("/")[0])
            with Index(arguments.index or folder) as index:
                if not arguments.index and not folder.exists():
                    index.crawl(site)
                right = sample(trial, site, arguments.seed)
                print(f"| {trial.label} | {measure(index, right, (1, 3), arguments.misses, meaning=False)}", flush=True)
    return None


if __name__ == "__main__":
    main()
