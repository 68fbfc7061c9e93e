"""Secrets, and the origins that may see them. They live in memory alone."""

import io
import os
import re
from functools import cached_property
from typing import Any

from wfind_index.errors import UsageError
from wfind_index.fetch.policy import DEFAULT_UAGENT, Policy
from wfind_index.fetch.tokens import Tokens
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import host, normalize, origin, split_login

_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")
_FRAMING = frozenset({"content-length", "transfer-encoding"})


class Logins:
    def __init__(self, policy: Policy) -> None:
        self.uagent = _header_value("-uagent", policy.uagent) or DEFAULT_UAGENT
        self.netrc_fault = ""  # told when a login is refused, since only then does it matter
        self.tokens = Tokens()
        self._uses_netrc = policy.netrc
        self._headers: dict[str, str] = {}
        self._trusted: set[str] = set()
        self._secure: set[str] = set()  # the hosts of https starts
        self._typed: dict[tuple[str, str], tuple[str, str]] = {}  # by origin and FTP user
        for name, value in policy.headers:
            name = name.strip().title()
            # A malformed name may be the secret itself, so it is not repeated.
            if not _HEADER_NAME.fullmatch(name):
                raise UsageError("-addheader takes 'Name: value', and a name has no spaces or other separators")
            if name.lower() in _FRAMING:
                raise UsageError(f"-addheader cannot set {name}: requests have no body")
            value = _header_value(f"-addheader {name}", value)
            if name in self._headers:
                value = self._headers[name] + ("; " if name == "Cookie" else ", ") + value
            self._headers[name] = value

    def trust(self, url_as_typed: str) -> None:
        url = normalize(url_as_typed)
        if url is None or is_local(url):
            return
        sites = [origin(url)]
        if url.startswith("http:"):
            sites.append("https" + sites[0][4:])
        self._trusted.update(sites)
        if url.startswith("https:"):
            self._secure.add(host(url))
        self.tokens.trust(url, sites)
        login = split_login(url_as_typed)[1]
        if login and (login[1] or url.startswith("http")):
            self._typed.update({(site, _user(url)): login for site in sites})

    def headers(self, url: str) -> dict[str, str]:
        return self._headers if origin(url) in self._trusted else {}

    def login(self, url: str) -> tuple[str, str] | None:
        """The user name and password for a URL: as typed in a start, else from ~/.netrc."""
        site, user = origin(url), _user(url)
        if typed := self._typed.get((site, user)):
            return typed
        if url.startswith("http:") and site not in self._trusted and host(url) in self._secure:
            return None  # a link must not make it travel in the clear
        for machine, saved in self._netrc:
            if machine == host(url) and user in ("", saved[0]):
                return saved
        return (user, "") if user else None

    @cached_property
    def _netrc(self) -> list[tuple[str, tuple[str, str]]]:
        """The entries in order, by machine. Not `default`, which any site could have for the asking."""
        import netrc

        if not self._uses_netrc:
            return []
        path = os.environ.get("NETRC") or os.path.expanduser("~/.netrc")
        try:
            parsed = netrc.netrc(os.devnull)
            parsed.hosts = entries = _EveryEntry()
            parsed._parse(path, io.StringIO(saved_text(path)), False)  # type: ignore[attr-defined]  # it takes no text
        except FileNotFoundError:
            return []
        except OSError as error:
            self.netrc_fault = f"; cannot read {path}: {error.strerror}"
            return []
        except netrc.NetrcParseError as error:  # its message may quote a password
            self.netrc_fault = f"; {path} is malformed near line {error.lineno}"
            return []
        return entries.in_order


class _EveryEntry(dict[str, Any]):
    """The netrc module keeps the last entry of a machine, where ftp and curl take the first that fits."""

    def __init__(self) -> None:
        self.in_order: list[tuple[str, tuple[str, str]]] = []

    def __setitem__(self, machine: str, entry: Any) -> None:
        super().__setitem__(machine, entry)
        if entry and machine != "default":  # it is set once before it has been read
            self.in_order.append((machine.lower(), (entry[0], entry[2] or "")))


def saved_text(path: str) -> str:
    """A text file, with or without a byte order mark and with any line ends."""
    from w3lib.encoding import read_bom

    with open(path, "rb") as file:
        data = file.read()
    encoding, mark = read_bom(data)
    text = data[len(mark or b"") :].decode(encoding or "utf-8", "replace" if encoding else "surrogateescape")
    return text.replace("\r\n" if "\n" in text else "\r", "\n")  # macOS has files named Icon\r, for .gitignore


def on_the_wire(text: str) -> str:
    """Text as UTF-8 bytes, in the Latin-1 string that http.client and ftplib send unchanged."""
    return text.encode("utf-8", "surrogateescape").decode("latin-1")


def _header_value(option: str, value: str) -> str:
    value = value.strip()
    if _CONTROL.search(value):
        raise UsageError(f"{option}: the value holds a line break or another control character")
    return on_the_wire(value)


def _user(url: str) -> str:
    login = split_login(url)[1] if url.startswith("ftp") else None
    return login[0] if login else ""
