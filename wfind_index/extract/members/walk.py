"""Every document inside a container, at any depth, within the limits."""

import io
import posixpath
import re
import tempfile
from collections.abc import Generator, Iterator
from contextlib import ExitStack
from typing import IO
from urllib.parse import quote

from wfind_index.extract import registry
from wfind_index.extract.compression import compression_of, unpack_into
from wfind_index.extract.document import cause_of, worth_reading
from wfind_index.extract.members import kinds
from wfind_index.extract.members.model import MAX_DEPTH, MAX_MEMBERS, MAX_TOTAL, Member, PackedFile
from wfind_index.extract.source import HUGE_BODY, MAX_UNPACKED, SNIFF_SIZE, Unreadable

_HELD_IN_MEMORY = 32 << 20  # an archive that unpacks to more goes to a temporary file, which has no name
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def walk(data: bytes, truncated: bool, url: str = "") -> Generator[Member, None, None]:
    """A container comes after its members, so the outermost is last. That one has no `data`."""
    size, problem = yield from _Walk(url).open("", data, 0)
    yield Member("", size, problem="only its beginning was fetched (-maxsize)" if truncated and problem else problem)


class _PastLimit(Unreadable):
    pass


class _Walk:
    def __init__(self, url: str) -> None:
        self._url = url
        self._room = MAX_TOTAL
        self._paths: set[str] = set()
        self._repeats: dict[str, int] = {}
        self._ended = ""  # the limit that was passed

    def open(self, path: str, data: bytes, depth: int) -> Generator[Member, None, tuple[int, str]]:
        """Yields the members of any document. Returns its size once unpacked, and what went wrong in opening it."""
        with ExitStack() as stack:
            file: IO[bytes] = io.BytesIO(data)
            url = self._url + quote(path)
            mime_type, problem = kinds.archive_type(data, url), ""
            if compression_of(data):
                file = stack.enter_context(tempfile.SpooledTemporaryFile(_HELD_IN_MEMORY))
                try:
                    unpack_into(file, data, self._room if mime_type else MAX_UNPACKED)
                except Unreadable as error:
                    problem = str(error)
            size = file.seek(0, io.SEEK_END)
            file.seek(0)
            if not mime_type:
                self._room -= max(size - len(data), 0)
                mime_type = "" if problem else registry.identify(file.read(), url)[0]
                file.seek(0)
            if not kinds.may_have_members(mime_type):
                return size, ""
            try:
                yield from self._members(path, kinds.entries(file, mime_type), depth + 1)
            except _PastLimit as error:
                problem = str(error)
            except Exception as error:
                problem = problem or cause_of(error)
        return size, problem

    def _members(self, outer: str, entries: Iterator[PackedFile], depth: int) -> Iterator[Member]:
        for entry in entries:
            if len(self._paths) >= MAX_MEMBERS:
                self._ended = f"{MAX_MEMBERS:,} members"
            elif self._room < (entry.size if entry.size <= MAX_UNPACKED else 0):
                self._ended = f"{MAX_TOTAL >> 30} GiB unpacked"
            if self._ended or depth > MAX_DEPTH:
                limit = self._ended or f"{MAX_DEPTH} containers inside one another"
                raise _PastLimit(f"past the limit of {limit}: {_safe(entry.name)} and what follows it were not read")
            member = self._read(Member(self._new_path(outer, entry.name), entry.size, modified=entry.modified), entry)
            if member.data is not None:
                size, problem = yield from self.open(member.path, member.data, depth)
                member = member._replace(size=size, problem=problem)
            yield member

    def _read(self, member: Member, entry: PackedFile) -> Member:
        sample = b""
        try:
            with entry.open() as file:
                sample = file.read(SNIFF_SIZE)
                if entry.size > HUGE_BODY and not worth_reading(sample, archives=True):
                    return member._replace(sample=sample)
                if entry.size > MAX_UNPACKED:
                    raise Unreadable(f"larger than the limit of {MAX_UNPACKED >> 20} MiB")
                self._room -= entry.size
                return member._replace(data=sample + file.read(entry.size), charset=entry.charset)
        except Exception as error:
            return member._replace(sample=sample, problem=cause_of(error))

    def _new_path(self, outer: str, name: str) -> str:
        """A name that comes twice, as that of two attachments may, gets a number."""
        path = first = f"{outer}!/{_safe(name)}"
        while path in self._paths:
            self._repeats[first] = self._repeats.get(first, 1) + 1
            stem, extension = posixpath.splitext(first)
            path = f"{stem}-{self._repeats[first]}{extension}"
        self._paths.add(path)
        return path


def _safe(name: str) -> str:
    """A relative path of valid characters on one line, which leads nowhere but down."""
    text = _CONTROL.sub("_", name.encode("utf-8", "replace").decode()).replace("\\", "/")
    return "/".join(part for part in text.split("/") if part not in ("", ".", "..")) or "unnamed"
