"""One try at any network URL, by the client for its scheme. Importing this loads requests."""

import threading

from wfind_index.fetch.addresses import Addresses
from wfind_index.fetch.attempt import Attempt, Failure
from wfind_index.fetch.cookies import Cookies
from wfind_index.fetch.ftp import FtpClient
from wfind_index.fetch.http import HttpClient
from wfind_index.fetch.logins import Logins
from wfind_index.fetch.model import Request
from wfind_index.fetch.policy import Policy
from wfind_index.fetch.progress import Progress
from wfind_index.fetch.tls import Authorities
from wfind_index.urls.normalize import origin


class Network:
    def __init__(self, policy: Policy, logins: Logins) -> None:
        self._closed, self._tokens = threading.Event(), logins.tokens
        self._addresses = Addresses(policy.timeout, policy.private, policy.public_only)
        progress = Progress(policy.timeout, self._closed)
        authorities = Authorities(policy.cacert)
        self._http = HttpClient(policy, logins, Cookies(policy.cookies), self._addresses, progress, authorities)
        self._ftp = FtpClient(policy, logins, self._addresses, progress, authorities)

    def fetch(self, request: Request, maxsize: int | None) -> Attempt:
        attempt = self._fetch(request._replace(url=self._tokens.to_send(request.url)), maxsize)
        return attempt._replace(response=self._tokens.hidden(attempt.response, request.url))

    def _fetch(self, request: Request, maxsize: int | None) -> Attempt:
        try:
            guarded = self._addresses.guarded(request.referrer)
            if request.url.startswith("http") or self._http.proxy(origin(request.url)):
                return self._http.fetch(request, guarded, maxsize)
            return Attempt(self._ftp.fetch(request, guarded, maxsize))
        except Failure as failure:
            return failure.attempt(request.url)

    def close(self) -> None:
        self._closed.set()
        self._http.close()
        self._ftp.close()
