"""In a traceback, the frames and the code that they quote say less than the message."""

import re

_FRAME = re.compile(r"""\s*(?:File ["']|at \S+.*:\d|at \S+ ?\(|-->|\d*\s*\||#\d+ |from \S+:\d|Traceback |Node\.js v)""")
# Frames as they are known again in the midst of a line, where a search box or a log has joined the lines.
_PYTHON_FRAME = r"""File ["'][^"']{1,300}["'], line \d+"""
_WHOLE_FRAME = "|".join([
    r"Traceback \(most recent call last\):",
    r"at (?:async |new )?(?:\S+ ?(?:\[as \S+\] )?\([^()]{0,300}(?::\d+|Method|Source|anonymous>)\)|\S+:\d+(?::\d+)?)",
    r"""from \S+:\d+:in [`'][^']{1,100}'""",
    r"#\d+ \S+\(\d+\): \S+",
    r"--> \S+:\d+:\d+",
])  # fmt: skip
_JOINED = re.compile(rf"(?<!\S)(?:({_PYTHON_FRAME})|{_WHOLE_FRAME})")
# After the code that a Python frame quotes.
_EXCEPTION = re.compile(r"(?<!\S)(?<!except )(?:\w+\.)*(?:[A-Z]\w*[a-z]\w*|error|timeout|gaierror)(?:: |\s*$)")


def lines_of(text: str) -> list[tuple[str, bool]]:
    """Each with whether it only says where the error happened."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) == 1:
        lines = _taken_apart(lines[0])
    frames = [bool(_FRAME.match(line)) for line in lines]
    if any(frames):
        margin = min(len(line) - len(line.lstrip()) for line in lines)
        frames = [frame or line[margin].isspace() for frame, line in zip(frames, lines, strict=True)]
    return [(line, frame and not all(frames)) for line, frame in zip(lines, frames, strict=True)]


def _taken_apart(line: str) -> list[str]:
    joined = re.sub(r"\\[nrt]", " ", line).replace('\\"', '"')  # as in a JSON log
    frames = list(_JOINED.finditer(joined))
    if not frames:
        return [line]
    lines = [joined[: frames[0].start()]]
    for frame, end in zip(frames, [*(frame.start() for frame in frames[1:]), len(joined)], strict=True):
        rest = frame.end()
        if frame[1]:
            is_last = not joined.startswith("File", end)
            rest = found.start() if is_last and (found := _EXCEPTION.search(joined, rest, end)) else end
        lines += [joined[frame.start() : rest], joined[rest:end]]
    return [line.strip() for line in lines if line.strip()]
