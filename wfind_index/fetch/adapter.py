"""A requests adapter whose connections go through the address guard and are read under the time-out."""

import http.client
import io
import socket
from functools import lru_cache
from typing import Any

import requests
import urllib3
from requests.adapters import HTTPAdapter

from wfind_index.fetch.addresses import Addresses
from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.progress import Progress, WatchedReader
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.tls import Authorities
from wfind_index.urls.normalize import origin

KEPT_HOSTS = 32  # whose idle connections stay open
MAX_INTERIM = 100  # 1xx replies before the real one

_parsed = lru_cache(maxsize=256)(urllib3.util.parse_url)


class Adapter(HTTPAdapter):
    """Guarded and unguarded requests need an adapter each, or they would share open connections."""

    def __init__(
        self, addresses: Addresses, guarded: bool, progress: Progress, authorities: Authorities, jobs: int
    ) -> None:
        super().__init__(pool_connections=KEPT_HOSTS, pool_maxsize=jobs)
        self._authorities = authorities
        self._pool_classes = _pool_classes(addresses, guarded, progress)
        self.poolmanager.pool_classes_by_scheme = self._pool_classes

    def proxy_manager_for(self, proxy: str, **options: Any) -> Any:
        if proxy.startswith("https:"):
            options["proxy_ssl_context"] = self._authorities.context
        manager = super().proxy_manager_for(proxy, **options)
        manager.pool_classes_by_scheme = self._pool_classes
        return manager

    def get_connection_with_tls_context(self, request: Any, verify: Any, proxies: Any = None, cert: Any = None) -> Any:
        target = _parsed(origin(request.url))
        proxy = proxies["all"] if proxies else ""
        manager = self.proxy_manager_for(proxy) if proxy else self.poolmanager
        secure = target.scheme == "https" or proxy.startswith("https:")
        options = {"ssl_context": self._authorities.context} if secure else None
        return manager.connection_from_host(target.host, target.port, target.scheme, options)

    def request_url(self, request: Any, proxies: Any) -> str:
        """The URL is normalised already. requests would parse it three times, and drop an empty query."""
        url: str = request.url
        target = url[url.index("/", url.index(":") + 3) :]
        return origin(url) + target if proxies and not url.startswith("https:") else target

    def cert_verify(self, conn: Any, url: Any, verify: Any, cert: Any) -> None:
        """The shared TLS context verifies. requests would load the authorities again for each connection."""

    def build_response(self, req: Any, resp: Any) -> requests.Response:
        """Only `raw` is used, and the rest would add a tenth to the cost of a request."""
        response = requests.Response.__new__(requests.Response)
        response.raw = resp
        return response


def _pool_classes(addresses: Addresses, guarded: bool, progress: Progress) -> dict[str, Any]:
    class Answer(http.client.HTTPResponse):
        def __init__(self, sock: socket.socket, *args: Any, **options: Any) -> None:
            super().__init__(sock, *args, **options)
            self.fp.close()
            self._reader = WatchedReader(sock, progress)
            self.fp = io.BufferedReader(self._reader, 2**16)

        def _read_status(self) -> tuple[str, int, str]:
            """http.client skips only 100. After 103 Early Hints, the real reply would answer the next request."""
            for _ in range(MAX_INTERIM):
                line: tuple[str, int, str] = super()._read_status()  # type: ignore[misc]
                if line[1] >= 200:
                    return line
                if line[1] == http.client.SWITCHING_PROTOCOLS:
                    raise Failure(Reason.NOT_HTTP, "101 Switching Protocols")
                http.client.parse_headers(self.fp)
            raise Failure(Reason.NOT_HTTP, f"over {MAX_INTERIM} interim replies")

        def begin(self) -> None:
            super().begin()
            if self._reader.ended:  # http.client takes this for the end of the headers
                raise Failure(Reason.HEADERS_CUT, transient=True)

    class Plain(urllib3.connection.HTTPConnection):
        response_class = Answer

        def _new_conn(self) -> socket.socket:
            connection = addresses.connect(self._dns_host.strip("[]"), self.port, guarded)
            progress.start()
            return connection

    class Secure(Plain, urllib3.connection.HTTPSConnection):
        pass

    class PlainPool(urllib3.HTTPConnectionPool):
        ConnectionCls = Plain

    class SecurePool(urllib3.HTTPSConnectionPool):
        ConnectionCls = Secure

    return {"http": PlainPool, "https": SecurePool}
