import os
import time

import pytest

from tests.support.containers import zipped
from wfind_index import Index
from wfind_index.crawl.intake.ingest import Ingest
from wfind_index.crawl.local_files import has_changed
from wfind_index.fetch import stamps
from wfind_index.store.records import documents


def released(cli, text):
    """Reproducible archives give every file of every release one time."""
    folder = cli.folder({"version.txt": text})
    os.utime(folder / "version.txt", (499162500, 499162500))
    return folder


def changed():
    with Index().sessions.reading() as [store]:
        return [one.url.rpartition("/")[2] for one in documents.documents(store) if has_changed(one)]


def test_a_file_with_the_same_size_and_time_is_read_again(cli):
    cli("crawl", released(cli, "walrus"))
    released(cli, "beaver")
    assert changed() == ["version.txt"]
    assert "1 changed" in cli("refresh").err
    assert cli.query("beaver") == ["version.txt"] and changed() == []


def test_a_file_that_was_only_unpacked_again_is_not_parsed_again(cli, monkeypatch):
    cli("crawl", released(cli, "walrus"))
    time.sleep(0.02)
    released(cli, "walrus")
    monkeypatch.delattr(Ingest, "submit")
    assert changed() == [] and "1 unchanged" in cli("refresh").err


def test_what_has_changed_since_a_crawl(cli):
    files = dict.fromkeys(["edited", "gone", "touched"], "word") | {
        "a.zip": zipped({"a": "1"}),
        "b.zip": zipped({"b": "1"}),
    }
    cli("crawl", folder := cli.folder(files))
    cli.folder({"edited": "more words", "touched": "word", "b.zip": zipped({"b": "22"})})
    (folder / "gone").unlink()
    assert changed() == ["b.zip", "b", "edited", "gone"]


@pytest.mark.parametrize("changed_at, settled", [(99.995, False), (99.5, True), (99, False), (90, True)])
def test_a_stamp_is_trusted_once_its_tick_has_passed(monkeypatch, changed_at, settled):
    monkeypatch.setattr(time, "time_ns", lambda: 100 * 10**9)
    assert stamps.is_settled(os.stat_result(range(10), {"st_ctime_ns": int(changed_at * 10**9)})) == settled
