"""The dependencies that a Python project declares."""

import configparser
import glob
import os
import re
import tomllib
from collections.abc import Iterator
from typing import Any

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from wfind_index.packages.files import read_text
from wfind_index.packages.model import Survey
from wfind_index.urls.files import is_local

MANIFESTS = ("pyproject.toml", "setup.cfg", "setup.py", "Pipfile")
LISTS = ("*requirements*.txt", "*requirements*.in", "requirements/*.txt", "requirements/*.in")

_INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*(.+)")
_EGG = re.compile(r"[#&]egg=([\w.-]+)")
_COMMENT_OR_OPTIONS = re.compile(r"(?:^|\s)#.*|\s--(?:hash|config-settings|global-option)\b.*")
_COMPILED = re.compile(r"^#.*\b(?:pip-compile|uv pip compile|uv export)\b", re.MULTILINE)


class Declared:
    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.own_names: set[str] = set()  # of the project and of the members of its workspace
        self.requirements: list[Requirement] = []
        self.paths: list[str] = []  # the working copies that it asks for by their folders
        self.files: list[str] = []  # that were found
        folder = survey.folder
        for name in MANIFESTS:
            self._read(os.path.join(folder, name))
        survey.watch(folder, "requirements")
        survey.watch(folder, "*requirements*")
        lists = [path for pattern in LISTS for path in self._matches(folder, pattern)]
        # What a tool compiled has the indirect dependencies too.
        for path in sorted(lists, key=_is_compiled):
            if not (self.requirements and _is_compiled(path)):
                self._read(path)

    def _matches(self, folder: str, pattern: str) -> list[str]:
        return sorted(os.path.join(folder, name) for name in glob.glob(pattern, root_dir=folder))

    def _read(self, path: str) -> None:
        if path in self.files or not self._survey.watch(path):
            return
        self.files.append(path)
        readers = {"pyproject.toml": self._pyproject, "Pipfile": _pipfile, "setup.cfg": _setup_cfg}
        try:
            if not path.endswith(".py"):  # what setup.py asks for is known from the project's installed metadata
                for line in readers.get(os.path.basename(path), self._list)(path):
                    self.add(line, path)
        except (OSError, ValueError, configparser.Error) as error:
            self._survey.problems.append(f"{path} cannot be read: {error}")
        except (AttributeError, TypeError):
            self._survey.problems.append(f"{path} cannot be read: a list or a table of dependencies is something else")

    def add(self, line: str, path: str) -> None:
        target = re.sub(r"^(?:-e|--editable)[\s=]*", "", line)
        if egg := _EGG.search(target):
            target = egg[1]
        elif target.startswith((".", "/")):
            self.paths.append(os.path.realpath(os.path.join(self._survey.folder, target.partition("[")[0])))
            return
        try:
            self.requirements.append(Requirement(target))
        except InvalidRequirement:
            from wfind_index.urls.normalize import without_password

            self._survey.problems.append(f"{path}: '{without_password(target)}' names no package")

    def _pyproject(self, path: str) -> Iterator[str]:
        document = tomllib.loads(read_text(path))
        project, tools = document.get("project", {}), document.get("tool", {})
        poetry, uv = tools.get("poetry", {}), tools.get("uv", {})
        self.own_names.add(canonicalize_name(project.get("name") or poetry.get("name", "")))
        groups: list[list[Any]] = [
            project.get("dependencies", []),
            *project.get("optional-dependencies", {}).values(),
            *document.get("dependency-groups", {}).values(),
            uv.get("dev-dependencies", []),
            *tools.get("pdm", {}).get("dev-dependencies", {}).values(),
        ]
        yield from (line for group in groups for line in [] + group if isinstance(line, str))
        for table in (poetry, *poetry.get("group", {}).values()):
            names = [*table.get("dependencies", {}), *table.get("dev-dependencies", {})]
            yield from (name for name in names if name != "python")
        for pattern in uv.get("workspace", {}).get("members", []):
            for member in self._matches(os.path.dirname(path), os.path.join(pattern, "pyproject.toml")):
                self._read(os.path.realpath(member))

    def _list(self, path: str) -> Iterator[str]:
        for written in read_text(path).replace("\\\n", " ").splitlines():
            line = _COMMENT_OR_OPTIONS.sub("", written).strip()
            if included := _INCLUDE.match(line):
                other = os.path.normpath(os.path.join(os.path.dirname(path), included[1]))
                if not os.path.isfile(other):
                    self._survey.problems.append(f"{path} includes {other}, which is not there")
                self._read(other)
            elif line and (not line.startswith("-") or line.startswith(("-e", "--editable"))):
                yield line


def _is_compiled(path: str) -> bool:
    return os.path.isfile(path) and bool(_COMPILED.search(read_text(path)))


def _pipfile(path: str) -> Iterator[str]:
    document = tomllib.loads(read_text(path))
    return iter([*document.get("packages", {}), *document.get("dev-packages", {})])


def _setup_cfg(path: str) -> Iterator[str]:
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(read_text(path))
    extras = parser["options.extras_require"].values() if parser.has_section("options.extras_require") else ()
    for value in (parser.get("options", "install_requires", fallback=""), *extras):
        lines = (_COMMENT_OR_OPTIONS.sub("", line).strip() for line in value.splitlines())
        yield from (line for line in lines if line and not is_local(line))
