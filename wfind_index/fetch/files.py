"""Local files and folders."""

import os
import stat

from wfind_index.fetch.attempt import Failure
from wfind_index.fetch.body import CHUNK, with_body
from wfind_index.fetch.model import FolderEntry, Request, Response, failure
from wfind_index.fetch.policy import Policy
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.stamps import is_settled, stamp
from wfind_index.urls.files import file_path, is_local, quote_path

VERSION_CONTROL = frozenset({".git", ".hg", ".svn", ".bzr", ".jj", ".pijul", "_darcs", "CVS"})
INDEX_MARKER = "wfind-index.db"


def fetch_file(request: Request, policy: Policy) -> Response:
    url = request.url
    if request.referrer and not is_local(request.referrer):
        return failure(url, Reason.WEB_TO_FILE)
    if not url.startswith("file:///"):
        return failure(url, Reason.OTHER_MACHINE)
    path = file_path(url)
    try:
        return _read(request, path, policy)
    except (FileNotFoundError, NotADirectoryError) as error:
        if _behind_dead_link(path):
            return failure(url, Reason.DEAD_SYMLINK)
        return failure(url, Reason.NOT_FOUND, error.strerror)
    except OSError as error:
        return failure(url, Reason.SYSTEM_ERROR, error.strerror or error)
    except Failure as error:
        return error.attempt(url).response


def _read(request: Request, path: str, policy: Policy) -> Response:
    url = request.url
    status = os.stat(path)
    if stat.S_ISDIR(status.st_mode):
        if not url.endswith("/"):
            return Response(url, "redirect", location=url + "/")
        return Response(url, "folder", modified=status.st_mtime, entries=_entries(url, path))
    if not stat.S_ISREG(status.st_mode):
        return failure(url, Reason.SPECIAL_FILE)
    etag = stamp(status) if is_settled(status) else "unsettled"
    outcome = Response(url, "ok", size=status.st_size, modified=status.st_mtime, etag=etag)
    if request.etag == stamp(status):
        return outcome._replace(outcome="unchanged")
    if request.head:
        return outcome
    with open(path, "rb", buffering=0) as file:
        return with_body(outcome, iter(lambda: file.read(CHUNK), b""), policy.maxsize, policy)


def _entries(url: str, path: str) -> list[FolderEntry]:
    entries = []
    with os.scandir(path) as listing:
        for entry in listing:
            symlink = entry.is_symlink()
            folder = os.path.isdir(entry) if symlink else entry.is_dir()  # is_dir raises on a loop of links
            if folder and (entry.name in VERSION_CONTROL or os.path.isfile(os.path.join(entry, INDEX_MARKER))):
                continue
            entries.append(FolderEntry(url + quote_path(os.fsencode(entry.name)) + "/" * folder, folder, symlink))
    return sorted(entries)


def _behind_dead_link(path: str) -> bool:
    """A link's target may be on a disk that is not mounted, so what lies behind it is not known to be gone."""
    path = path.rstrip("/")
    while not os.path.lexists(path) and path:
        path = os.path.dirname(path)
    return os.path.islink(path) and not os.path.exists(path)
