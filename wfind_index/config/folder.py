"""The configuration folder, and the reading of its files."""

import os
from contextlib import suppress

MIGRATED = "migrated"


def home() -> str:
    return os.path.expanduser(os.path.join("~", ".wfind"))


def copies_folder(kind: str, index_folder: str) -> str:
    """For what is made from an index that cannot be written."""
    from hashlib import sha256

    path = os.path.abspath(index_folder)
    named = ascii(os.path.join(path, "wfind-index.db")) if kind == MIGRATED else path
    return os.path.join(os.path.abspath(home()), kind, sha256(os.fsencode(named)).hexdigest()[:16])


def make_private(folder: str) -> None:
    """Makes a folder for its owner alone, unless it is there already."""
    if is_in_home(folder):
        os.makedirs(home(), 0o700, exist_ok=True)
    os.makedirs(folder, 0o700, exist_ok=True)


def is_in_home(path: str) -> bool:
    return os.path.abspath(path).startswith(os.path.join(os.path.abspath(home()), ""))


def close_home() -> None:
    """It may have been made by hand, for a wfindrc, or by an older release."""
    with suppress(OSError):  # it is someone else's, or its disk has no modes
        os.chmod(home(), os.stat(home()).st_mode & 0o7700)


def read_lines(path: str) -> list[tuple[int, str]] | None:
    """The number and text of each line that is not blank or a comment; None if there is no such file."""
    try:
        with open(path, "rb") as file:
            data = file.read()
    except (FileNotFoundError, NotADirectoryError):
        return None
    lines = ((number, line.strip()) for number, line in enumerate(_decode(data).splitlines(), 1))
    return [(number, line) for number, line in lines if line and not line.startswith("#")]


def _decode(data: bytes) -> str:
    if data.isascii():  # spares every query the import below
        return data.decode()
    from w3lib.encoding import html_to_unicode

    return html_to_unicode(None, data)[1]
