"""A fetch and its outcome. Failure is a value, not an exception."""

from collections.abc import Sequence
from typing import NamedTuple

from wfind_index.fetch.reasons import Outcome, Reason


class Request(NamedTuple):
    url: str  # normalised, without a password
    head: bool = False  # the headers are enough
    etag: str = ""  # of the stored copy; for a file, its stamp
    last_modified: str = ""
    referrer: str = ""  # the page or redirect that led here; "" for a URL the user named
    robots: bool = True  # whether robots.txt applies
    paced: bool = True  # whether the hold-off applies
    headers: Sequence[tuple[str, str]] = ()  # besides the usual ones
    for_browser: bool = False  # a page is waiting for it, so it goes before the pages that are queued


class FolderEntry(NamedTuple):
    url: str  # a folder's ends in "/"
    folder: bool
    symlink: bool = False


class Response(NamedTuple):
    url: str
    outcome: Outcome
    status: int = 0  # HTTP only
    headers: Sequence[tuple[str, str]] = ()  # as sent, less cookies and other secrets
    body: bytes | None = None  # with any Content-Encoding undone
    truncated: bool = False  # cut by -maxsize
    sample: bytes = b""  # the first bytes of a body that was left unread
    size: int | None = None  # as the server or the file system gives it
    modified: float | None = None
    etag: str = ""
    last_modified: str = ""
    location: str = ""  # redirect: absolute and normalised
    entries: Sequence[FolderEntry] = ()  # folder
    unreachable: bool = False  # the host gave no answer at all, to this request or to the one for its robots.txt
    reason: Reason = Reason.NONE
    details: Sequence[str] = ()  # what the reason's wording leaves open
    was_denied_data: bool = False  # a rendered page got a 401 or 403, as even public ones do when they ask who we are

    @property
    def cause(self) -> str:
        """For people, unless all went well: "404 Not Found", "timed out after 30 s (-timeout)"."""
        return self.reason.message(*self.details)

    def because(self, reason: Reason, *details: object) -> "Response":
        """This answer as a failure."""
        return self._replace(outcome=reason.outcome, reason=reason, details=tuple(map(str, details)))


def failure(url: str, reason: Reason, *details: object) -> Response:
    return Response(url, reason.outcome).because(reason, *details)
