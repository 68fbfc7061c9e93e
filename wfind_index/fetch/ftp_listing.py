"""The lines of an FTP directory listing."""

import re
from typing import NamedTuple

# Owner and group may be numbers, so a size is known by the name of a month after it, in any language.
_UNIX = re.compile(
    r"""([-dlbcps])[-rwxsStTlL]{9}\S* \s+ \d+ \s+ \S.*? \s \d+ \s+
        (?: \d*[^\s\d]+ \s+ \d{1,2} \s+ (?:\d{4}|\d{1,2}:\d\d) | [\d-]{10} [ ] \d\d:\d\d ) [ ] (.+)""",
    re.VERBOSE,
)
_DOS = re.compile(r"[\d-]{8,10}\s+\d\d:\d\d(?:[AP]M)?\s+(<DIR>|\d+)\s+(.+)")
_MAX_LINE = 2048


class Listed(NamedTuple):
    name: str
    folder: bool = False
    symlink: bool = False


def parse_mlsd(lines: list[str]) -> list[Listed]:
    entries = []
    for line in lines:
        facts, _, name = line.partition(" ")
        kind = f";{facts.lower()}".partition(";type=")[2].partition(";")[0]
        if kind not in ("cdir", "pdir"):
            entries.append(Listed(name, kind == "dir", kind.startswith(("os.unix=slink", "os.unix=symlink"))))
    return entries


def parse_list(lines: list[str]) -> list[Listed] | None:
    """None if any line is in a format other than that of ls or DOS."""
    entries = []
    for line in lines:
        if len(line) > _MAX_LINE:
            return None
        if found := _UNIX.fullmatch(line):
            symlink = found[1] == "l"
            entries.append(Listed(found[2].partition(" -> ")[0] if symlink else found[2], found[1] == "d", symlink))
        elif found := _DOS.fullmatch(line):
            entries.append(Listed(found[2], found[1] == "<DIR>"))
        elif not line.startswith("total "):
            return None
    return entries


def parse_nlst(lines: list[str]) -> list[Listed]:
    """Names alone. A folder among them shows itself when it is fetched."""
    return [Listed(line.rstrip("/").rpartition("/")[2], line.endswith("/")) for line in lines]
