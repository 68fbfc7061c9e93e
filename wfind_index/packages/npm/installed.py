"""An npm project's dependencies, found as Node finds them, whichever tool laid them out."""

import glob
import json
import os
from collections.abc import Iterator
from typing import Any

from wfind_index.config.projects import upwards
from wfind_index.packages.files import read_text, walk
from wfind_index.packages.model import NoEnvironment, Package, Survey

MANIFEST, WORKSPACE = "package.json", "pnpm-workspace.yaml"
_MODULES = "node_modules"
_NEEDED = ("dependencies", "peerDependencies", "optionalDependencies")
_RECEIPTS = (".package-lock.json", ".modules.yaml", ".yarn-state.yml", ".yarn-integrity")  # written by each install
_UNPUBLISHED = ("file:", "link:", "workspace:", "git", "http:", "https:")


def manifest_of(folder: str) -> dict[str, Any]:
    """Raises OSError or ValueError."""
    manifest = json.loads(read_text(os.path.join(folder, MANIFEST)))
    if not isinstance(manifest, dict):
        raise ValueError("it is no JSON object")
    return manifest


def locate(name: str, importer: str) -> str:
    """The real folder of a package, for code in the real folder `importer`; "" if it is not installed."""
    if any(part in ("", ".", "..") for part in name.split("/")):
        return ""
    folders = (os.path.join(folder, _MODULES, name) for folder in upwards(importer))
    return next((os.path.realpath(one) for one in folders if os.path.isfile(os.path.join(one, MANIFEST))), "")


def types_name(name: str) -> str:
    return "@types/" + name.removeprefix("@").replace("/", "__")


def installed(survey: Survey) -> Iterator[Package]:
    if not (members := _members(survey)):
        return
    wanted = [
        (name, source, member)
        for member, manifest in members.items()
        for name, source in _dependencies(manifest, *_NEEDED, "devDependencies").items()
    ]
    shelves = [shelf for member in members for shelf in _shelves(survey, member)]
    if wanted and not shelves:
        raise NoEnvironment(f"no npm packages: looked for {_MODULES} in {survey.folder} and in the folders above it")
    survey.missing += [name for name, _, member in wanted if not _watched(survey, name, member)]
    if survey.everything:
        wanted += [(name, "", member) for member in members for name in _names_in(os.path.join(member, _MODULES))]
    found: dict[str, Package] = {}
    for name, source, importer in wanted:
        if not (folder := _watched(survey, name, importer)) or folder in found or folder in members:
            continue
        try:
            manifest = manifest_of(folder)
            found[folder] = _package(survey, name, source, folder, manifest, importer)
        except (OSError, ValueError) as error:
            survey.problems.append(f"{os.path.join(folder, MANIFEST)} cannot be read: {error}")
        else:
            if survey.everything:
                wanted += [(*needed, folder) for needed in _dependencies(manifest, *_NEEDED).items()]
    merged = {types for package in found.values() for types in package.folders[1:]}
    yield from (package for folder, package in found.items() if folder not in merged)


def _dependencies(manifest: dict[str, Any], *kinds: str) -> dict[str, str]:
    tables = [table for kind in kinds if isinstance(table := manifest.get(kind), dict)]
    return {name: str(source) for table in tables for name, source in table.items()}


def _members(survey: Survey) -> dict[str, dict[str, Any]]:
    """The manifests of the project and of the members of its workspace, by folder."""
    members: dict[str, dict[str, Any]] = {}
    folders = [survey.folder]
    for folder in folders:
        try:
            if survey.watch(folder, MANIFEST):
                members[folder] = manifest_of(folder)
            if folder == survey.folder:
                folders += _workspace(survey, members.get(folder, {}))
        except (OSError, ValueError) as error:
            survey.problems.append(f"{os.path.join(folder, MANIFEST)} cannot be read: {error}")
    return members


def _workspace(survey: Survey, manifest: dict[str, Any]) -> list[str]:
    listed = manifest.get("workspaces")
    if path := survey.watch(survey.folder, WORKSPACE):
        import yaml

        try:
            listed = yaml.safe_load(read_text(path))
        except yaml.YAMLError as error:
            survey.problems.append(f"{path} cannot be read: {error}")
    patterns = listed.get("packages") if isinstance(listed, dict) else listed
    folders: set[str] = set()
    for pattern in map(str, patterns if isinstance(patterns, list) else []):
        matches = set(_matching(survey.folder, pattern.removeprefix("!").split("/")))
        folders = folders - matches if pattern.startswith("!") else folders | matches
    for parent in {os.path.dirname(folder) for folder in folders}:
        survey.watch(parent)
    return sorted(set(map(os.path.realpath, folders)) - {survey.folder})


def _matching(folder: str, parts: list[str]) -> Iterator[str]:
    """Folders with a manifest. The ** of `glob` would go through node_modules, and round pnpm's links without end."""
    if not parts:
        if os.path.isfile(os.path.join(folder, MANIFEST)):
            yield os.path.normpath(folder)
        return
    deep = parts[0] == "**"
    if deep:
        yield from _matching(folder, parts[1:])
    for name in glob.glob(parts[0] or ".", root_dir=folder):
        path = os.path.join(folder, name)
        if name != _MODULES and os.path.isdir(path) and not (deep and os.path.islink(path)):
            yield from _matching(path, parts if deep else parts[1:])


def _shelves(survey: Survey, member: str) -> list[str]:
    """Each node_modules that it takes packages from."""
    shelves = [shelf for folder in upwards(member) if (shelf := survey.watch(folder, _MODULES))]
    for shelf in shelves:
        for name in (*_RECEIPTS, *glob.glob("@*", root_dir=shelf)):
            survey.watch(shelf, name)
    return shelves


def _names_in(shelf: str) -> list[str]:
    return sorted([*glob.glob("[!@]*", root_dir=shelf), *glob.glob("@*/*", root_dir=shelf)])


def _watched(survey: Survey, name: str, importer: str) -> str:
    if folder := locate(name, importer):
        survey.watch(folder, MANIFEST)
    return folder


def _package(survey: Survey, name: str, source: str, folder: str, manifest: dict[str, Any], importer: str) -> Package:
    """It has the name that it is imported by, which an alias makes differ from its own."""
    types = _watched(survey, types_name(name), importer)
    folders = [folder, types] if types else [folder]
    live = _MODULES not in folder.split("/")
    files = [path for one in folders for path in walk(one)]
    published = not (live or manifest.get("private") or source.startswith(_UNPUBLISHED))
    version = str(manifest.get("version", ""))
    return Package("npm", name, version, os.path.join(folder, MANIFEST), folders, files, live, published)
