"""Telling a start from a test, where no `--` does."""

from collections.abc import Callable

from wfind_index.language.patterns import split_flags


def is_start(argument: str, is_first: bool, exists: Callable[[str], bool]) -> bool:
    """For an argument that comes before the first test."""
    if argument == "-" or argument.startswith(("./", "../", "//", "file:/")) or _has_scheme(argument):
        return True
    if exists(argument):
        return True
    if argument.startswith(("=", "~", "$")) or "/" not in argument:
        return is_first and _has_range(argument) and not argument.startswith(("=", "~", "$"))
    if is_first and not is_closed_regex(argument):
        return True  # a path that is missing, and is better reported as that
    # A range or wildcard below a folder that exists, such as docs/[1-3].txt.
    cut = min((argument.index(special) for special in "*?[{" if special in argument), default=0)
    folder = argument[:cut].rpartition("/")[0]
    return bool(folder) and (is_first or not is_closed_regex(argument)) and exists(folder)


def is_closed_regex(argument: str) -> bool:
    return argument.startswith("/") and split_flags(argument)[1] is not None


def _has_scheme(argument: str) -> bool:
    scheme, found, _ = argument.partition("://")
    return (
        bool(found) and scheme.isascii() and scheme[:1].isalpha() and all(c.isalnum() or c in "+.-{,}" for c in scheme)
    )


def _has_range(argument: str) -> bool:
    return any(opening in argument and closing in argument for opening, closing in ("[]", "{}"))
