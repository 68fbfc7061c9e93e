"""The kinds of package: one row for each. Cargo or Go would be one more."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from wfind_index.config.projects import upwards
from wfind_index.errors import UsageError
from wfind_index.packages.files import Files
from wfind_index.packages.model import Archive, Contents, Get, Package, Registry, Survey
from wfind_index.packages.npm import contents as npm_contents
from wfind_index.packages.npm import installed as npm
from wfind_index.packages.npm import registry as npm_registry
from wfind_index.packages.python import contents as python_contents
from wfind_index.packages.python import declared
from wfind_index.packages.python import installed as python
from wfind_index.packages.python import registry as pip


class Ecosystem(NamedTuple):
    manifests: Sequence[str]  # files that make their folder a project
    lists: Sequence[str]  # patterns of files that do so only where no project is above, as docs/requirements.txt shows
    variables: Sequence[str]  # that name an active environment
    installed: Callable[[Survey], Iterator[Package]]
    contents: Callable[[Package, Files], Contents]
    texts: Callable[[Package], list[tuple[str, str]]]  # docs that are no files of their own, each with a file name
    registries: Callable[[Package, Survey], list[Registry]]
    archive: Callable[[Package, str, Get], Archive | None]  # in the registry at a URL
    site: Callable[[Package], str]

    def is_used_in(self, folder: str) -> bool:
        return any(glob.glob(pattern, root_dir=folder) for pattern in (*self.manifests, *self.lists))


ECOSYSTEMS = {
    "python": Ecosystem(
        declared.MANIFESTS, declared.LISTS, python.VARIABLES, python.installed, python_contents.contents,
        python_contents.texts, pip.registries, pip.archive, pip.site,
    ),
    "npm": Ecosystem(
        (npm.MANIFEST, npm.WORKSPACE), (), (), npm.installed, npm_contents.contents,
        lambda _: [], npm_registry.registries, npm_registry.archive, npm_registry.site,
    ),
}  # fmt: skip
_INSTALLED = ("node_modules", "site-packages")


def project_at(folder: str) -> str:
    """The folder of the nearest project, at or above this one."""
    if not os.path.isdir(folder):
        raise UsageError(f"{folder}: no such folder")
    manifests = [name for row in ECOSYSTEMS.values() for name in row.manifests]
    listing = ""
    for one in upwards(start := os.path.realpath(folder)):
        if any(part in _INSTALLED for part in one.split("/")):
            continue
        if any(os.path.isfile(os.path.join(one, name)) for name in manifests):
            return one
        if any(row.is_used_in(one) for row in ECOSYSTEMS.values()):
            listing = one
        if listing and any(os.path.exists(os.path.join(one, name)) for name in (".git", *python.USUAL_NAMES)):
            break
    if not listing:
        names = ", ".join(manifests)
        raise UsageError(
            f"no project: looked for {names} and requirements files in {start} and in the folders above it"
        )
    return listing
