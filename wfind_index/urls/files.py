"""Paths as file: URLs and back. Every query imports this, so it does without urllib."""

import os

_PLAIN = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_.-~/"
_HEX = b"0123456789ABCDEFabcdef"


def file_url(path: str | os.PathLike[str]) -> str:
    """The absolute URL of a path, as pathlib writes it: a folder gets no closing slash."""
    return "file:///" + quote_path(os.fsencode(os.path.abspath(path)).lstrip(b"/"))


def file_path(url: str) -> str:
    """The path that a normalised file: URL names."""
    path = url.removeprefix("file://")
    return os.fsdecode(unquote_bytes(path)) if "%" in path else path


def is_local(url: str) -> bool:
    return url.startswith("file:")


def folders_above(url: str) -> list[str]:
    """Of a URL or a path, the nearest first, each with its closing slash."""
    return [url[: end + 1] for end in range(len(url) - 2, -1, -1) if url[end] == "/"]


def display(url: str) -> str:
    """What a result line shows: the path of a local file, else the URL."""
    return file_path(url) if url.startswith("file:///") else url


def url_name(url: str) -> str:
    """The last path segment, decoded. It may hold any character, even a slash: it is not a safe file name."""
    address = url.partition("#")[0].partition("?")[0]
    _, colon, path = address.partition(":")
    if path.startswith("//"):
        path = path[2:].partition("/")[2]
    return os.fsdecode(unquote_bytes((path if colon else address).rpartition("/")[2]))


def quote_path(path: bytes) -> str:
    if not path.translate(None, _PLAIN):
        return path.decode("ascii")
    return "".join(chr(byte) if byte in _PLAIN else f"%{byte:02X}" for byte in path)


def unquote_bytes(text: str) -> bytes:
    first, *rest = text.encode("utf-8", "surrogateescape").split(b"%")
    parts = [first]
    for part in rest:
        escape = len(part) > 1 and part[0] in _HEX and part[1] in _HEX
        parts.append(bytes([int(part[:2], 16)]) + part[2:] if escape else b"%" + part)
    return b"".join(parts)
