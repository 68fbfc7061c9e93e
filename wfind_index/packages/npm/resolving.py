"""From what an import says to a file, as TypeScript and Node go about it."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from wfind_index.packages.npm.installed import locate, manifest_of, types_name

TYPES = (".d.ts", ".d.mts", ".d.cts")
SCRIPTS = (".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx")
_CONDITIONS = ("types", "import", "node", "default", "require", "module", "browser")  # the most wanted first
_SPECIFIER = re.compile(r"((?:@[^/]+/)?[^/]+)(.*)")


class Resolver:
    """With `typed`, declarations are preferred to scripts. No path leads out of its package."""

    def __init__(self, typed: bool) -> None:
        self._typed = typed
        self._manifest = cache(_manifest)

    def imported(self, specifier: str, importer: str, folder: str) -> tuple[str, str]:
        """The file, or "", and the folder of its package. `folder` is that of the importer's."""
        if specifier.startswith("."):
            return self._file(os.path.join(os.path.dirname(importer), specifier), folder), folder
        if specifier.startswith("#"):
            return self._mapped(self._manifest(folder).get("imports"), specifier, folder), folder
        if not (parts := _SPECIFIER.match(specifier)):
            return "", folder
        homes = filter(None, (locate(name, folder) for name in (parts[1], types_name(parts[1]))))
        found = [(path, home) for home in homes if (path := self.entry(home, f".{parts[2]}"))]
        return min(found, key=lambda one: not one[0].endswith(TYPES), default=("", folder))

    def subpaths(self, folder: str, names: list[str]) -> list[str]:
        """Those that a package exports, "." first. `names` are the paths of its files, for patterns to match."""
        found = ["."]
        for key, target in _by_subpath(self._manifest(folder).get("exports")).items():
            if "*" not in key:
                found.append(key)
            elif "*" in (pattern := next(self._targets(target), "")):
                before, _, after = map(re.escape, pattern.removeprefix("./").partition("*"))
                matcher = re.compile(f"{before}(.+){after}" if after else rf"{before}(.+?)(?:\.d)?\.[cm]?[jt]s")
                found += [key.replace("*", match[1]) for name in names if (match := matcher.fullmatch(name))]
        return list(dict.fromkeys(found))

    def entry(self, folder: str, subpath: str) -> str:
        manifest = self._manifest(folder)
        found = [self._mapped(_by_subpath(manifest.get("exports")), subpath, folder)]
        if subpath == ".":
            keys = ("types", "typings", "main", "module") if self._typed else ("main", "module")
            names = [name for key in keys if isinstance(name := manifest.get(key), str)]
            found += [self._file(os.path.join(folder, name), folder) for name in (*names, "index")]
        elif "exports" not in manifest:
            found.append(self._file(os.path.join(folder, subpath), folder))
        return self._best(found)

    def _best(self, paths: list[str]) -> str:
        return min(filter(None, paths), key=lambda path: path.endswith(TYPES) != self._typed, default="")

    def _mapped(self, table: object, key: str, folder: str) -> str:
        entries = table.items() if isinstance(table, dict) else ()
        for pattern, target in sorted(entries, key=lambda entry: ("*" in entry[0], -entry[0].find("*"))):
            if match := re.fullmatch(re.escape(pattern).replace(r"\*", "(.+)"), key):
                names = (name.replace("*", "".join(match.groups())) for name in self._targets(target))
                return self._best([self._file(os.path.join(folder, name), folder) for name in names])
        return ""

    def _targets(self, target: object) -> Iterator[str]:
        if isinstance(target, str):
            yield target
        elif isinstance(target, list):
            for one in target:
                yield from self._targets(one)
        elif isinstance(target, dict):
            # A package with both kinds of module names their types apart, and those for `import` are the ones to read.
            for condition in ("import", *_CONDITIONS) if self._typed else _CONDITIONS[1:]:
                yield from self._targets(target.get(condition))

    def _file(self, path: str, folder: str) -> str:
        path = os.path.normpath(path)
        declared = re.sub(r"\.([cm]?)[jt]sx?$", r".d.\1ts", path)
        typed = [declared, *(stem + suffix for stem in (path, f"{path}/index") for suffix in TYPES)]
        scripts = [path, *(stem + suffix for stem in (path, f"{path}/index") for suffix in SCRIPTS)]
        for candidate in [*(typed if self._typed else ()), *scripts, re.sub(r"js(x?)$", r"ts\1", path)]:
            if candidate.endswith(SCRIPTS) and os.path.isfile(candidate):
                return candidate if os.path.realpath(candidate).startswith(f"{folder}/") else ""
        return ""


def _manifest(folder: str) -> dict[str, Any]:
    with suppress(OSError, ValueError):  # a package's own was read when it was found
        return manifest_of(folder)
    return {}


def _by_subpath(exports: object) -> dict[str, Any]:
    is_table = isinstance(exports, dict) and any(key.startswith(".") for key in exports)
    return exports if isinstance(exports, dict) and is_table else {".": exports}
