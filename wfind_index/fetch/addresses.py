"""Connecting to a host, and keeping public pages away from private addresses."""

import ipaddress
import socket
from functools import lru_cache
from typing import Any

from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.reasons import Reason
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import host as host_of

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_IPV4_COMPATIBLE = ipaddress.ip_network("::/96")


@lru_cache(maxsize=1024)
def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        if ip in _NAT64 or ip in _IPV4_COMPATIBLE:
            return is_public(str(ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)))
        if inner := ip.ipv4_mapped or ip.sixtofour:
            return is_public(str(inner))
        if ip.is_site_local:
            return False
    return ip.is_global and not ip.is_multicast


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.removesuffix(".").rpartition(".")[2] == "localhost"


class Addresses:
    """Makes every connection of a run, and remembers which hosts are public."""

    def __init__(self, timeout: float, allow_private: bool, public_only: bool = False) -> None:
        self._timeout = timeout
        self._allow_private, self._public_only = allow_private, public_only
        self._refusal = Reason.NOT_PUBLIC if public_only else Reason.PRIVATE_ADDRESS
        self._public: dict[str, bool] = {}

    def guarded(self, referrer: str) -> bool:
        """Whether what this page leads to must be public. A host that cannot be looked up counts as public."""
        if self._public_only:
            return True
        host = host_of(referrer)
        if self._allow_private or not host or is_local(referrer):
            return False
        if host not in self._public:
            try:
                self._look_up(host, 0)
            except Failure:
                self._public[host] = True
        return self._public[host]

    def connect(self, host: str, port: int, guarded: bool) -> socket.socket:
        """Connect to the very address that was checked, so that a second look-up cannot give another."""
        obstacle = ""
        for family, address in self._allowed(host, self._look_up(host, port), guarded):
            try:
                return open_socket(family, address, self._timeout)
            except TimeoutError:
                obstacle = Reason.TIMED_OUT.message(f"{self._timeout:g}")
            except OSError as error:
                obstacle = error.strerror or str(error)
        raise Failure(Reason.NO_CONNECTION, host, obstacle, transient=True, silence="unreachable")

    def check_proxied(self, host: str) -> None:
        """The guard for a request that a proxy will make. A name that only the proxy can look up passes."""
        try:
            found = self._look_up(host, 0)
        except Failure:
            if is_loopback(host):
                raise Failure(self._refusal, host) from None
            return
        if not all(is_public(address[0]) for _, address in found):
            raise Failure(self._refusal, host)

    def _look_up(self, host: str, port: int) -> list[tuple[int, Any]]:
        try:
            found = [(int(info[0]), info[4]) for info in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        except (OSError, UnicodeError) as error:
            transient = isinstance(error, OSError) and error.errno == socket.EAI_AGAIN
            raise Failure(Reason.UNKNOWN_HOST, host, transient=transient, silence="unreachable") from error
        # Once public, always public: a name cannot gain trust by changing its address.
        self._public[host] = self._public.get(host, False) or any(is_public(str(a[0])) for _, a in found)
        return found

    def _allowed(self, host: str, found: list[tuple[int, Any]], guarded: bool) -> list[tuple[int, Any]]:
        allowed = [(family, address) for family, address in found if not guarded or is_public(address[0])]
        if not allowed:
            raise Failure(self._refusal, host)
        return allowed


def on_public_web(url: str) -> bool:
    """As far as can be told before connecting; a name that cannot be looked up passes."""
    if not url.startswith(("http:", "https:")):
        return False
    try:
        Addresses(0, allow_private=False).check_proxied(host_of(url))
    except Failure:
        return False
    return True


def open_socket(family: int, address: Any, timeout: float) -> socket.socket:
    connection = socket.socket(family, socket.SOCK_STREAM)
    try:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.settimeout(timeout)
        connection.connect(address)
    except OSError:
        connection.close()
        raise
    return connection
