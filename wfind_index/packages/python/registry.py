"""Where a Python package's source distribution and its documentation site are."""

import configparser
import os
import re
import sys
from contextlib import suppress
from urllib.parse import urldefrag, urljoin

from packaging.utils import canonicalize_name, canonicalize_version, parse_sdist_filename
from selectolax.lexbor import LexborHTMLParser

from wfind_index.errors import FetchError
from wfind_index.packages.files import read_text, text_of
from wfind_index.packages.model import Archive, Get, Package, Registry, Survey
from wfind_index.packages.programs import answer
from wfind_index.packages.python.installed import environment, metadata
from wfind_index.urls.files import url_name

_DEFAULT = re.compile(r"--index-url\b.*?\(default\s+(https?://[^\s)]+)", re.DOTALL)
_OF_DOCS = re.compile(r"https?://(?:docs?\.|[^/]*\.(?:readthedocs|rtfd)\.|[^?#]*/docs?(?:/|$))")


def registries(package: Package, survey: Survey) -> list[Registry]:
    settings = _settings(environment(survey))
    first = settings.get("index-url") or os.environ.get("UV_DEFAULT_INDEX") or os.environ.get("UV_INDEX_URL")
    urls = [first or _default(survey), *settings.get("extra-index-url", "").split()]
    return [Registry(url, authorities=settings.get("cert", "")) for url in urls]


def _settings(prefix: str) -> dict[str, str]:
    """pip's files from the weakest to the strongest, and then its variables."""
    variables, home = os.environ, os.path.expanduser("~")
    shared = [f"{folder}/pip/pip.conf" for folder in (variables.get("XDG_CONFIG_DIRS") or "/etc/xdg").split(":")]
    folders = (f"{home}/.pip", f"{variables.get('XDG_CONFIG_HOME') or f'{home}/.config'}/pip")
    own = [f"{folder}/pip.conf" for folder in (*folders, f"{home}/Library/Application Support/pip")]
    named = variables.get("PIP_CONFIG_FILE", "")
    paths = [*shared, "/etc/pip.conf", *([] if os.path.exists(named) else own), f"{prefix}/pip.conf", named]
    parser = configparser.RawConfigParser(strict=False)
    for path in filter(os.path.isfile, [] if named == os.devnull else paths):
        try:
            parser.read_string(read_text(path))
        except (OSError, configparser.Error):  # its message may quote a password
            raise FetchError(f"pip's settings in {path} cannot be read") from None
    written = [item for name in ("global", "install") if parser.has_section(name) for item in parser.items(name)]
    written += [(name[4:], value) for name, value in variables.items() if name.startswith("PIP_") and value]
    return {name.lower().replace("_", "-"): value for name, value in written}


def _default(survey: Survey) -> str:
    commands = [("pip3",), ("pip",), (os.path.join(sys.base_prefix, "bin", "python3"), "-I", "-m", "pip")]
    for command in commands:
        if found := _DEFAULT.search(answer(survey, *command, "--isolated", "download", "--help")):
            return found[1]
    raise FetchError("no package index is set, and no pip outside the project can name one; set PIP_INDEX_URL")


def archive(package: Package, index: str, get: Get) -> Archive | None:
    name = canonicalize_name(package.name)
    if not (listing := get(f"{index.rstrip('/')}/{name}/")):
        return None
    for link in LexborHTMLParser(text_of(listing[1])).css("a[href]"):
        with suppress(ValueError):  # a wheel, mostly
            url, fragment = urldefrag(urljoin(listing[0], link.attributes["href"]))
            its_name, version = parse_sdist_filename(url_name(url))
            if (its_name, canonicalize_version(version)) == (name, canonicalize_version(package.version)):
                return Archive(url, *fragment.partition("=")[::2])
    return None


def site(package: Package) -> str:
    fields = metadata(package.manifest)
    pairs = [str(one).partition(",") for one in fields.get_all("Project-URL", [])]
    urls = {re.sub(r"[\W_]", "", label).lower(): url.strip() for label, _, url in pairs}
    home = urls.get("homepage") or fields.get("Home-page", "")
    return urls.get("documentation") or urls.get("docs") or (home if _OF_DOCS.match(home) else "")
