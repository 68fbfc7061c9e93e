"""One HTTP exchange: no redirect is followed and nothing is tried again here."""

import base64
import http.client
import itertools
import re
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from email.utils import mktime_tz, parsedate_tz
from functools import lru_cache

import requests
import urllib3

from wfind_index.fetch import challenges
from wfind_index.fetch.adapter import Adapter
from wfind_index.fetch.addresses import Addresses
from wfind_index.fetch.attempt import Attempt, Failure, printable
from wfind_index.fetch.body import CHUNK, inflated, with_body
from wfind_index.fetch.cookies import Cookies
from wfind_index.fetch.logins import Logins, on_the_wire
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.policy import SCHEMES, Policy
from wfind_index.fetch.progress import Progress
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.tls import Authorities, tls_failure
from wfind_index.urls.normalize import host, origin, resolve, without_password

_TRANSIENT = frozenset({408, 429, 500, 502, 503, 504})
_REDIRECTS = frozenset({300, 301, 302, 303, 307, 308})
_SECRET_HEADER = re.compile(r"cookie|authorization|authentication-info|token|secret|api-?key|session", re.IGNORECASE)
_DRAINED = 2**16  # an unwanted body up to this size costs less than a new connection
_PACKED_NAMES = (".gz", ".tgz", ".svgz")
_OTHER_CODINGS = frozenset({"br", "zstd", "compress", "x-compress"})


class HttpClient:
    def __init__(
        self,
        policy: Policy,
        logins: Logins,
        cookies: Cookies,
        addresses: Addresses,
        progress: Progress,
        authorities: Authorities,
    ) -> None:
        self._policy = policy
        self._logins = logins
        self._cookies = cookies
        self._addresses = addresses
        self._progress = progress
        self._adapters = [Adapter(addresses, guarded, progress, authorities, policy.jobs) for guarded in (False, True)]
        self._timeout = urllib3.Timeout(connect=policy.timeout, read=policy.timeout)
        # A server may echo an added header. Content-Type in an answer is no echo, and the readers need it.
        self._added = {name.strip().lower() for name, _ in policy.headers} - {"content-type"}
        self.proxy = lru_cache(maxsize=1024)(_proxy)

    def fetch(self, request: Request, guarded: bool, maxsize: int | None) -> Attempt:
        if request.head:
            try:
                attempt = self._exchange("HEAD", request, guarded, maxsize)
                if attempt.response.outcome not in ("failed", "gone") or attempt.retry_after is not None:
                    return attempt
            except Failure as failure:
                if failure.reason.outcome == "refused" or failure.silence == "unreachable":
                    raise
        attempt = self._exchange("GET", request, guarded, maxsize)
        if _is_put_back(request, attempt.response):
            return self._exchange("GET", request._replace(etag="", last_modified=""), guarded, maxsize)
        return attempt

    def close(self) -> None:
        for adapter in self._adapters:
            adapter.close()

    def _exchange(self, method: str, request: Request, guarded: bool, maxsize: int | None) -> Attempt:
        proxy = self.proxy(origin(request.url))
        if proxy and guarded:
            self._addresses.check_proxied(host(request.url))
        prepared = requests.PreparedRequest()
        prepared.method, prepared.url = method, request.url
        prepared.headers = self._headers(request)  # type: ignore[assignment]
        adapter = self._adapters[guarded and not proxy]
        self._progress.start()
        try:
            proxies = {"all": proxy} if proxy else None
            raw = adapter.send(prepared, stream=True, timeout=self._timeout, proxies=proxies).raw  # type: ignore[arg-type]
            try:
                return self._answer(request, raw, maxsize)
            finally:
                if raw.length_remaining == 0 and not raw.isclosed():
                    raw.drain_conn()
                raw.close()
                raw.release_conn()
        except (OSError, urllib3.exceptions.HTTPError, http.client.HTTPException) as error:
            raise self._failure(error) from error
        except Failure as failure:
            if proxy and failure.silence == "unreachable":
                raise Failure(Reason.NO_PROXY, failure, transient=failure.transient, silence="unreachable") from failure
            raise

    def _headers(self, request: Request) -> dict[str, str]:
        # HEAD is asked for a size, which should be the document's and not that of its compressed form.
        coding = "identity" if request.head else "gzip"
        headers = {"User-Agent": self._logins.uagent, "Accept": "*/*", "Accept-Encoding": coding}
        headers.update(request.headers)
        for name, value in (("If-None-Match", request.etag), ("If-Modified-Since", request.last_modified)):
            if value and all(" " <= c <= "\xff" for c in value):
                headers[name] = value
        if self._policy.endvalidate:
            headers.update({"Cache-Control": "no-cache", "Pragma": "no-cache"})
        if login := self._logins.login(request.url):
            pair = on_the_wire(":".join(login)).encode("latin-1")
            headers["Authorization"] = "Basic " + base64.b64encode(pair).decode()
        headers.update(self._logins.headers(request.url))
        if cookies := self._cookies.header(request.url):
            headers["Cookie"] = f"{headers['Cookie']}; {cookies}" if "Cookie" in headers else cookies
        return headers

    def _answer(self, request: Request, raw: urllib3.HTTPResponse, maxsize: int | None) -> Attempt:
        sent = list(raw.headers.iteritems())
        fields = {name.lower(): value.strip() for name, value in sent}
        if "set-cookie" in fields:
            self._cookies.keep(request.url, raw._original_response)
        codings = [c for c in map(str.strip, raw.headers.get("content-encoding", "").lower().split(",")) if _packed(c)]
        length = fields.get("content-length", "")
        sized = length.isdecimal() and len(length) < 19 and not codings and not raw.chunked
        response = Response(
            request.url,
            "ok",
            raw.status,
            headers=[(name, without_password(value)) for name, value in sent if not self._secret(name)],
            size=int(length) if sized else None,
            modified=http_time(fields.get("last-modified", "")),
            etag=fields.get("etag", ""),
            last_modified=fields.get("last-modified", ""),
        )
        if challenges.is_announced(raw.status, fields) and (raw.status != 200 or request.head):
            return _bot_check(response)
        if 200 <= raw.status < 300 and (raw.status != 206 or is_whole(fields.get("content-range", ""))):
            if request.head:
                return Attempt(response)
            with closing(self._policy.room.admit(_chunks(request.url, raw, codings), self._progress.renew)) as chunks:
                response = with_body(response, chunks, maxsize, self._policy)
            if codings and response.body is not None and not response.truncated:
                response = response._replace(size=len(response.body))
            return Attempt(response)
        # A body that breaks off costs nothing here: the status says all that is needed.
        with suppress(Failure, OSError, urllib3.exceptions.HTTPError, http.client.HTTPException):
            if raw.status in challenges.STATUSES and "retry-after" not in fields:
                beginning = with_body(response, _chunks("", raw, codings), _DRAINED, self._policy).body
                if challenges.is_challenge_page(beginning or b""):
                    return _bot_check(response)
            elif raw.length_remaining and raw.length_remaining <= _DRAINED:
                raw.drain_conn()
        return self._without_document(request, response._replace(size=None), fields, raw.reason or "")

    def _without_document(self, request: Request, response: Response, fields: dict[str, str], phrase: str) -> Attempt:
        status = response.status
        if status == 304 and (request.etag or request.last_modified):
            etag, last_modified = response.etag or request.etag, response.last_modified or request.last_modified
            return Attempt(response._replace(outcome="unchanged", etag=etag, last_modified=last_modified))
        response = by_status(response, printable(phrase))
        if status in _REDIRECTS:
            return Attempt(_redirect(response, fields.get("location", "")))
        if status == 401:
            return Attempt(response.because(Reason.LOGIN_NEEDED, self._logins.netrc_fault))
        if status == 429:
            response = response.because(Reason.RATE_LIMITED)
        return Attempt(response, status in _TRANSIENT, _retry_after(fields) if status in (429, 503) else None)

    def _secret(self, name: str) -> bool:
        return has_secret_name(name) or name.lower() in self._added

    def _failure(self, error: BaseException) -> Failure:
        """Words of our own: the libraries' messages hold URLs, and so may hold a proxy's password."""
        while not isinstance(error, ssl.SSLError | http.client.HTTPException) and (inner := _wrapped(error)):
            error = inner
        if isinstance(error, ssl.SSLError):
            return tls_failure(error)
        if isinstance(error, TimeoutError):
            return self._progress.timed_out()
        if isinstance(error, http.client.IncompleteRead | ValueError | urllib3.exceptions.ProtocolError):
            return Failure(Reason.BODY_CUT, transient=True)
        if isinstance(error, ConnectionError):
            return Failure(Reason.BROKEN_OFF, transient=True)
        if isinstance(error, OSError):
            return Failure(
                Reason.SYSTEM_ERROR, printable(without_password(error.strerror or str(error))), transient=True
            )
        return Failure(Reason.NOT_HTTP, type(error).__name__, transient=True)


def by_status(response: Response, phrase: str = "") -> Response:
    """The failure that an HTTP status stands for. The server's own `phrase` serves where the standard has none."""
    reason = Reason.NOT_FOUND if response.status in (404, 410) else Reason.HTTP_STATUS
    return response.because(reason, f"{response.status} {http.client.responses.get(response.status, phrase)}".strip())


@lru_cache(maxsize=256)
def http_time(text: str) -> float | None:
    try:
        parts = parsedate_tz(text)
        return float(mktime_tz((*parts[:9], parts[9] or 0))) if parts else None
    except (ValueError, OverflowError):
        return None


@lru_cache(maxsize=256)
def has_secret_name(name: str) -> bool:
    return bool(_SECRET_HEADER.search(name))


def _wrapped(error: BaseException) -> BaseException | None:
    """requests and urllib3 pass the error underneath as an argument, or as the cause."""
    return next((argument for argument in error.args if isinstance(argument, BaseException)), error.__cause__)


def _proxy(site: str) -> str:
    """The environment's proxy for an origin, or ""."""
    if site.startswith("ftps:"):
        return ""  # an HTTP proxy would see the login and the documents
    proxy = requests.utils.select_proxy(site, requests.utils.get_environ_proxies(site)) or ""
    if proxy and "://" not in proxy:
        proxy = "http://" + proxy
    if proxy and not (proxy.startswith(("http:", "https:")) and resolve(proxy, "/")):
        raise Failure(Reason.BAD_PROXY)
    return proxy


def _packed(coding: str) -> bool:
    """Servers also put charsets and "none" in Content-Encoding. Browsers ignore those."""
    return coding in ("gzip", "x-gzip", "deflate") or coding in _OTHER_CODINGS


def _chunks(url: str, raw: urllib3.HTTPResponse, codings: list[str]) -> Iterator[bytes]:
    chunks = iter(lambda: b"" if raw.length_remaining == 0 else raw.read1(CHUNK, decode_content=False), b"")
    if len(codings) > 4 or _OTHER_CODINGS.intersection(codings):
        raise Failure(Reason.UNASKED_CODING, printable(", ".join(codings)))
    for number, coding in reversed(list(enumerate(codings))):
        is_the_file = number == 0 and coding != "deflate" and url.partition("?")[0].lower().endswith(_PACKED_NAMES)
        chunks = _packed_once(chunks) if is_the_file else inflated(chunks, coding)
    return chunks


def _packed_once(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """A .gz file. Some servers call its own packing a Content-Encoding, and others pack it a second time."""
    looked_at, again = itertools.tee(chunks)
    pieces, beginning = inflated(looked_at, "gzip"), b""
    while len(beginning) < 2 and (piece := next(pieces, None)) is not None:
        beginning += piece
    del pieces, looked_at  # or `tee` would keep every chunk for them
    yield from inflated(again, "gzip") if beginning.startswith(b"\x1f\x8b") else again


def _bot_check(response: Response) -> Attempt:
    return Attempt(response._replace(size=None).because(Reason.BOT_CHECK, by_status(response).cause))


def _is_put_back(request: Request, response: Response) -> bool:
    """Most servers call any page unchanged that is no newer than our copy, even one that is older."""
    ours, theirs = http_time(request.last_modified), response.modified
    vouched = request.etag and ("etag", request.etag) in ((name.lower(), value) for name, value in response.headers)
    return response.outcome == "unchanged" and not vouched and ours is not None and theirs is not None and theirs < ours


def is_whole(content_range: str) -> bool:
    found = re.fullmatch(r"bytes 0-([0-9]{1,18})/([0-9]{1,18})", content_range)
    return bool(found and int(found[1]) + 1 == int(found[2]))


def _redirect(failed: Response, location: str) -> Response:
    target = resolve(failed.url, location.encode("latin-1").decode("utf-8", "surrogateescape")) if location else None
    if target is None:
        return failed.because(Reason.NO_LOCATION, failed.cause)
    if not target.startswith(SCHEMES):
        return failed.because(Reason.REDIRECT_SCHEME, printable(target.partition(":")[0]))
    return failed.because(Reason.NONE)._replace(outcome="redirect", location=target)


def _retry_after(fields: dict[str, str]) -> float | None:
    value = fields.get("retry-after", "")
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value):
        return min(float(value), 1e9)
    until = http_time(value)
    now = http_time(fields.get("date", ""))  # the server's clock may differ from ours
    return None if until is None else max(until - (time.time() if now is None else now), 0)
