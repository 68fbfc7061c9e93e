"""Start arguments, with `-` standing for the lines of standard input."""

import os
import sys
from collections.abc import Sequence

from wfind_index.language.parser import Invocation


def read_starts(operands: Sequence[str]) -> list[str]:
    return [start for operand in operands for start in (_standard_input() if operand == "-" else [operand])]


def with_starts_read(invocation: Invocation) -> Invocation:
    return invocation._replace(operands=read_starts(invocation.operands))


def _standard_input() -> list[str]:
    from wfind_index.extract.source import Source, decode

    data = sys.stdin.buffer.read() if sys.stdin else b""
    # A name as the file system spells it wins; otherwise the list is text, however it was saved.
    names = [os.fsdecode(line) for line in data.split(b"\n") if line]
    if all(map(os.path.lexists, names)):
        return names
    return [line.strip() for line in decode(Source(data))[1].splitlines() if line.strip()]
