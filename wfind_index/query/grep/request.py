"""What a grep asks for."""

from typing import Literal, NamedTuple

Dialect = Literal["perl", "extended", "basic"]


class Request(NamedTuple):
    patterns: tuple[str, ...]
    fixed: bool = False  # they are plain text
    ignore_case: bool = False
    whole_words: bool = False
    whole_lines: bool = False
    invert: bool = False
    most: int | None = None  # lines of each document
    main: bool = False
    dialect: Dialect = "perl"
    smart_case: bool = False  # ignore case, unless a pattern has a capital
    without_match: bool = False  # the documents with no chosen line are wanted
