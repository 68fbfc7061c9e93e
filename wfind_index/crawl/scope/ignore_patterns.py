"""The patterns of one .gitignore file. As in git, they match bytes."""

import re

_SET = rb"\[ [!^]?+ (?: \[:[^\]]*:\] | \\. | . ) (?: \[:[^\]]*:\] | \\. | [^\]\\] )*+ \]"
_TOKEN = re.compile(rb"\*+ | " + _SET + rb" | \\. | .", re.VERBOSE | re.DOTALL)
_MEMBER = re.compile(rb"\[:([^\]]*):\] | (\\.|.) (?: - (\\.|.) )?", re.VERBOSE | re.DOTALL)
_UNPADDED = re.compile(rb"(?: \ *+ (?: \\.? | [^ ] ) )*+", re.VERBOSE | re.DOTALL)
_CLASSES = {
    b"alnum": rb"a-zA-Z0-9",
    b"alpha": rb"a-zA-Z",
    b"blank": rb" \t",
    b"cntrl": rb"\x00-\x1f\x7f",
    b"digit": rb"0-9",
    b"graph": rb"!-~",
    b"lower": rb"a-z",
    b"print": rb" -~",
    b"punct": rb"!-/:-@\[-`{-~",
    b"space": rb" \t\n\r",
    b"upper": rb"A-Z",
    b"xdigit": rb"0-9a-fA-F",
}
_NOTHING = b"(?!)"  # what git makes of a malformed pattern


class Patterns:
    def __init__(self, lines: list[bytes], ignore_case: bool = False) -> None:
        lines = [found[0] for line in lines if (found := _UNPADDED.match(line))]
        # The last pattern that matches decides, so it is the first alternative.
        lines = [line for line in reversed(lines) if line and not line.startswith(b"#")]
        self._ignores = [not line.startswith(b"!") for line in lines]
        alternatives = b"|".join(b"(" + _regex(line.removeprefix(b"!")) + b")" for line in lines)
        self._regex = re.compile(alternatives or _NOTHING, re.DOTALL | (re.IGNORECASE if ignore_case else 0))

    def ignore(self, path: bytes) -> bool | None:
        """`path` starts at the file's folder, and a folder's ends in a slash. None if no pattern speaks of it."""
        found = self._regex.fullmatch(path)
        return self._ignores[found.lastindex - 1] if found and found.lastindex else None


def _regex(pattern: bytes) -> bytes:
    ending = b"/" if pattern.endswith(b"/") else b"(?<!/)/?"
    pattern = pattern.removesuffix(b"/")
    names: list[list[bytes]] = [[]] if b"/" in pattern else [[b"**"], []]
    for token in _TOKEN.findall(pattern.removeprefix(b"/")):
        if token in (b"/", b"\\/"):
            names.append([])
        else:
            names[-1].append(token)
    *folders, last = names
    pieces = [b""]
    for name in folders:
        if _is_any_depth(name):
            pieces.append(b"")
        else:
            pieces[-1] += _name(name) + b"/"
    regex = _joined(pieces, b"(?:[^/]++/)*")
    return regex + (b".*[^/]" if _is_any_depth(last) else b"(?=[^/])" + _name(last)) + ending


def _is_any_depth(tokens: list[bytes]) -> bool:
    return len(tokens) == 1 and tokens[0].startswith(b"**")


def _name(tokens: list[bytes]) -> bytes:
    pieces = [b""]
    for token in tokens:
        if token.startswith(b"*"):
            pieces.append(b"")
        else:
            pieces[-1] += _one_byte(token)
    return _joined(pieces, b"[^/]*")


def _joined(pieces: list[bytes], star: bytes) -> bytes:
    """Between two stars the first match will do, which keeps many stars from taking exponential time."""
    first, *after_stars = pieces
    middle = b"".join(b"(?>" + star + b"?" + piece + b")" for piece in after_stars[:-1])
    return first + middle + (star + after_stars[-1] if after_stars else b"")


def _one_byte(token: bytes) -> bytes:
    if token in (b"[", b"\\"):
        return _NOTHING
    if token == b"?":
        return b"[^/]"
    if not token.startswith(b"["):
        return re.escape(token[-1:])
    negated = token[1:2] in (b"!", b"^")
    members = b""
    for found in _MEMBER.finditer(token[1 + negated : -1]):
        name, low, high = found.groups()
        if name is None:
            members += rb"\x%02x-\x%02x" % (low[-1], max(low[-1], (high or low)[-1]))
        elif name in _CLASSES:
            members += _CLASSES[name]
        else:
            return _NOTHING
    return b"(?!/)[%s%s]" % (b"^" if negated else b"", members)
