"""One logged-in FTP connection. Names are Latin-1 strings, so that every byte survives."""

import calendar
import ftplib
import io
import socket
import ssl
import time
from collections.abc import Generator
from contextlib import closing, suppress

from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.body import CHUNK
from wfind_index.fetch.ftp_listing import Listed, parse_list, parse_mlsd, parse_nlst
from wfind_index.fetch.progress import Progress, WatchedReader
from wfind_index.fetch.reasons import Reason

MAX_LISTING = 64 * 2**20
IMPLICIT_TLS_PORT = 990
_UNOPENED = "failed to open directory"  # vsftpd says so in a reply of success, after an empty listing


class FtpSession:
    def __init__(self, connection: socket.socket, host: str, tls: ssl.SSLContext | None, progress: Progress) -> None:
        self._ftp = ftplib.FTP(timeout=progress.timeout, encoding="latin-1")
        self._ftp.af = connection.family
        self._host = host
        self._tls = tls
        self._progress = progress
        self._home = ""
        self._has_mlsd = self._takes_list_options = True
        self._closing_reply = ""
        self.lists_dot_files = False  # as far as is known
        self.reusable = True
        self._use(connection)

    def log_in(self, user: str, password: str, port: int) -> None:
        if self._tls and port == IMPLICIT_TLS_PORT:
            self._secure(self._tls)
        self._ftp.getresp()
        if self._tls and port != IMPLICIT_TLS_PORT:
            try:
                self._ftp.voidcmd("AUTH TLS")
            except ftplib.error_perm as error:
                raise Failure(Reason.NO_TLS) from error
            self._secure(self._tls)
        self._ftp.login(user, password)
        if self._tls:
            self._ftp.voidcmd("PBSZ 0")
            self._ftp.voidcmd("PROT P")
        self._ftp.voidcmd("TYPE I")
        with suppress(ftplib.error_perm):
            self._home = self._ftp.pwd().rstrip("/")

    def enter(self, path: str) -> bool:
        """Whether the path is a folder that can be entered."""
        try:
            self._ftp.voidcmd(f"CWD {self._absolute(path.rstrip('/')) or '/'}")
        except ftplib.error_perm:
            return False
        return True

    def size(self, path: str) -> int | None:
        try:
            return self._ftp.size(self._absolute(path))
        except (ftplib.error_perm, ValueError):
            return None

    def modified(self, path: str) -> float | None:
        try:
            stamp = self._ftp.voidcmd(f"MDTM {self._absolute(path)}")[4:18]
            return float(calendar.timegm(time.strptime(stamp, "%Y%m%d%H%M%S")))
        except (ftplib.error_perm, ValueError):
            return None

    def retrieve(self, path: str) -> Generator[bytes, None, None]:
        return self._transfer(f"RETR {self._absolute(path)}")

    def listing(self) -> list[Listed]:
        """Of the folder last entered."""
        if self._has_mlsd:
            try:
                entries = parse_mlsd(self._lines("MLSD"))
                self.lists_dot_files = True
                return entries
            except ftplib.error_perm:
                self._has_mlsd = self.lists_dot_files = False
        try:
            parsed = parse_list(self._with_dot_files("LIST"))
        except ftplib.error_perm:
            parsed = None
        entries = parse_nlst(self._with_dot_files("NLST")) if parsed is None else parsed
        if not entries and _UNOPENED in self._closing_reply:
            raise Failure(Reason.NO_ACCESS)
        self.lists_dot_files |= any(entry.name.startswith(".") for entry in entries)
        return entries

    def _with_dot_files(self, command: str) -> list[str]:
        """A server that does not know the options of ls takes -a for a name, and refuses it or lists nothing."""
        if self._takes_list_options:
            try:
                if lines := self._lines(f"{command} -a"):
                    return lines
            except (ftplib.error_perm, ftplib.error_temp):
                if not self.reusable:
                    raise
                self._takes_list_options = self.lists_dot_files  # if it has worked before, only this folder is refused
        return self._lines(command)

    def close(self) -> None:
        self._ftp.close()

    def _absolute(self, path: str) -> str:
        """A URL's path starts in the login's home folder (RFC 1738), unless it starts with a second slash."""
        return path[1:] if path.startswith("//") else self._home + path

    def _lines(self, command: str) -> list[str]:
        listing = bytearray()
        with closing(self._transfer(command)) as chunks:
            for chunk in chunks:
                listing += chunk
                if len(listing) > MAX_LISTING:
                    raise Failure(Reason.FLOOD, "listing", MAX_LISTING // 2**20)
        return [line.decode("latin-1") for line in listing.splitlines() if line]

    def _transfer(self, command: str) -> Generator[bytes, None, None]:
        # ftplib connects to the control connection's address, whatever the server's PASV reply names.
        data = self._ftp.transfercmd(command)
        self.reusable = False  # until the server's closing reply has been read
        try:
            if self._tls and isinstance(self._ftp.sock, ssl.SSLSocket):
                # Servers ask for the same TLS session as proof that both connections are one client's.
                data = self._tls.wrap_socket(data, server_hostname=self._host, session=self._ftp.sock.session)
            with WatchedReader(data, self._progress) as reader:
                while chunk := reader.read(CHUNK):
                    yield chunk
            if isinstance(data, ssl.SSLSocket):
                with suppress(OSError):
                    data.unwrap()
        finally:
            data.close()
        self._closing_reply = self._ftp.voidresp()
        self.reusable = True

    def _secure(self, tls: ssl.SSLContext) -> None:
        assert self._ftp.sock and self._ftp.file
        self._ftp.file.close()
        self._use(tls.wrap_socket(self._ftp.sock, server_hostname=self._host))

    def _use(self, connection: socket.socket) -> None:
        self._ftp.sock = connection
        self._ftp.file = io.TextIOWrapper(io.BufferedReader(WatchedReader(connection, self._progress)), "latin-1")
