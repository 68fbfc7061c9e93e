"""A Python project's environment, and the packages in it."""

import csv
import glob
import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.parser import HeaderParser

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from wfind_index.config.projects import upwards
from wfind_index.packages.files import read_text, walk
from wfind_index.packages.model import NoEnvironment, Package, Survey
from wfind_index.packages.python.declared import Declared
from wfind_index.urls.files import file_path

VARIABLES = ("UV_PROJECT_ENVIRONMENT", "VIRTUAL_ENV", "CONDA_PREFIX")
USUAL_NAMES = (".venv", "venv", ".env", "env")
_SITES = ("lib/python*/site-packages", "lib/pypy*/site-packages", "lib64/python*/site-packages", "Lib/site-packages")
_INSTALLER = "pip"  # an environment comes with it, whatever the project needs


def installed(survey: Survey) -> Iterator[Package]:
    if not (declared := Declared(survey)).files:
        return
    try:
        sites = _sites(survey, environment(survey))
    except NoEnvironment:
        if declared.requirements or declared.paths or not os.path.exists(os.path.join(survey.folder, "package.json")):
            raise
        return  # its pyproject.toml only sets up some tool
    held = _distributions(sites)
    names: list[str] = list(held.keys() - {_INSTALLER}) if survey.everything else []
    for name, info in held.items():
        origin, _ = _origin(info)
        if origin and os.path.realpath(origin) == survey.folder:
            declared.own_names.add(name)
            for line in [] if declared.requirements else _requires(info):
                declared.add(line, info)
        elif origin and os.path.realpath(origin) in declared.paths:
            names.append(name)
    for requirement in declared.requirements:
        if (name := canonicalize_name(requirement.name)) in held:
            names.append(name)
        elif name not in declared.own_names and _applies(requirement, sites[0]):
            survey.missing.append(requirement.name)
    for name in sorted(set(names) - declared.own_names):
        try:
            yield _package(survey, held[name])
        except (OSError, ValueError, csv.Error) as error:
            survey.problems.append(f"{name} cannot be read: {error}")


def environment(survey: Survey) -> str:
    """The project's own wins over an active one, and conda's comes last, since its base is active in every shell."""
    moved, venv, conda = (survey.active.get(name, "") for name in VARIABLES)
    here = [os.path.join(survey.folder, name) for name in (moved, *USUAL_NAMES) if name]
    above = [os.path.join(folder, ".venv") for folder in upwards(survey.folder) if _is_project(folder)]
    for folder in filter(None, (*here, venv, *above, conda)):
        is_one = survey.watch(folder, "pyvenv.cfg") or survey.watch(folder, "conda-meta") or folder in (venv, conda)
        if is_one and _sites(survey, folder):
            return folder
    raise NoEnvironment(
        f"no Python environment: looked for {', '.join(USUAL_NAMES)} in {survey.folder}, for .venv in the projects "
        "above it, and for an active one in $VIRTUAL_ENV and $CONDA_PREFIX"
    )


def _is_project(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "pyproject.toml"))


def _sites(survey: Survey, folder: str) -> list[str]:
    """The folders that it imports from, in order."""
    survey.watch(folder, "lib")
    found = [os.path.join(folder, site) for pattern in _SITES for site in sorted(glob.glob(pattern, root_dir=folder))]
    settings = _optional_text(os.path.join(folder, "pyvenv.cfg"))
    home = re.search(r"^home\s*=\s*(.+)/bin\s*$", settings, re.MULTILINE)
    if found and home and re.search(r"^include-system-site-packages\s*=\s*true", settings, re.MULTILINE | re.I):
        python = os.path.basename(os.path.dirname(found[0]))
        shared = (f"lib/{python}/site-packages", f"local/lib/{python}/dist-packages", "lib/python3/dist-packages")
        found += [os.path.join(home[1], site) for site in shared]
    return list(dict.fromkeys(os.path.realpath(site) for site in found if survey.watch(site)))


def _distributions(sites: list[str]) -> dict[str, str]:
    """The folder of each one's metadata, by name. Where an upgrade has left two, the later counts."""
    held: dict[str, str] = {}
    for site in reversed(sites):
        infos = [entry for entry in os.scandir(site) if entry.name.endswith((".dist-info", ".egg-info"))]
        for entry in sorted((one for one in infos if one.is_dir()), key=lambda one: one.stat().st_mtime_ns):
            held[canonicalize_name(re.split(r"-\d|\.\w+-info$", entry.name)[0])] = entry.path
    return held


def _applies(requirement: Requirement, site: str) -> bool:
    version = re.search(r"(\d+\.\d+)[^/]*/[^/]*$", site)
    python = {"python_version": version[1], "python_full_version": f"{version[1]}.0"} if version else {}
    with suppress(ValueError):
        return not requirement.marker or requirement.marker.evaluate(python)
    return True


def metadata(manifest: str) -> Message:
    return HeaderParser().parsestr(read_text(manifest))


def _manifest(info: str) -> str:
    return os.path.join(info, "METADATA" if info.endswith(".dist-info") else "PKG-INFO")


def _requires(info: str) -> list[str]:
    return metadata(_manifest(info)).get_all("Requires-Dist", []) if os.path.isfile(_manifest(info)) else []


def _origin(info: str) -> tuple[str, bool]:
    """Where it was installed from, unless from an index, and whether it is editable."""
    with suppress(OSError, ValueError, TypeError, LookupError, AttributeError):
        origin = json.loads(read_text(os.path.join(info, "direct_url.json")))
        return file_path(origin["url"]), bool(origin.get("dir_info", {}).get("editable"))
    return "", False


def _optional_text(path: str) -> str:
    return read_text(path) if os.path.isfile(path) else ""


def _package(survey: Survey, info: str) -> Package:
    survey.watch(manifest := _manifest(info))
    survey.watch(info, "RECORD")
    fields, (origin, live), site = metadata(manifest), _origin(info), os.path.dirname(info)
    name = fields.get("Name", "").strip() or os.path.basename(info).partition("-")[0]
    record = [row[0] for row in csv.reader(_optional_text(os.path.join(info, "RECORD")).splitlines()) if row]
    if live or not record:
        tops = _optional_text(os.path.join(info, "top_level.txt")).split()
        folders = _modules_in(_working_folders(site, record, origin) if live else [site], name, tops)
        files = [path for folder in folders for path in (walk(folder) if os.path.isdir(folder) else [folder])]
    else:
        names = [name for name in map(os.path.normpath, record) if _is_content(name)]
        files = [os.path.join(site, name) for name in names]
        folders = [os.path.join(site, top) for top in _tops(names)]
    return Package("python", name, fields.get("Version", "").strip(), manifest, folders, files, live, not origin)


def _is_content(name: str) -> bool:
    return not name.startswith(("..", "/")) and not re.search(r"\.dist-info/|\.pyc$", name)


def _tops(names: list[str]) -> list[str]:
    """Its outermost packages and lone files. A folder with no __init__, such as google/, is shared with others."""
    packages = {os.path.dirname(name) for name in names if name.endswith(("/__init__.py", "/__init__.pyi"))}
    tops = (next((top for top in reversed(list(upwards(name))) if top in packages), name) for name in names)
    return list(dict.fromkeys(tops))


def _working_folders(site: str, record: list[str], checkout: str) -> list[str]:
    paths = [_optional_text(os.path.join(site, name)) for name in record if name.endswith(".pth")]
    return [*re.findall(r"^/.*", "\n".join(paths), re.MULTILINE), os.path.join(checkout, "src"), checkout]


def _modules_in(folders: list[str], name: str, tops: list[str]) -> list[str]:
    """Where no record lists its files: the modules that it names, or the one with its own name."""
    for folder in folders:
        paths = [os.path.join(folder, top) for top in tops or [canonicalize_name(name).replace("-", "_")]]
        if found := [path for stem in paths for path in (stem, f"{stem}.py") if os.path.exists(path)]:
            return found
    return []
