"""One try at a request, and what its failure says about trying again."""

from typing import Literal, NamedTuple

from wfind_index.fetch.model import Response, failure
from wfind_index.fetch.reasons import Reason

Silence = Literal["", "unreachable", "stalled"]  # why a host gave no answer at all


class Attempt(NamedTuple):
    response: Response
    transient: bool = False
    retry_after: float | None = None  # seconds for which the whole host wants to be left alone
    silence: Silence = ""


class Failure(Exception):
    """Ends a try. It is no OSError, so that it passes through the HTTP and FTP libraries as it is."""

    def __init__(self, reason: Reason, *details: object, transient: bool = False, silence: Silence = "") -> None:
        super().__init__(reason.message(*details))
        self.reason, self.details = reason, details
        self.transient = transient
        self.silence = silence

    def attempt(self, url: str) -> Attempt:
        response = failure(url, self.reason, *self.details)._replace(unreachable=bool(self.silence))
        return Attempt(response, self.transient, silence=self.silence)


def printable(text: str) -> str:
    """A server's words, fit for a one-line message."""
    return "".join(c if c.isprintable() else " " for c in text[:200]).strip()
