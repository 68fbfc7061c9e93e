import os
from pathlib import Path

import pytest

from wfind_index.urls.files import display, file_path, file_url, url_name
from wfind_index.urls.normalize import normalize

NAMES = ["a.txt", "a b#c?.txt", "100%25", "grün", os.fsdecode(b"caf\xe9"), "back\\slash", "C:", "new\nline", "end "]


@pytest.mark.parametrize("name", NAMES)
def test_paths_round_trip(name):
    url = file_url(f"/{name}")
    assert url == Path(f"/{name}").as_uri() == normalize(url)
    assert file_path(url) == display(url) == f"/{name}"
    assert url_name(url) == name


def test_relative_paths_become_absolute(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert file_url("a/../b/") == (tmp_path / "b").as_uri()


def test_other_urls_are_displayed_as_they_are():
    assert display("http://h/a%20b") == "http://h/a%20b"
    assert display("file://server/share") == "file://server/share"


@pytest.mark.parametrize(
    ("url", "name"), [("http://h/a/b%20c.pdf?x=/y", "b c.pdf"), ("http://h/a/", ""), ("http://h.org", "")]
)
def test_url_name(url, name):
    assert url_name(url) == name
