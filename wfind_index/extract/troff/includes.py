"""Finds the page that .so names, and only inside the manual tree of the page that asks."""

import os
import re

from wfind_index.extract.compression import unpack
from wfind_index.extract.source import MAX_UNPACKED, Source, Unreadable, decode
from wfind_index.urls.credentials import is_named_as_credential, is_private_key
from wfind_index.urls.files import file_url

_SECTION_FOLDER = re.compile(r"man(?:\d\w*|[nl])")
_SUFFIXES = ("", ".gz", ".bz2", ".xz", ".zst", ".Z")


class NotIncluded(Exception):
    """The message says why. The rest of the page is still read."""


class ManualTree:
    """The folder above man1, man2, ...; for a page kept anywhere else, its own folder."""

    def __init__(self, page: str) -> None:
        self.page = os.path.realpath(page) if page else ""
        self._folder = os.path.dirname(self.page)
        in_section = _SECTION_FOLDER.fullmatch(os.path.basename(self._folder))
        self._root = os.path.dirname(self._folder) if in_section else self._folder

    def find(self, name: str) -> str:
        if not self.page:
            raise NotIncluded("only a local file can include another")
        for folder in (self._root, self._folder) if "\0" not in name else ():
            for suffix in _SUFFIXES:
                path = os.path.realpath(os.path.join(folder, name + suffix))
                if not path.startswith(os.path.join(self._root, "")):
                    raise NotIncluded("it is outside the manual tree")
                if os.path.isfile(path):
                    return path
        raise NotIncluded("it is not in the manual tree")


def load(path: str) -> str:
    try:
        if os.path.getsize(path) > MAX_UNPACKED:
            raise NotIncluded(f"it is past the limit of {MAX_UNPACKED:,} bytes")
        with open(path, "rb") as file:
            text = decode(Source(unpack(file.read())))[1]
    except OSError as error:
        raise NotIncluded(error.strerror) from error
    except Unreadable as error:
        raise NotIncluded(str(error)) from error
    if is_named_as_credential(file_url(path)) or is_private_key(file_url(path), text):
        raise NotIncluded("it is a credential")
    return text
