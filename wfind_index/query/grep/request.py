"""What a grep asks for."""

from typing import NamedTuple


class Request(NamedTuple):
    patterns: tuple[str, ...]
    fixed: bool = False  # they are plain text
    ignore_case: bool = False
    whole_words: bool = False
    whole_lines: bool = False
    invert: bool = False
    most: int | None = None  # lines of each document
    main: bool = False
