"""What a walk over links asks of its source of documents, and what it gets back."""

from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from wfind_index.query.subject import Subject
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import host

_RATION = 2  # open requests to one host, for each section


class Step(NamedTuple):
    """One URL in one section."""

    url: str
    section: int
    depth: int = 0
    gdepth: int = 0
    weight: float = 1
    trace: tuple[str, ...] = ()
    referrer: str = ""
    named: bool = False  # by the user, so robots.txt does not apply
    start: bool = False
    paced: bool = False
    listed: bool = False  # a file found in a folder: its links wait for the next section
    via: tuple[str, ...] = ()  # the URLs that redirected here, beginning with the one that was linked
    nesting: int = 0  # frames and refreshes in a row
    domain: str = ""  # that -samedomain keeps to, even if a redirect has left it


class Arrival(NamedTuple):
    """A library's answer: a subject, a redirect, a folder's entries, or a failure."""

    step: Step
    subject: Subject | None = None
    location: str = ""
    entries: Sequence[tuple[str, bool, bool]] | None = None  # URL, whether a folder, whether a symbolic link
    failure: str = ""  # failed or forbidden
    cause: str = ""


class Library(Protocol):
    """Where documents come from: the store alone, or the network through the store."""

    def ask(self, step: Step, head: bool) -> None: ...

    def arrivals(self) -> list[Arrival]:
        """Answers to earlier questions; waits until there is one."""


class Rationed:
    """Holds back the requests of sections that -max may end, or later ones would wait out a hold-off for each."""

    def __init__(self, library: Library, sections: int) -> None:
        """The first `sections` sections are rationed."""
        self._library, self._sections = library, sections
        self._waiting: dict[tuple[int, str], deque[tuple[Step, bool]]] = {}
        self._open: Counter[tuple[int, str]] = Counter()

    def ask(self, step: Step, head: bool) -> None:
        if key := self._key(step):
            self._waiting.setdefault(key, deque()).append((step, head))
        else:
            self._library.ask(step, head)

    def arrivals(self, first_live: int) -> list[Arrival]:
        for key, waiting in list(self._waiting.items()):
            while waiting and key[0] >= first_live and self._open[key] < _RATION:
                self._open[key] += 1
                self._library.ask(*waiting.popleft())
            if not waiting or key[0] < first_live:
                del self._waiting[key]
        arrived = self._library.arrivals()
        self._open.subtract(filter(None, (self._key(arrival.step) for arrival in arrived)))
        return arrived

    def _key(self, step: Step) -> tuple[int, str] | None:
        rationed = step.section < self._sections and step.paced and not is_local(step.url)
        return (step.section, host(step.url)) if rationed else None
