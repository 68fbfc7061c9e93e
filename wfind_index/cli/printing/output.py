"""Results go to stdout, everything else to stderr; neither ever gets a raw control character."""

import os
import sys
from collections.abc import Mapping

from wfind_index.arguments.option import Settings
from wfind_index.language import options
from wfind_index.text.terminal import printable

MATCH, NAME, NUMBER, FAINT, BOLD = "1;31", "35", "32", "2", "1"


def say(settings: Settings, message: str) -> None:
    """A warning or a total, unless -silent. If it cannot be written, the work goes on without."""
    if not settings[options.SILENT]:
        sys.stdout.flush()
        try:
            print(printable(message), file=sys.stderr)
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def print_json(fields: Mapping[str, object]) -> None:
    import json

    line = json.dumps(fields, ensure_ascii=False)
    encoding = sys.stdout.encoding or ""
    print(line if line.isprintable() and encoding.lower() == "utf-8" else json.dumps(fields).replace("\x7f", "\\u007f"))


def use_color(settings: Settings) -> bool:
    if settings[options.COLOR] != "auto":
        return settings[options.COLOR] == "always"
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str, color: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if color and text else text


def highlight(text: str, marks: list[tuple[int, int]], color: bool) -> str:
    """The text made printable, with the marked spans in colour."""
    pieces, done = [], 0
    for start, end in marks if color else ():
        pieces += [printable(text[done:start]), paint(printable(text[start:end]), MATCH, True)]
        done = end
    return "".join(pieces) + printable(text[done:])


def local_time(iso: str | None) -> str:
    from datetime import datetime

    return "-" if iso is None else f"{datetime.fromisoformat(iso).astimezone():%Y-%m-%d %H:%M}"
