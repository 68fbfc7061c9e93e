"""The documents of one installed package."""

import os
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wfind_index.config.projects import stamp
from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.errors import LimitError
from wfind_index.fetch import stamps
from wfind_index.packages.ecosystems import ECOSYSTEMS
from wfind_index.packages.files import Files
from wfind_index.packages.ledger import Held, fingerprint
from wfind_index.packages.model import Package
from wfind_index.packages.reference.pages import pages
from wfind_index.store.writing import Receipt, Writer
from wfind_index.urls.files import file_url


class Item(NamedTuple):
    url: str
    data: bytes
    receipt: Receipt


def read(package: Package, held: Held) -> Iterator[Item]:
    """Fills in `held` as it goes. Whatever is wrong with a package costs only that package."""
    row, files = ECOSYSTEMS[package.ecosystem], Files()
    held.fingerprint = fingerprint(package)
    held.watched = _stamps_of_working_copy(package) if package.live else {}
    held.roots = [package.prefix, *map(_root, package.folders)]
    cited: set[str] = set()
    try:
        with files.reading(package.folders[0] if package.folders else package.manifest):
            yield from (_made(package.prefix + name, text) for name, text in row.texts(package))
            contents = row.contents(package, files)
            yield from _files(contents.files, files)
            for name, html, paths in pages(contents.modules):
                cited |= paths
                yield _made(package.prefix + name, html)
            yield from _files(sorted(cited - set(contents.files)), files)
    except LimitError as error:
        files.problems.append(str(error))
    held.borrowed = sorted({_root(folder) for path, folder in files.lenders.items() if path in cited})
    held.watched |= {path: stamp(path) for path in files.lenders}
    held.problems = [problem for problem in files.problems if problem.partition(": ")[0] not in files.lenders]


def _stamps_of_working_copy(package: Package) -> dict[str, str]:
    return {path: stamp(path) for file in package.files for path in (file, os.path.dirname(file))}


def _root(path: str) -> str:
    return file_url(path) + "/" * os.path.isdir(path)


def _made(url: str, text: str) -> Item:
    return Item(url, text.encode(errors="replace"), Receipt(time.time()))


def _files(paths: Iterable[str], files: Files) -> Iterator[Item]:
    for path in paths:
        if (data := files.read(path)) is not None:
            status = os.stat(path)
            etag = stamps.stamp(status) if stamps.is_settled(status) else ""
            yield Item(file_url(path), data, Receipt(time.time(), (), len(data), status.st_mtime, etag))


def stored(items: Iterable[Item], writer: Writer, ingest: Ingest) -> Iterator[str]:
    """Stores each, and gives its URL."""
    for item, parsed in ingest.read_all((item, ingest.body(item.url, item.data, ())) for item in items):
        if parsed:
            writer.store.commit_if_due()
            ingest.save(writer, parsed, item.receipt)
            yield item.url
