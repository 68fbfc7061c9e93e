import os

import pytest

from tests.support.containers import zipped


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def is_private(path):
    return not path.stat().st_mode & 0o077


def test_the_configuration_folder_is_closed_even_if_it_was_there(cli):
    (cli.home / ".wfind").mkdir()
    cli("crawl", cli.folder({"a.txt": "diary"}))
    assert is_private(cli.home / ".wfind") and is_private(cli.index)


def test_an_index_in_an_open_folder_keeps_its_content_private(cli):
    cli("crawl", cli.folder({"a.zip": zipped({"a.txt": "diary"})}), "-index", cli.cwd, "-engine", "whoosh")
    cli("search", "diary", "-vimgrep", "-index", cli.cwd)
    with_content = [path for path in cli.cwd.iterdir() if path.name not in ("lock", "wfind-reserve")]
    assert len(with_content) >= 3 and all(map(is_private, with_content))
    assert not is_private(cli.cwd)
