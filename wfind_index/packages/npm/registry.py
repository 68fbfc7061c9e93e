"""Where an npm package's tarball and its documentation site are."""

import base64
import json
import os
import re
from urllib.parse import quote, urljoin

from wfind_index.config.projects import upwards
from wfind_index.errors import FetchError
from wfind_index.packages.files import read_text
from wfind_index.packages.model import Archive, Get, Package, Registry, Survey
from wfind_index.packages.npm.installed import MANIFEST, manifest_of
from wfind_index.packages.programs import answer

_SETTING = re.compile(r"^[ \t]*([^\s;#=]+)[ \t]*=[ \t]*[\"']?(.*?)[\"']?[ \t]*(?:\s[;#].*)?$", re.MULTILINE)
_PREFIX = "npm_config_"


def registries(package: Package, survey: Survey) -> list[Registry]:
    settings = _settings(survey.folder)
    scope = _published_name(package).partition("/")[0]
    url = settings.get(f"{scope}:registry") or settings.get("registry")
    if not (url := url or answer(survey, "npm", "config", "get", "registry").strip()):
        raise FetchError("no registry is set, and no npm outside the project can name one; set npm_config_registry")
    return [Registry(url, _authorization(settings, url), settings.get("cafile", ""))]


def _settings(project: str) -> dict[str, str]:
    """The user's file, that of the workspace or the project, and then the variables."""
    given = {
        name.lower().removeprefix(_PREFIX): value
        for name, value in os.environ.items()
        if name.lower().startswith(_PREFIX)
    }
    projects = [folder for folder in upwards(project) if os.path.isfile(os.path.join(folder, MANIFEST))]
    paths = [given.get("userconfig") or os.path.expanduser("~/.npmrc"), *(f"{one}/.npmrc" for one in projects[::-1])]
    text = "\n".join(map(read_text, filter(os.path.isfile, paths)))
    text = re.sub(r"\$\{(\w+)\??\}", lambda variable: os.environ.get(variable[1], ""), text)
    return dict(_SETTING.findall(text)) | given


def _authorization(settings: dict[str, str], url: str) -> str:
    """npm keeps a login under the address of its registry, or of a folder above that."""
    address = "//" + url.partition("://")[2].rstrip("/")
    for folder in upwards(address):
        if token := settings.get(f"{folder}/:_authToken") or settings.get(f"{folder}:_authToken"):
            return f"Bearer {token}"
        if login := settings.get(f"{folder}/:_auth"):
            return f"Basic {login}"
    return ""


def _published_name(package: Package) -> str:
    return str(manifest_of(package.folders[0]).get("name") or package.name)


def archive(package: Package, registry: str, get: Get) -> Archive | None:
    address = f"{registry.rstrip('/')}/{quote(_published_name(package), '@')}"
    # The record of all versions can be tens of megabytes, but not every registry gives that of one.
    if not (found := get(f"{address}/{quote(package.version)}") or get(address)):
        return None
    try:
        record = json.loads(found[1])
        if not (record := record["versions"].get(package.version) if "versions" in record else record):
            return None
        algorithm, _, digest = record["dist"].get("integrity", "").partition(" ")[0].partition("-")
        return Archive(urljoin(found[0], record["dist"]["tarball"]), algorithm, base64.b64decode(digest).hex())
    except (ValueError, LookupError, TypeError, AttributeError):
        raise FetchError(f"{found[0]}: this is no record of a package") from None


def site(package: Package) -> str:
    """Its home page, unless that is only its repository."""
    manifest = manifest_of(package.folders[0])
    home, repository = str(manifest.get("homepage", "")), manifest.get("repository", "")
    address = str(repository.get("url", "") if isinstance(repository, dict) else repository)
    owner_and_name = "/".join(re.split(r"[/:]", address.removesuffix(".git").rstrip("/"))[-2:]).lower()
    is_repository = "/" in owner_and_name and f"/{owner_and_name}" in home.lower()
    return "" if is_repository or home.endswith("#readme") else home
