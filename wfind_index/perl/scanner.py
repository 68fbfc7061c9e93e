"""A cursor over Perl source, which knows Perl's ways of quoting."""

import re

from wfind_index.errors import UsageError
from wfind_index.perl.strings import unsupported

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_SPACE = re.compile(r"(?:\s|#[^\n]*)*")
_CONSTRUCTS = (
    (r"`", "a command in backticks"),
    (r"[$@%]\{?\w+", "the variable {}"),
    (r"&?[A-Za-z_][\w:]*", "'{}'"),
    (r"[^\w\s]{1,2}|\S+", "'{}'"),
)


class Scanner:
    def __init__(self, source: str) -> None:
        self.source = source
        self.at = 0

    def take(self, pattern: str, after_space: bool = True) -> str:
        """Consume and return what matches at the cursor, or return ""."""
        if after_space and (space := _SPACE.match(self.source, self.at)):
            self.at = space.end()
        found = re.compile(pattern).match(self.source, self.at)
        self.at = found.end() if found else self.at
        return found[0] if found else ""

    def sees(self, pattern: str) -> bool:
        start = self.at
        found = self.take(pattern)
        self.at = start
        return bool(found)

    def expect(self, pattern: str) -> str:
        if found := self.take(pattern):
            return found
        raise self.surprise()

    def at_end(self) -> bool:
        return not self.sees(r"(?s).")

    def surprise(self) -> UsageError:
        """The error for what stands at the cursor."""
        for pattern, description in _CONSTRUCTS:
            if found := self.take(pattern):
                return unsupported(description.format(found))
        return UsageError("the Perl expression ends too early")

    def delimited(self) -> tuple[str, str]:
        """The opening delimiter and what it encloses. Backslashes stay."""
        opener = self.take("#", after_space=False) or self.expect(r"[^\w\s]")
        return opener, self.until_closed(opener)

    def two_parts(self) -> tuple[str, str, str]:
        """Both parts of s/// or tr///, and the delimiter of the second."""
        opener, first = self.delimited()
        opener, second = self.delimited() if opener in _CLOSERS else (opener, self.until_closed(opener))
        return first, second, opener

    def until_closed(self, opener: str) -> str:
        closer, start, depth = _CLOSERS.get(opener, opener), self.at, 1
        while self.at < len(self.source):
            character = self.source[self.at]
            self.at += 2 if character == "\\" else 1
            depth += -1 if character == closer else character == opener
            if depth == 0:
                return self.source[start : self.at - 1]
        raise UsageError(f"a closing {closer} is missing in the Perl expression")
