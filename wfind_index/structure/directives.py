"""Text directives, as in #options:~:text=some%20words, by which a link reaches a section that has no id.

A browser that does not know them, or does not find the words, goes to the anchor before the directive.
"""

import re
from urllib.parse import quote, unquote

DIRECTIVE = ":~:text="

_QUOTED_WORDS, _FOLLOWING_WORDS = 6, 3


def directive_for(text: str, start: int) -> str:
    """For the line that begins there. A short one, such as an option, is told from its mentions by what follows it."""
    lines = [line.split() for line in re.split(r"[\n\t]+", text[start : start + 1000].replace("¶", "").strip())]
    parts = [lines[0][:_QUOTED_WORDS]]
    if len(lines) > 1 and len(lines[0]) <= _QUOTED_WORDS:
        parts.append(lines[1][:_FOLLOWING_WORDS])
    return DIRECTIVE + ",-".join(
        quote(" ".join(part), "", errors="replace").replace("-", "%2D") for part in parts if part
    )


def directed_offset(text: str, directive: str, earliest: int) -> int | None:
    """Where the words of a directive, given without its DIRECTIVE, first stand."""
    first, *others = [part for part in directive.partition("&")[0].split(",") if not part.endswith("-")] or [""]
    wanted = unquote(" ".join([first, *(part[1:] for part in others if part.startswith("-"))])).split()
    found = re.compile(r"[\s¶]+".join(map(re.escape, wanted)), re.IGNORECASE).search(text, earliest)
    return found.start() if found and wanted else None
