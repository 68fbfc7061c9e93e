"""What a query yields, and its account of what it could not or did not test."""

from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.query.subject import Subject


class Result(NamedTuple):
    url: str  # after -transform
    subject: Subject
    undecided: bool = False
    trace: Sequence[str] = ()  # the pages that led here, the latest first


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
