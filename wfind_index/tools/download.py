"""Saving results in the current folder, never over a file and never outside it."""

import os
from collections.abc import Callable

from wfind_index.errors import WfindError
from wfind_index.urls.files import url_name

_LONGEST_NAME = 200  # bytes; leaves room for a number
_PACKED_SUFFIXES = {".gz": "", ".bz2": "", ".xz": "", ".zst": "", ".z": "", ".tgz": ".tar", ".svgz": ".svg"}


def download(url: str, data: bytes, decompress: bool, transform: Callable[[str], str] | None) -> tuple[str, str]:
    """The path written, and a warning or "". Raises Unreadable if the data cannot be decompressed."""
    name = safe_name(url_name(url))
    if decompress:
        from wfind_index.extract.document import unpack

        packed, data = data, unpack(data)
        stem, suffix = os.path.splitext(name)
        if data != packed and suffix.lower() in _PACKED_SUFFIXES:
            name = stem + _PACKED_SUFFIXES[suffix.lower()]
    try:
        chosen = transform(url) if transform else ""
        if chosen in ("", url):  # an expression that did not match leaves the URL, which is no file name
            return _write_new(name, data), ""
    except WfindError as error:
        fault = f"failed: {error}"
    else:
        fault = f"gave {chosen}, which is not a file in the current folder"
        if path := _inside_here(chosen):
            try:
                return _write_new(path, data), ""
            except OSError as error:
                fault = f"gave {chosen}: {error.strerror}"
    path = _write_new(name, data)
    return path, f"-downxform {fault}; used {path}"


def safe_name(name: str) -> str:
    """One visible file's name that no shell or program takes for anything else."""
    name = "".join("_" if character in "/\\" or not character.isprintable() else character for character in name)
    name = "_" + name[1:] if name.startswith((".", "-")) else name or "index.html"
    stem, suffix = os.path.splitext(name)
    suffix = suffix[:16]
    return stem.encode()[: _LONGEST_NAME - len(suffix.encode())].decode(errors="ignore") + suffix


def _inside_here(chosen: str) -> str:
    """The user's expression may name subfolders, but what it works on comes from a server."""
    parts = [part for part in chosen.split("/") if part not in ("", ".")]
    if not parts or chosen.startswith("/") or ".." in parts:
        return ""
    path = os.path.join(*map(safe_name, parts))
    here = os.path.realpath(os.curdir)
    return path if os.path.commonpath([here, os.path.realpath(os.path.dirname(path) or ".")]) == here else ""


def _write_new(path: str, data: bytes) -> str:
    os.makedirs(os.path.dirname(path) or os.curdir, exist_ok=True)
    stem, suffix = os.path.splitext(path)
    if stem.endswith(".tar"):
        stem, suffix = stem[:-4], ".tar" + suffix
    number = 0
    while True:
        candidate = f"{stem}-{number}{suffix}" if number else path
        try:
            with open(candidate, "xb") as file:
                try:
                    file.write(data)
                    file.flush()
                except BaseException:
                    os.remove(candidate)  # a part must not pass for the whole
                    raise
            return candidate
        except FileExistsError:
            number += 1
