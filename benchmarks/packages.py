"""`deps` on a real project, and how often a public name gives its own signature and documentation first.

The names and what they should give come from Python and from the TypeScript compiler, not from our own reading.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
import timeit
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from benchmarks.bench import Bench, duration, megabytes, once, row
from wfind_index import Index
from wfind_index.config.indexes import deps_index
from wfind_index.config.projects import WATCHED, still_hold
from wfind_index.store.database import Store

PYTHON = {
    "httpx": ["httpx"],
    "pydantic": ["pydantic"],
    "SQLAlchemy": ["sqlalchemy", "sqlalchemy.orm", "sqlalchemy.exc"],
    "click": ["click", "click.testing"],
}
NPM = ["fastify", "zod", "pino"]
SAMPLE, SEED = 200, 1
_LISTERS = Path(__file__).parent / "public_names"
_WORDS = 8  # of the signature and of the documentation, which the passage must have in their order


class Name(NamedTuple):
    name: str
    signature: str
    doc: str


def dependencies(bench: Bench) -> None:
    project = _project(bench.root)
    with chdir(project), mock.patch.dict(os.environ, HOME=str(bench.fresh("home"))):
        run = once(["wfind-index", "deps"])
        index = Index()
        held = ", ".join(source.label for source in index.sources())
        row(
            "`deps`",
            f"{duration(run.seconds)}, {megabytes(run.peak)}",
            answers=f"{index.count():,} documents of {held}",
        )
        with Store(deps_index()) as store:
            seconds = timeit.timeit(lambda: deps_index() and still_hold(store.meta(WATCHED)), number=100) / 100
        row("A reader's check that they are current", f"{seconds * 1000:.2f} ms")
        missed = misses(index, sample(bench.root, SEED))
    found = f"{1 - len(missed) / SAMPLE:.1%} of {SAMPLE}"
    row("A public name's signature and documentation in the first passage", found, answers=", ".join(missed))


def _project(root: Path) -> Path:
    project = root / "project"
    if not project.is_dir():
        shutil.rmtree(partial := root / "project.partial", ignore_errors=True)
        partial.mkdir()
        (partial / "requirements.txt").write_text("\n".join(PYTHON))
        subprocess.run([sys.executable, "-m", "venv", partial / ".venv"], check=True)
        subprocess.run([partial / ".venv/bin/pip", "install", "-q", *PYTHON], check=True)
        _npm(partial, *NPM)
        partial.rename(project)
    if not (root / "compiler").is_dir():
        _npm(root / "compiler", "typescript@5")
    return project


def _npm(folder: Path, *names: str) -> None:
    subprocess.run(["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, *names], check=True)


def sample(root: Path, seed: int) -> list[Name]:
    """As many from each package. Half are names of a module, and half members of a class or an interface."""
    project, compiler = root / "project", root / "compiler/node_modules/typescript"
    commands = [[project / ".venv/bin/python", "-IB", _LISTERS / "python.py", *modules] for modules in PYTHON.values()]
    commands += [["node", _LISTERS / "typescript.cjs", compiler, name] for name in NPM]
    chance, groups = random.Random(seed), []
    for command in commands:
        lines = subprocess.run(command, cwd=project, check=True, capture_output=True).stdout.splitlines()
        names = sorted({Name(**json.loads(line)) for line in lines})
        owners = {one.name for one in names}
        for is_member in (False, True):
            groups.append([one for one in names if (one.name.rpartition(".")[0] in owners) == is_member])
            chance.shuffle(groups[-1])
    return [one for turn in zip(*groups, strict=False) for one in turn][:SAMPLE]


def misses(index: Index, names: list[Name]) -> list[str]:
    def is_found(one: Name) -> bool:
        first = next((passage.text for passage in index.passages(one.name)), "")
        return all(_has(first, wanted) for wanted in (one.signature, _summary(one.doc)))

    return [one.name for one in names if not is_found(one)]


def _summary(doc: str) -> str:
    """Its first paragraph, less any note above that."""
    return next((paragraph for paragraph in doc.split("\n\n") if not paragraph.startswith(("!!!", ".. "))), "")


def _has(passage: str, wanted: str) -> bool:
    """Marks of Sphinx and the targets of links are not words of the text."""
    plain = re.sub(r":[\w:]+:`(?:_[a-z]+\.)?|\s<[^>`]*>`|\]\[[\w.]*\]|@link", " ", wanted)
    pattern = r"\W+(?:\w+\W+){0,12}?".join(re.findall(r"[^\W_]+", plain)[:_WORDS])
    return bool(re.search(pattern, passage.replace("_", " ")))
