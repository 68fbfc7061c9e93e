import os
import time

import pytest

from wfind_index.fetch import body
from wfind_index.fetch.files import fetch_file
from wfind_index.fetch.model import FolderEntry, Request
from wfind_index.fetch.policy import Policy


def get(path, slash="", policy=None, **request):
    return fetch_file(Request(path.as_uri() + slash, **request), policy or Policy())


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a b").write_text("pear")
    return tmp_path / "a b"


def test_file(file):
    time.sleep(0.03)  # a file of this very tick is read in any case
    first = get(file)
    assert (first.outcome, first.body, first.size, first.modified) == ("ok", b"pear", 4, file.stat().st_mtime)
    assert get(file, head=True) == first._replace(body=None)
    assert get(file, etag=first.etag).outcome == "unchanged"
    os.utime(file, (1, 1))
    assert get(file, etag=first.etag).outcome == "ok"
    assert get(file, policy=Policy(maxsize=2)) == get(file)._replace(body=b"pe", truncated=True)


def test_folder(tmp_path, file):
    for name in ("sub", ".git", "index"):
        (tmp_path / name).mkdir()
    (tmp_path / "index/wfind-index.db").touch()
    (tmp_path / "link").symlink_to("sub")
    (tmp_path / "loop").symlink_to("loop")
    top = tmp_path.as_uri() + "/"
    assert get(tmp_path).location == top
    assert get(tmp_path, "/").entries == [
        FolderEntry(top + "a%20b", False),
        FolderEntry(top + "link/", True, True),
        FolderEntry(top + "loop", False, True),
        FolderEntry(top + "sub/", True),
    ]


def test_only_what_certainly_does_not_exist_is_gone(tmp_path, file):
    (tmp_path / "dead").symlink_to("unmounted")
    (tmp_path / "loop").symlink_to("loop")
    os.mkfifo(tmp_path / "fifo")
    assert {get(path).outcome for path in (tmp_path / "no/such", file / "below")} == {"gone"}
    assert {get(tmp_path / name).outcome for name in ("dead", "dead/below", "loop", "fifo", "x" * 999)} == {"failed"}


def test_web_never_leads_to_a_file(file):
    assert get(file, referrer="http://127.0.0.1/").outcome == "refused"
    assert get(file, referrer="file:///index.html").outcome == "ok"
    assert fetch_file(Request(f"file://elsewhere{file}"), Policy()).outcome == "refused"


def test_huge_files_are_read_if_they_hold_text_or_are_wanted(file, monkeypatch):
    monkeypatch.setattr(body, "HUGE_BODY", 10_000)
    file.write_bytes(noise := bytes(range(256)) * 100)
    assert (get(file).body, get(file).sample) == (None, noise[:8192])
    assert get(file, policy=Policy(keep_unreadable=True)).body == noise
    file.write_bytes(text := b"pear " * 5000)
    assert get(file).body == text
