"""What a query yields, and its account of what it could not or did not test."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wfind_index.arguments.option import Settings
from wfind_index.language import options
from wfind_index.query.subject import Subject

if TYPE_CHECKING:
    from wfind_index.query.cutting import Lines
else:
    Lines = object  # NamedTuple would start Python's compiler for a name in quotes


class Result(NamedTuple):
    url: str  # after -transform
    subject: Subject
    undecided: bool = False
    trace: Sequence[str] = ()  # the pages that led here, the latest first
    lines: list[Lines] | None = None  # if a helper has cut them already


class Untested(NamedTuple):
    kind: str  # failed, forbidden or blacklisted
    cause: str
    weight: float  # its share of the documents that the starts lead to


class Account:
    def __init__(self) -> None:
        self.untested: dict[str, Untested] = {}  # by URL
        self.kept_out: dict[str, str] = {}  # URL, and the option that would let it in
        self.undecided = 0  # results, or with -pessimistic documents, that the tests could not decide
        self.truncated = 0  # documents of which only the beginning was there to test
        self.changed: list[str] = []  # the results whose files have changed or gone since they were read


def wants_lines(settings: Settings) -> bool:
    return settings[options.LINES] or settings[options.CONTEXT] > 0
