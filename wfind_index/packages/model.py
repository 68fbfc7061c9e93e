"""A project, an installed package, and what is read from one."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple
from urllib.parse import quote

from wfind_index.config.projects import stamp
from wfind_index.packages.reference.symbols import Symbol

# Gives the URL after redirects and the body there, or None if there is no such thing. Raises FetchError.
Get = Callable[[str], tuple[str, bytes] | None]


class Package(NamedTuple):
    ecosystem: str
    name: str
    version: str
    manifest: str  # the file that gives its name and version
    folders: Sequence[str]  # or single files: all that lies there is its own
    files: Sequence[str]
    live: bool = False  # installed as a link to a working copy, whose files change while its version does not
    published: bool = True  # False if it came from a folder or a repository, so that its name means nothing elsewhere

    @property
    def prefix(self) -> str:
        """Of its documents that are no files here."""
        return f"pkg://{self.ecosystem}/{quote(f'{self.name}@{self.version}', '@/+')}/"


class Contents(NamedTuple):
    modules: Sequence[tuple[str, Symbol]]  # each under the name that users import it by, the main one first
    files: Sequence[str]  # its docs and its own code


class Registry(NamedTuple):
    url: str  # as the user's settings have it, perhaps with a login
    authorization: str = ""  # a header's value, for that host alone
    authorities: str = ""  # a file of certificates


class Archive(NamedTuple):
    """A source distribution."""

    url: str
    algorithm: str = ""  # hashlib's name for that of `digest`
    digest: str = ""  # in hexadecimal


@dataclass
class Survey:
    """A look at a project. The index is out of date once any of the paths that were watched has changed."""

    folder: str
    everything: bool  # the indirect dependencies too
    active: dict[str, str]  # the variables that name an active environment
    stamps: dict[str, str] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)  # declared, but not installed
    problems: list[str] = field(default_factory=list)

    def watch(self, *parts: str) -> str:
        """The path, if there is anything there. Call this before reading it."""
        path = os.path.join(*parts)
        return path if self.stamps.setdefault(path, stamp(path)) else ""


class NoEnvironment(Exception):
    """The message says what was looked for, and where."""
