"""FTP and FTPS: files and folders with the outcomes that local ones have."""

import ftplib
import ssl
import threading
from contextlib import closing
from urllib.parse import urlsplit

from wfind_index.fetch.addresses import Addresses
from wfind_index.fetch.attempt import Failure, printable
from wfind_index.fetch.body import with_body
from wfind_index.fetch.files import VERSION_CONTROL
from wfind_index.fetch.ftp_session import FtpSession
from wfind_index.fetch.logins import Logins, on_the_wire
from wfind_index.fetch.model import FolderEntry, Request, Response, failure
from wfind_index.fetch.policy import Policy
from wfind_index.fetch.progress import Progress
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.tls import Authorities, tls_failure
from wfind_index.urls.files import quote_path, unquote_bytes
from wfind_index.urls.normalize import origin

KEPT_SESSIONS = 16

_Key = tuple[str, tuple[str, str], bool]  # origin, login, guarded


class FtpClient:
    def __init__(
        self, policy: Policy, logins: Logins, addresses: Addresses, progress: Progress, authorities: Authorities
    ) -> None:
        self._policy = policy
        self._logins = logins
        self._addresses = addresses
        self._progress = progress
        self._authorities = authorities
        self._lock = threading.Lock()
        self._idle: list[tuple[_Key, FtpSession]] = []
        self._room = KEPT_SESSIONS

    def fetch(self, request: Request, guarded: bool, maxsize: int | None) -> Response:
        login = self._logins.login(request.url) or ("anonymous", "")
        path = unquote_bytes(request.url[request.url.index("/", 7) :]).decode("latin-1")
        if any(c in text for text in (path, *login) for c in "\r\n\0"):
            raise Failure(Reason.LINE_BREAK)
        key = origin(request.url), login, guarded
        try:
            if session := self._take(key):
                try:
                    return self._fetch(key, session, request, path, maxsize)
                except (EOFError, ConnectionError, ftplib.error_temp):
                    pass  # the server has dropped the idle connection
            return self._fetch(key, self._open(key), request, path, maxsize)
        except ssl.SSLError as error:
            raise tls_failure(error) from error
        except TimeoutError as error:
            raise self._progress.timed_out() from error
        except (OSError, EOFError) as error:
            raise Failure(Reason.BROKEN_OFF, transient=True) from error
        except ftplib.Error as error:
            reply = str(error).replace(on_the_wire(login[1]), "...") if login[1] else str(error)
            raise Failure(Reason.FTP_REPLY, printable(reply), transient=isinstance(error, ftplib.error_temp)) from error

    def close(self) -> None:
        with self._lock:
            self._room = 0
            while self._idle:
                self._idle.pop()[1].close()

    def _take(self, key: _Key) -> FtpSession | None:
        with self._lock:
            return next((self._idle.pop(n)[1] for n, (other, _) in enumerate(self._idle) if other == key), None)

    def _open(self, key: _Key) -> FtpSession:
        site, (user, password), guarded = key
        parts = urlsplit(site)
        host, port = parts.hostname or "", parts.port or ftplib.FTP_PORT
        tls = self._authorities.context if parts.scheme == "ftps" else None
        session = FtpSession(self._addresses.connect(host, port, guarded), host, tls, self._progress)
        self._progress.start()
        try:
            session.log_in(on_the_wire(user), on_the_wire(password), port)
        except BaseException as error:
            session.close()
            if isinstance(error, ftplib.error_perm) and str(error).startswith("53"):
                code = str(error)[:3]
                raise Failure(Reason.LOGIN_REFUSED, code, printable(user), self._logins.netrc_fault) from error
            raise
        return session

    def _fetch(self, key: _Key, session: FtpSession, request: Request, path: str, maxsize: int | None) -> Response:
        self._progress.start()
        try:
            if path.endswith("/"):
                response = _folder(session, request.url, path)
            else:
                response = self._file(session, request, path, maxsize)
        except BaseException:
            session.close()
            raise
        with self._lock:
            if not session.reusable:
                session.close()
            else:
                self._idle.append((key, session))
            if len(self._idle) > self._room:
                self._idle.pop(0)[1].close()
        return response

    def _file(self, session: FtpSession, request: Request, path: str, maxsize: int | None) -> Response:
        url = request.url
        size = session.size(path)
        if size is None and session.enter(path):
            return Response(url, "redirect", location=url + "/")
        modified = session.modified(path)
        etag = "" if size is None or modified is None else f"{size}-{modified:.0f}"
        response = Response(url, "ok", size=size, modified=modified, etag=etag)
        if etag and etag == request.etag:
            return response._replace(outcome="unchanged")
        if request.head and size is not None:
            return response
        try:
            with closing(session.retrieve(path)) as chunks:
                if request.head:
                    next(chunks, None)
                    return response
                with closing(self._policy.room.admit(chunks, self._progress.renew)) as admitted:
                    response = with_body(response, admitted, maxsize, self._policy)
        except ftplib.error_perm as error:
            if not session.reusable or not str(error).startswith("550"):
                raise
            if size is not None and session.enter(path):  # some servers give folders a size
                return Response(url, "redirect", location=url + "/")
            return _missing(session, url, path)
        if response.body is not None and not response.truncated and len(response.body) < (size or 0):
            raise Failure(Reason.FILE_CUT, len(response.body), size, transient=True)
        return response


def _folder(session: FtpSession, url: str, path: str) -> Response:
    if not session.enter(path):
        return _missing(session, url, path)
    entries = {
        FolderEntry(url + quote_path(name.encode("latin-1")) + "/" * folder, folder, symlink)
        for name, folder, symlink in session.listing()
        if name not in ("", ".", "..") and "/" not in name and not (folder and name in VERSION_CONTROL)
    }
    return Response(url, "folder", entries=sorted(entries))


def _missing(session: FtpSession, url: str, path: str) -> Response:
    """550 means both "no such file" and "not allowed". Only the listing of a folder above can tell which."""
    path = path.rstrip("/")
    while path:
        path, _, name = path.rpartition("/")
        if session.enter(path):
            try:
                listed = name in (entry.name for entry in session.listing())
            except ftplib.error_perm:
                break
            if not listed and (session.lists_dot_files or not name.startswith(".")):
                return failure(url, Reason.NOT_FOUND, "550 No such file or folder")
            break
    return failure(url, Reason.NO_ACCESS)
