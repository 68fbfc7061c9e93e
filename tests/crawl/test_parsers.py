"""A bad document fails alone. The parsers are forked, so they inherit what a test patches."""

import os
import signal
import threading
import time
from importlib import import_module

import pytest

from wfind_index.crawl import reading
from wfind_index.store.database import Store
from wfind_index.store.statistics import statistics


@pytest.mark.parametrize(
    "misbehave, cause",
    [
        (lambda: os.kill(os.getpid(), signal.SIGKILL), "crashed"),
        (lambda: time.sleep(60), "-parsetime"),
        (lambda: bytearray(1 << 30), "-parsememory"),
    ],
)
def test_one_document_fails_with_its_name_and_cause(cli, monkeypatch, misbehave, cause):
    extract = reading.extract
    docs = cli.folder({f"{number}.txt": "fine" for number in range(20)} | {"10-bad.txt": "poison"})
    with monkeypatch.context() as patch:
        patch.setattr(reading, "extract", lambda source: misbehave() if source.data == b"poison" else extract(source))
        summary = cli("crawl", docs, "-parsetime", "1", "-parsememory", "300M").err
    assert "1 could not be read" in summary and "10-bad.txt" in summary and cause in summary
    assert len(cli.query("fine")) == 20 and cli.query("-name", "bad") == ["10-bad.txt"]
    assert cause in cli("stats", "-failures").out
    cli("crawl", docs)
    assert cli.query("poison") == ["10-bad.txt"]


def test_a_huge_file_without_text_is_listed_but_not_copied(cli):
    video = cli.folder({"film.mp4": b"\0\0\0\x18ftypmp42" + bytes(100)}) / "film.mp4"
    os.truncate(video, 5 << 30)
    cli("crawl", video.parent)
    [hit] = cli("query", "-json").json
    assert (hit["type"], hit["size"]) == ("video/mp4", 5 << 30)
    assert "not copied" in cli("show", video, "-raw", ok=(2,)).err
    with Store(str(cli.index)) as store:
        assert statistics(store).disk_bytes < 1 << 20


def test_a_parser_can_import_what_another_thread_was_importing_when_the_crawl_began(cli, monkeypatch):
    source = "import time\nfrom wfind_index.crawl import reading\nreading.importing.set()\ntime.sleep(0.5)"
    monkeypatch.syspath_prepend(cli.folder({"slow_to_import.py": source}, "modules"))
    extract = reading.extract
    monkeypatch.setattr(reading, "extract", lambda source: import_module("slow_to_import") and extract(source))
    monkeypatch.setattr(reading, "importing", threading.Event(), raising=False)
    importer = threading.Thread(target=import_module, args=("slow_to_import",))
    importer.start()
    reading.importing.wait()
    cli("crawl", cli.folder({"a.txt": "fine"}), "-parsetime", "5")
    importer.join()
    assert cli.query("fine") == ["a.txt"]
