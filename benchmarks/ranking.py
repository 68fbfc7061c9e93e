"""How often `search` puts the right page first, or near the top. docs/search.md has the method and figures.

    python benchmarks/ranking.py CORPUS [--seed N] [--work FOLDER] [--index INDEX] [--misses]
    python benchmarks/ranking.py --questions FILE --index INDEX [--misses]

CORPUS is a folder under which Debian's python3.11-doc, postgresql-doc-15, openjdk-17-doc and rust-doc are unpacked;
a site that is not there is named and passed over. FILE has a header line, then on each line a question, a tab, and the
pages that answer it, as the ends of their URLs with spaces between them.
"""

import argparse
import random
import re
import tempfile
import time
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import lxml.html

from wfind_index import Index

Answers = Iterator[tuple[str, str]]  # what is typed, and the path within the site of a page that is right for it


def inventory(site: Path) -> Iterator[tuple[str, str, str, str]]:
    """Name, role, page and displayed text of each entry in Sphinx's objects.inv."""
    for line in zlib.decompress((site / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode().splitlines():
        if entry := re.fullmatch(r"(.+?) (\S+:\S+) -?\d+ (\S*) (.*)", line):
            yield entry[1], entry[2], entry[3].partition("#")[0], entry[4]


def python_names(site: Path) -> Answers:
    """Everything in the Python and C APIs but the parameters of C functions."""
    for name, role, page, _ in inventory(site):
        if role.startswith(("py:", "c:")) and role != "c:functionParam":
            yield name, page


def python_titles(site: Path) -> Answers:
    return ((title, page) for _, role, page, title in inventory(site) if role == "std:label" and title != "-")


def postgresql_terms(site: Path) -> Answers:
    """The main entries of the book's own index, with the pages it lists for them."""
    for entry in lxml.html.parse(site / "bookindex.html").xpath("//div[@class='indexdiv']/dl/dt"):
        for href in entry.xpath("a[@class='indexterm']/@href"):
            yield " ".join(entry.text.split()).rstrip(","), href.partition("#")[0]


def postgresql_titles(site: Path) -> Answers:
    """The entries of the tables of contents, without their numbers."""
    for path in sorted(site.glob("*.html")):
        for link in lxml.html.parse(path).xpath("//div[@class='toc']//a[@href]"):
            title = re.sub(r"^([A-Z]+|\d+)\.(\d+\.)* ", "", " ".join(link.text_content().split()))
            yield title, link.get("href").partition("#")[0]


def java_classes(site: Path) -> Answers:
    for link in lxml.html.parse(site / "allclasses-index.html").xpath("//div[contains(@class, 'col-first')]/a[1]"):
        yield link.text_content(), link.get("href")


def java_members(site: Path) -> Answers:
    """Class.member, from the A to Z index."""
    for path in sorted(site.glob("index-files/index-*.html")):
        for href in lxml.html.parse(path).xpath("//a[@class='member-name-link']/@href"):
            page, _, member = href.removeprefix("../").partition("#")
            if (name := member.partition("(")[0]).isidentifier():
                yield f"{Path(page).stem}.{name}", page


def rust_methods(site: Path) -> Answers:
    """Type::method for the methods that a type or trait declares itself, with the anchor."""
    own = "//*[@id='implementations-list' or @class='methods']//section[@id]/@id"
    for path in sorted(site.glob("**/*.*.html")):
        kind, name, _ = path.name.split(".", 2)
        for anchor in lxml.html.parse(path).xpath(own) if kind in ("struct", "enum", "trait", "primitive") else ():
            if method := re.fullmatch(r"(?:ty)?method\.(\w+)", anchor):
                yield f"{name}::{method[1]}", f"{path.relative_to(site)}#{anchor}"


class Trial(NamedTuple):
    label: str
    marker: str  # a file at the top of the site
    answers: Callable[[Path], Answers]
    size: int


PYTHON = "python3.11/html/objects.inv"
POSTGRESQL = "postgresql-doc-15/html/bookindex.html"
JAVA = "openjdk-17-jre-headless/api/allclasses-index.html"
RUST = "rust-doc/html/std/all.html"
TRIALS = (
    Trial("Python names", PYTHON, python_names, 500),
    Trial("Python section titles", PYTHON, python_titles, 200),
    Trial("PostgreSQL index terms", POSTGRESQL, postgresql_terms, 200),
    Trial("PostgreSQL section titles", POSTGRESQL, postgresql_titles, 200),
    Trial("OpenJDK class names", JAVA, java_classes, 200),
    Trial("OpenJDK Class.member", JAVA, java_members, 200),
    Trial("Rust Type::method, with its anchor", RUST, rust_methods, 200),
)


def measure(index: Index, right: dict[str, set[str]], tops: tuple[int, ...], show_misses: bool, **options) -> str:
    """`right` has the ends of the URLs that answer each text. One with an anchor asks for that very link."""
    places, seconds = [], []
    for text, answers in right.items():
        began = time.process_time()
        hits = list(index.search(text, **options))
        seconds.append(time.process_time() - began)
        found = (n for n, hit in enumerate(hits, 1) if any(url.endswith(tuple(answers)) for url in (hit.url, hit.link)))
        places.append(next(found, 99))
        if show_misses and places[-1] > 1:
            print(f"  {places[-1]:2} {text!r}: wanted {min(answers)[-50:]}, got {hits[0].link[-50:] if hits else None}")
    shares = (f"{sum(place <= top for place in places) / len(places):.1%}" for top in tops)
    return f"{len(places)} | {' | '.join(shares)} | {median(seconds) * 1000:.0f} ms |"


def sample(trial: Trial, site: Path, seed: int) -> dict[str, set[str]]:
    right = defaultdict(set)
    for text, page in trial.answers(site):
        right[text].add(f"/{site.parent.name}/{site.name}/{page}")
    return {text: right[text] for text in random.Random(seed).sample(sorted(right), trial.size)}


def questions(path: Path, index: Index, show_misses: bool) -> None:
    """Every third question is set aside while tuning."""
    rows = [line.split("\t") for line in path.read_text(encoding="utf-8-sig").splitlines()[1:] if line.strip()]
    print("| Questions | Ranked by | Number | First | In the top 5 | Median CPU time |\n" + "| --- " * 6 + "|")
    for label, some in ("All", rows), ("Set aside", rows[::3]):
        right = defaultdict(set)
        for text, pages in some:
            right[text].update("/" + page.partition("#")[0] for page in pages.split())
        for meaning in (False, True) if index.stats().model else (False,):
            figures = measure(index, right, (1, 5), show_misses and some is rows, meaning=meaning)
            print(f"| {label} | {'words and meaning' if meaning else 'words'} | {figures}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", type=Path, nargs="?")
    parser.add_argument("--questions", type=Path, metavar="FILE", help="measure these instead, in --index")
    parser.add_argument("--seed", type=int, default=4, help="seeds 1 to 3 were seen while tuning")
    parser.add_argument("--work", type=Path, help="keep each site's index in this folder, and reuse it")
    parser.add_argument("--index", help="search this index, which holds all the sites, instead of one for each")
    parser.add_argument("--only", default="", help="run the trials whose name has this text")
    parser.add_argument("--misses", action="store_true", help="list the searches whose first result is wrong")
    arguments = parser.parse_args()
    if arguments.questions:
        return questions(arguments.questions, Index(arguments.index), arguments.misses)
    if not arguments.corpus:
        parser.error("give CORPUS or --questions")
    print("| Searches | Sample | First | In the top 3 | Median CPU time |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as temporary:
        for trial in (trial for trial in TRIALS if arguments.only in trial.label):
            marker = next(arguments.corpus.glob(f"**/usr/share/doc/{trial.marker}"), None)
            if marker is None:
                print(f"| {trial.label} | there is no usr/share/doc/{trial.marker} |")
                continue
            folder = Path(arguments.work or temporary, trial.marker.partition("/")[0])
            with Index(arguments.index or folder) as index:
                if not arguments.index and not folder.exists():
                    index.crawl(marker.parent)
                right = sample(trial, marker.parent, arguments.seed)
                print(f"| {trial.label} | {measure(index, right, (1, 3), arguments.misses)}", flush=True)
    return None


if __name__ == "__main__":
    main()
