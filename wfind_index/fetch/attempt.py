"""One try at a request, and what its failure says about trying again."""

from typing import Literal, NamedTuple

from wfind_index.fetch.model import Outcome, Response


class Attempt(NamedTuple):
    response: Response
    transient: bool = False
    retry_after: float | None = None  # seconds for which the whole host wants to be left alone
    silence: Literal["", "unreachable", "stalled"] = ""  # why the host gave no answer at all


class Failure(Exception):
    """Ends a try. It is no OSError, so that it passes through the HTTP and FTP libraries as it is."""

    def __init__(
        self,
        cause: str,
        outcome: Outcome = "failed",
        transient: bool = False,
        silence: Literal["", "unreachable", "stalled"] = "",
    ) -> None:
        super().__init__(cause)
        self.outcome = outcome
        self.transient = transient
        self.silence = silence

    def attempt(self, url: str) -> Attempt:
        response = Response(url, self.outcome, cause=str(self), unreachable=bool(self.silence))
        return Attempt(response, self.transient, silence=self.silence)


def printable(text: str) -> str:
    """A server's words, fit for a one-line message."""
    return "".join(c if c.isprintable() else " " for c in text[:200]).strip()
