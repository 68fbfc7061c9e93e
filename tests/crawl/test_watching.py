import queue
import shutil
import threading
import time
from contextlib import suppress

import pytest

from wfind_index import CancelledError, Index
from wfind_index.store.database import Store


@pytest.fixture
def watching(cli):
    """Call it to begin. It gives a function that waits until a word is in the index."""
    stop, crawls = threading.Event(), queue.Queue()

    def watch():
        with suppress(CancelledError):
            Index(cancelled=stop.is_set).watch(on_crawl=crawls.put)

    def until_found(word):
        while not list(Index().query([word])):
            crawls.get(timeout=30)

    def begin():
        thread.start()
        crawls.get(timeout=30)
        return until_found

    thread = threading.Thread(target=watch)
    yield begin
    stop.set()
    thread.join(30)
    assert not thread.is_alive()


def test_edits_and_rebuilt_folders_are_taken(cli, watching):
    docs = cli.folder({"sub/a.txt": "first"})
    cli("crawl", docs)
    until_found = watching()
    cli.folder({"sub/a.txt": "second"})
    until_found("second")
    shutil.rmtree(docs)
    cli.folder({"sub/b.txt": "third"})
    until_found("third")
    cli.folder({"sub/b.txt": "fourth"})
    until_found("fourth")


def test_a_busy_index_is_waited_for_and_its_own_files_start_nothing(cli, watching):
    (cli.home / "a.txt").write_text("first")
    cli("crawl", cli.home)
    until_found = watching()
    with Store(str(cli.index), "write"):
        (cli.home / "a.txt").write_text("second")
        time.sleep(1)
    until_found("second")
    time.sleep(1)
    assert len(Index().runs()) <= 4


def test_with_no_folder_there_is_nothing_to_watch(cli, site):
    site.pages = {"/": "home"}
    cli("crawl", site.url)
    assert "no folder or file to watch" in cli("refresh", "-watch", ok=(2,)).err
