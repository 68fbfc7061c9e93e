"""How to fetch: the user's choices, and the limits that hold whatever they are."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wfind_index.fetch.room import Room
from wfind_index.version import VERSION

DEFAULT_UAGENT = f"wfind-index/{VERSION}"
SCHEMES = ("http:", "https:", "ftp:", "ftps:")


class Policy(NamedTuple):
    jobs: int = 8  # requests at once; 0 is 1
    timeout: float = 30
    tries: int = 3
    holdoff: float = 0.25
    holdoff_given: bool = False  # loopback hosts have no hold-off unless it was asked for
    holdoff_sign: Literal["+", "-", ""] = "-"  # "+": HTTP and FTP share one clock; "-": Crawl-delay replaces it
    uagent: str = ""
    robots: bool = True
    maxsize: int | None = None
    headers: Sequence[tuple[str, str]] = ()  # for the origins of the starts alone
    cookies: str = ""  # a Netscape cookie file
    cacert: str = ""  # more certificate authorities: a PEM file or a hashed folder
    endvalidate: bool = False  # proxies may not answer from their caches
    private: bool = False  # public pages may lead to private addresses
    public_only: bool = False  # nothing but HTTP to public addresses, even for a start
    netrc: bool = True
    keep_unreadable: bool = False  # read even huge bodies that hold no text
    archives: bool = False  # a huge archive is worth reading
    room: Room = Room()  # for the bodies that arrive from the network
