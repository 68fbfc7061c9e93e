"""Searches with their right answers: from files of questions, and from the indexes that manuals have of themselves."""

import random
import re
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import lxml.html

BUDGETS = 1000, 6000  # characters of passages, within which an answer is looked for
Answers = Iterator[tuple[str, str]]  # what is typed, and the path within the site of a page that is right for it


class Labelled(NamedTuple):
    text: str
    pages: tuple[str, ...]  # the ends of the URLs that answer; one with an anchor asks for that very link
    answer: str = ""  # a pattern that the passage which answers has; empty if only the page is known

    def answered_at(self, url: str, heading: str, passage: str) -> int | None:
        """A synopsis names every option and explains none."""
        found = url.endswith(self.pages) and "SYNOPSIS" not in heading.upper() and re.search(self.answer, passage)
        return found.start() if found else None


def questions(path: Path) -> list[Labelled]:
    """After a header, each line has a question, its pages with spaces between them, and perhaps its answer.

    That is a text, or several with " | " between them. Without one, a page's #anchor names a function to be called.
    """
    found = []
    for line in filter(str.strip, path.read_text(encoding="utf-8-sig").splitlines()[1:]):
        text, pages, *answer = line.split("\t")
        calls = [page.rpartition("#")[2].rpartition(".")[2] + "(" for page in pages.split() if "#" in page]
        pattern = "|".join(map(_as_a_whole, answer[0].split(" | ") if answer else calls))
        found.append(Labelled(text, tuple("/" + page.partition("#")[0] for page in pages.split()), pattern))
    return found


def _as_a_whole(text: str) -> str:
    return (r"(?<![\w-])" * bool(re.match(r"[\w-]", text))) + re.escape(text) + (r"(?![\w-])" * text[-1].isalnum())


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


def site_of(trial: Trial, corpus: Path) -> Path | None:
    marker = next(corpus.glob(f"**/usr/share/doc/{trial.marker}"), None)
    return marker.parent if marker else None


@cache
def _right_pages(trial: Trial, site: Path) -> dict[str, set[str]]:
    right = defaultdict(set)
    for text, page in trial.answers(site):
        right[text].add(f"/{site.parent.name}/{site.name}/{page}")
    return right


def sample(trial: Trial, site: Path, seed: int, size: int = 0) -> list[Labelled]:
    right = _right_pages(trial, site)
    return [
        Labelled(text, tuple(right[text])) for text in random.Random(seed).sample(sorted(right), size or trial.size)
    ]
