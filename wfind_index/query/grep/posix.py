"""GNU grep's basic (-G) and extended (-E) regular expressions, rewritten as Perl's."""

import re
import warnings

from wfind_index.errors import UsageError, WfindWarning

MOST_REPEATS = 32767

_MEMBER = r"\[:.*?:\]|\[\..*?\.\]|\[=.*?=\]"
_BRACKETS = rf"\[\^?+\]?+(?:{_MEMBER}|[^\]])*+\]"
_EXTENDED_TOKEN = rf"(?s){_BRACKETS}|\{{\d*(?:,\d*)?\}}|\\?."
_BASIC_TOKEN = rf"(?s){_BRACKETS}|\\\{{\d*(?:,\d*)?\\\}}|\\?."
_ANCHORS = {
    "^": "^",
    "$": "$",
    "\\`": "^",
    "\\'": "$",
    r"\<": r"\b(?=\w)",
    r"\>": r"\b(?<=\w)",
    r"\b": r"\b",
    r"\B": r"\B",
}
_CLASSES = ("alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit")


def as_perl(pattern: str, basic: bool) -> str:
    """It matches the same lines. Raises UsageError for a pattern that GNU grep refuses."""
    try:
        return _translated(_as_extended(pattern) if basic else re.findall(_EXTENDED_TOKEN, pattern))
    except ValueError as error:
        raise UsageError(f"bad regular expression /{pattern}/: {error}") from error


def _as_extended(pattern: str) -> list[str]:
    """In a basic expression most operators have a backslash, and the others are plain where they make no sense."""
    typed = re.findall(_BASIC_TOKEN, pattern)
    tokens: list[str] = []
    depth, at_start = 0, True  # of the pattern, a group or an alternative; anchors aside
    for at, token in enumerate(typed):
        if token == r"\{" and not at_start:
            raise ValueError(r"\{ needs a count, as in \{2,3\}")
        if token.lstrip("\\")[:1] in tuple("(){|+?"):
            token = token.replace("\\", "") if token[0] == "\\" else f"\\{token}"
        if (depth := depth + (token == "(") - (token == ")")) < 0:
            raise ValueError(r"unmatched \)")
        if at_start and token[0] in "*+?{":
            token = re.escape(token)
        elif token == "^" and tokens and tokens[-1] not in ("(", "|"):
            token = r"\^"
        elif token == "$" and typed[at + 1 : at + 2] not in ([], [r"\)"], [r"\|"]):
            token = r"\$"
        at_start = token in ("(", "|") or (at_start and token in _ANCHORS)
        tokens += re.findall(r"(?s)\\?.", token) if token[0] == "\\" else [token]
    return tokens


def _translated(tokens: list[str]) -> str:
    groups: list[list[str]] = [[]]  # the pieces of each that is open
    for token in tokens:
        pieces = groups[-1]
        if token == "(":
            groups.append([])
        elif token == ")" and len(groups) > 1:
            groups[-2].append(f"({''.join(groups.pop())})")
        elif token in ("*", "+", "?") or (token[0] == "{" and len(token) > 1):
            if pieces and pieces[-1] != "|":
                pieces[-1] = f"(?:{pieces[-1]}){_repeat(token)}"  # Perl would take a+? for a lazy repeat
            elif token[0] == "{":  # GNU grep passes over a sign that repeats nothing, but is of two minds here
                raise ValueError(f"{token} repeats nothing")
        else:
            pieces.append(_atom(token))
    if len(groups) > 1:
        raise ValueError("unmatched (")
    return "".join(groups[0])


def _repeat(token: str) -> str:
    if token[0] != "{":
        return token
    least, comma, most = token[1:-1].partition(",")
    if not (least or comma) or max(int(least or 0), int(most or 0)) > MOST_REPEATS:
        raise ValueError(f"a count in braces is a number up to {MOST_REPEATS:,}")
    return f"{{{int(least or 0)}{comma}{most}}}"


def _atom(token: str) -> str:
    if token in _ANCHORS:
        return _ANCHORS[token]
    if token in (".", "|", r"\w", r"\W", r"\s", r"\S"):
        return token
    if token in ("\\", "["):
        raise ValueError("unmatched [" if token == "[" else "it ends in a backslash")
    if token[0] == "[":
        return _brackets(token[1:-1])
    if token[0] == "\\" and token[1] in "123456789":
        return f"(?:{token})"
    if token[0] == "\\" and token[1].isalnum():
        warnings.warn(f"with -E or -G, {token} is a plain {token[1]}; -P is for Perl's", WfindWarning, stacklevel=1)
    return re.escape(token[-1])


def _brackets(inside: str) -> str:
    """A backslash is plain here."""
    if re.fullmatch(r":[^:]+:", inside):
        raise ValueError(f"a class is written [[{inside}]], not [{inside}]")
    members = re.findall(rf"(?s)({_MEMBER}|.)(?:-({_MEMBER}|.))?", inside.removeprefix("^"))
    ranges = (f"{_member(first)}-{_member(last)}" if last else _member(first) for first, last in members)
    if any(last and "[:" in (first[:2], last[:2]) for first, last in members):
        raise ValueError("a class cannot end a range")
    return f"[{'^' * inside.startswith('^')}{''.join(ranges)}]"


def _member(member: str) -> str:
    name = member[2:-2] if len(member) > 1 else member
    if member.startswith("[:") and name in _CLASSES:
        return r"\p{P}\p{S}" if name == "punct" else member
    if member.startswith("[:") or len(name) != 1:
        raise ValueError(f"{member} is no known class or character")
    return re.escape(name)
