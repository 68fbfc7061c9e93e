"""Which of a package's files are its docs and its own code, and the reading of them within limits."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wfind_index.errors import LimitError
from wfind_index.extract.document import cause_of
from wfind_index.extract.source import Source, decode
from wfind_index.extract.text.plain import own_lines

MAX_PACKAGE = 64 << 20  # bytes of code and docs
MAX_FILE = 4 << 20

_NOT_ITS_OWN = re.compile(
    r"(?:^|/)(?:_*(?:tests|mocks|fixtures|vendor|vendored|third_?party|externals?|extern)_*|node_modules)/"
)
_TEST = re.compile(r"(?:^|/)(?:test_[^/]*|[^/]*_test|conftest)\.py$|\.(?:test|spec)(?:-d)?\.[cm]?[jt]sx?$")
_TEST_FOLDER = re.compile(r"(?:^|.*?/)(?:test|testing)/")
_PROSE = r"\.(?:md|mdx|markdown|rst|adoc|asciidoc)"
_DOC = re.compile(
    rf"(?:^|/)(?:docs?|documentation|guides?)/.*(?:{_PROSE}|\.txt|\.html?)$|{_PROSE}$|(?:^|/)readme(?:\.txt)?$", re.I
)
_PAPERWORK = re.compile(
    r"(?:^|/)(?:\.|_(?:build|static|templates|themes?)/|(?:licen[cs]es?|copying|notice|authors|contribut(?:ing|ors)"
    r"|code.of.conduct|sponsors|governance|requirements|robots)\b)",
    re.IGNORECASE,
)


def own(names: Iterable[str]) -> list[str]:
    """Of paths within a package, those that are neither tests nor other people's code.

    A folder named test or testing stays if there are no tests in it: it then helps users to write theirs.
    """
    kept = [name for name in names if not _NOT_ITS_OWN.search(name)]
    suites = tuple({found[0] for name in kept if _TEST.search(name) and (found := _TEST_FOLDER.match(name))})
    return [name for name in kept if not _TEST.search(name) and not name.startswith(suites)]


def is_doc(name: str) -> bool:
    return bool(_DOC.search(name)) and not _PAPERWORK.search(name)


def walk(folder: str) -> Iterator[str]:
    """The files under a folder, without links, hidden things and other packages."""
    with os.scandir(folder) as listing:
        entries = sorted(listing, key=lambda entry: entry.name)
    for entry in entries:
        if entry.name.startswith(".") or entry.name in ("node_modules", "__pycache__"):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from walk(entry.path)
        elif entry.is_file(follow_symlinks=False):
            yield entry.path


def text_of(data: bytes) -> str:
    return own_lines(decode(Source(data))[1])


def read_text(path: str) -> str:
    with open(path, "rb") as file:
        return text_of(file.read())


class Files:
    """What has been read for one package. It may export what another defines, so some files are borrowed."""

    def __init__(self) -> None:
        self.data: dict[str, bytes | None] = {}
        self.lenders: dict[str, str] = {}  # the folder of each borrowed file's package
        self.problems: list[str] = []
        self._room = MAX_PACKAGE

    def expect(self, paths: Iterable[str]) -> None:
        """Raises LimitError at once if these will be too much."""
        sizes = (os.path.getsize(path) for path in paths if os.path.isfile(path))
        self._require(sum(size for size in sizes if size <= MAX_FILE))

    def read(self, path: str) -> bytes | None:
        """None for a file that has to be left out, which is noted."""
        if path not in self.data:
            self.data[path] = None
            try:
                if (size := os.path.getsize(path)) > MAX_FILE:
                    self.note(path, f"larger than the limit of {MAX_FILE >> 20} MiB")
                    return None
                self._require(size)
                self._room -= size
                with open(path, "rb") as file:
                    self.data[path] = file.read()
            except OSError as error:
                self.note(path, error.strerror or "it cannot be read")
        return self.data[path]

    @contextmanager
    def reading(self, path: str) -> Iterator[None]:
        """Whatever a strange file provokes costs only its own names. Readers would meet it at every search."""
        try:
            yield
        except LimitError:
            raise
        except Exception as error:
            self.note(path, cause_of(error))

    def note(self, path: str, cause: str) -> None:
        self.problems.append(f"{path}: {cause}")

    def _require(self, size: int) -> None:
        if size > self._room:
            raise LimitError(f"its code and docs are larger than the limit of {MAX_PACKAGE >> 20} MiB")
