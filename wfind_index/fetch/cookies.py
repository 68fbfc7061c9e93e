"""Cookies from a Netscape file and from servers. None is ever written to disk."""

import os
from http.cookiejar import Cookie, CookieJar, DefaultCookiePolicy
from typing import Any
from urllib.request import Request

from wfind_index.errors import UsageError
from wfind_index.fetch.logins import on_the_wire, saved_text
from wfind_index.urls.domains import registered_domain
from wfind_index.urls.normalize import host


class _OwnDomain(DefaultCookiePolicy):
    def set_ok(self, cookie: Cookie, request: Request) -> bool:
        """A site cannot set a cookie for a public suffix such as co.uk."""
        owner = registered_domain(host(request.full_url)) if cookie.domain_specified else ""
        return len(cookie.domain.lstrip(".")) >= len(owner) and super().set_ok(cookie, request)


class Cookies:
    def __init__(self, path: str) -> None:
        self._jar = CookieJar(_OwnDomain(strict_ns_domain=DefaultCookiePolicy.DomainStrictNonDomain))
        self._used = bool(path)  # the jar is slow even when empty
        if not path:
            return
        try:
            lines = saved_text(os.path.expanduser(path)).split("\n")
        except OSError as error:
            raise UsageError(f"-cookies: cannot read {path}: {error.strerror}") from error
        for number, line in enumerate(lines, 1):
            line = line.strip(" ").removeprefix("#HttpOnly_")
            if line.strip() and not line.startswith("#"):
                try:
                    self._jar.set_cookie(_cookie(line))
                except (ValueError, OverflowError):
                    raise UsageError(f"-cookies: line {number} of {path} is not in Netscape cookie format") from None

    def header(self, url: str) -> str | None:
        if not self._used:
            return None
        request = Request(url)
        self._jar.add_cookie_header(request)
        return request.get_header("Cookie")

    def keep(self, url: str, response: Any) -> None:
        """Take the cookies of an answer whose `info()` gives its headers."""
        self._used = True
        self._jar.extract_cookies(response, Request(url))


def _cookie(line: str) -> Cookie:
    fields = line.split("\t") if "\t" in line else line.split(None, 6)  # editors turn tabs into spaces
    domain, subdomains, path, secure, expires, name, value = fields if len(fields) != 6 else [*fields, ""]
    if not {subdomains.upper(), secure.upper()} <= {"TRUE", "FALSE"} or not domain.strip("."):
        raise ValueError
    domain = domain.lower().lstrip(".")
    if domain.count(":") == 1:
        domain = domain.partition(":")[0]  # wget writes the port
    wide = subdomains.upper() == "TRUE" and "." in domain
    if "." not in domain:
        domain += ".local"  # the jar's name for a host without dots
    return Cookie(
        version=0,
        name=on_the_wire(name),
        value=on_the_wire(value),
        port=None,
        port_specified=False,
        domain="." * wide + domain,
        domain_specified=wide,
        domain_initial_dot=wide,
        path=path,
        path_specified=True,
        secure=secure.upper() == "TRUE",
        expires=max(int(float(expires or 0)), 0) or None,  # 0 marks a session cookie
        discard=False,
        comment=None,
        comment_url=None,
        rest={},
    )
