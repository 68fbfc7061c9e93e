"""Folders of installed packages, and caches."""

import os
import re

from wfind_index.arguments.option import Settings
from wfind_index.language import options
from wfind_index.urls.files import file_path, is_local

_NAMED = re.compile(
    r"""(?<=/) (?: node_modules | bower_components | jspm_packages | (?:site|dist)-packages | __pypackages__ | \.venv
        | \.(?:tox|nox|eggs|npm|nvm|pnpm-store|pyenv|rbenv|rustup|sdkman|gradle|nuget|gem|terraform|stack-work)
        | \.yarn/(?:cache|unplugged|releases) | \.cargo/(?:registry|git) | \.m2/repository | go/pkg/mod | vendor/bundle
        | \.vscode(?:-server)?/extensions | \.local/share/(?:uv|pipx|pnpm|flatpak)
        | __pycache__ | \.ipynb_checkpoints | \.(?:[a-z]+[_-])?cache | Library/Caches ) /""",
    re.VERBOSE,
)
# What tells a folder of any name.
_MARKERS = ("pyvenv.cfg", "conda-meta", "CACHEDIR.TAG")
_MARKERS_BY_NAME = {"vendor": ("modules.txt", "autoload.php"), "Pods": ("Manifest.lock",)}


def are_left_out(settings: Settings) -> bool:
    taken = settings[options.INSTALLED]
    return settings[options.GITIGNORE] if taken is None else not taken


def is_installed(folder: str) -> bool:
    """Whether the folder with this URL is one, or by its names lies in one."""
    if _NAMED.search(folder):
        return True
    path = file_path(folder)
    markers = (*_MARKERS, *_MARKERS_BY_NAME.get(folder.rsplit("/", 2)[1], ()))
    return is_local(folder) and any(os.path.lexists(path + marker) for marker in markers)


def folder_around(member: str, container: str) -> str:
    """The URL of the outermost such folder inside a container; "" if the member lies in none."""
    found = _NAMED.search(member, len(container))
    return member[: found.end()] if found else ""
