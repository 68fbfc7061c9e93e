"""A bad document fails alone, and workers start whatever their host is doing."""

import gzip
import os
import signal
import subprocess
import sys
import time

import pytest

from wfind_index.crawl.intake.reading import LARGE
from wfind_index.crawl.workers.launcher import shared_launcher
from wfind_index.crawl.workers.pool import Workers
from wfind_index.extract.registry import plugins
from wfind_index.store.database import Store
from wfind_index.store.figures.statistics import statistics

FAULTY_FORMAT = """
import os, signal, time
from wfind_index.extract.registry import Format

def sniff(data):
    if data == b"poison" and os.getpid() != int(os.environ["TEST_PID"]):
        exec(os.environ["TEST_FAULT"])
    return ""

FORMAT = Format("faulty", sniff, "faulty")
"""


def plug_in(cli, patch, code, entry_points):
    files = {
        "faulty.py": code,
        "faulty-1.dist-info/METADATA": "Name: faulty\nVersion: 1\n",
        "faulty-1.dist-info/entry_points.txt": entry_points,
    }
    patch.syspath_prepend(cli.folder(files, "modules"))


@pytest.mark.parametrize(
    "fault, cause",
    [
        ("os.kill(os.getpid(), signal.SIGKILL)", "crashed (Killed"),
        ("time.sleep(60)", "-parsetime"),
        ("bytearray(1 << 30)", "memory"),
    ],
)
def test_one_document_fails_with_its_name_and_cause(cli, monkeypatch, fault, cause):
    docs = cli.folder({f"{number}.txt": "fine" for number in range(20)} | {"10-bad.txt": "poison"})
    plugins()  # this process must not keep the faulty one
    with monkeypatch.context() as patch:
        plug_in(cli, patch, FAULTY_FORMAT, "[wfind_index.formats]\nfaulty = faulty:FORMAT\n")
        patch.setenv("TEST_PID", str(os.getpid()))
        patch.setenv("TEST_FAULT", fault)
        summary = cli("crawl", docs, "-parsetime", "2", "-parsememory", "300M").err
    assert "1 could not be read" in summary and "10-bad.txt" in summary and cause in summary
    assert len(cli.query("fine")) == 20 and cli.query("-name", "bad") == ["10-bad.txt"]
    assert cause in cli("stats", "-failures").out
    if cause != "memory":
        cli("crawl", docs)
        assert cli.query("poison") == ["10-bad.txt"]


def test_a_feed_is_read_under_the_same_limits(cli, monkeypatch):
    code = "import time\ndef read(data, url):\n    time.sleep(60)\n"
    plug_in(cli, monkeypatch, code, "[wfind_index.feed_inputs]\nslow = faulty:read\n")
    feed = cli.folder({"feed.xml": "<rss/>"}) / "feed.xml"
    assert "-parsetime" in cli("feed", feed, "-parsetime", "0.2", ok=(2,)).err


def test_a_huge_file_without_text_is_listed_but_not_copied(cli):
    video = cli.folder({"film.mp4": b"\0\0\0\x18ftypmp42" + bytes(100)}) / "film.mp4"
    os.truncate(video, 5 << 30)
    cli("crawl", video.parent)
    [hit] = cli("query", "-json").json
    assert (hit["type"], hit["size"]) == ("video/mp4", 5 << 30)
    assert "not copied" in cli("show", video, "-raw", ok=(2,)).err
    with Store(str(cli.index)) as store:
        assert statistics(store).disk_bytes < 4 << 20


def crawl_with(cli, sitecustomize):
    """A real process, each of whose Pythons first runs this code."""
    environment = os.environ | {"PYTHONPATH": str(cli.folder({"sitecustomize.py": sitecustomize}, "shim"))}
    process = cli.start("crawl", cli.folder({"a.txt": "walrus"}), env=environment)
    return process.communicate()[1], process.returncode


def test_a_system_that_refuses_limits_still_indexes(cli):
    crawl_with(cli, "import resource\ndef refuse(*_):\n    raise ValueError\nresource.setrlimit = refuse\n")
    assert cli.query("walrus", "-pessimistic") == ["a.txt"]


@pytest.mark.parametrize(
    "shim",
    [
        "import os\ndef refuse():\n    raise BlockingIOError(11, 'no')\nos.fork = refuse\n",
        "import os, resource\nresource.setrlimit = lambda *_: os._exit(3)\n",
        "import sys\nsys.executable = '/nonexistent/python'\n",
    ],
)
def test_a_crawl_without_a_worker_is_an_error_and_can_be_carried_on(cli, shim):
    message, status = crawl_with(cli, shim)
    assert status == 2 and "no process could be started" in message and "Traceback" not in message
    cli("crawl", cli.root / "docs")
    assert cli.query("walrus", "-pessimistic") == ["a.txt"]


def test_a_threaded_script_without_a_main_guard_runs_once_and_never_forks(cli):
    script = f"""
import os, threading
del os.fork
from wfind_index import Index
print("begun")
crawl = lambda name: print(Index(name).crawl({str(cli.folder({"a.txt": "walrus"}))!r}).added, end="")
threads = [threading.Thread(target=crawl, args=(name,)) for name in "ab"]
[thread.start() for thread in threads]
[thread.join() for thread in threads]
"""
    path = cli.folder({"script.py": script}, "scripts") / "script.py"
    done = subprocess.run([sys.executable, path], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("begun\n11", "")


def test_closing_ends_a_worker_that_is_busy():
    workers = Workers(1, 60, 1 << 30)
    pid = workers.call(os.getpid)
    future = workers.submit(time.sleep, 60)
    workers.close()
    assert future.done()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_launcher_that_was_killed_is_replaced(cli):
    workers = Workers(1, 60, 1 << 30)
    launcher = shared_launcher()
    os.kill(workers.call(os.getppid), signal.SIGKILL)
    while launcher.running:
        time.sleep(0.01)
    workers.close()
    cli("crawl", cli.folder({"a.txt": "walrus"}))
    assert cli.query("walrus", "-pessimistic") == ["a.txt"]


def test_bodies_that_unpack_to_much_are_all_read(cli):
    padding = gzip.compress(bytes(LARGE))
    files = {f"{number}.gz": gzip.compress(b"%d" % number) + padding for number in range(3)}
    cli("crawl", cli.folder(files | {"small.gz": gzip.compress(b"walrus")}))
    assert [hit["size"] for hit in cli("query", "-json").json] == [LARGE + 1] * 3 + [6]
