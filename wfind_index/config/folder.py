"""The configuration folder, and the reading of its files."""

import os


def home() -> str:
    return os.path.expanduser(os.path.join("~", ".wfind"))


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
