import json
import os
import subprocess
import sys
import time

import pytest

from tests.crawl.test_resume import contents
from tests.support.server import page


@pytest.fixture
def cluster(tmp_path):
    """A real scheduler and two workers, all on loopback."""
    details = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", details]

    def start(module, *more):
        command = [sys.executable, "-m", f"distributed.cli.{module}", *local, *more]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | {"TMPDIR": str(tmp_path)})

    scheduler = start("dask_scheduler", "--port", "0")
    workers = [start("dask_worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
    try:
        from distributed import Client

        with Client(scheduler_file=str(details), timeout=60) as client:
            client.wait_for_workers(2, timeout=60)
        yield json.loads(details.read_text())["address"], scheduler, workers
    finally:
        for process in (*workers, scheduler):
            process.kill()
            process.wait()


def test_the_index_is_the_same_although_a_worker_is_killed_and_then_the_scheduler(cli, site, cluster):
    address, scheduler, workers = cluster
    site.pages = {f"/{n}": page(f"word{n} " * 2000, 2 * n + 1, 2 * n + 2) for n in range(120)}
    cli("crawl", f"{site.url}/0", "-index", "local")
    expected = contents(cli.index.parent / "local")

    def kill_at(path, process):
        body = site.pages[path]
        site.pages[path] = lambda _: process.kill() or time.sleep(0.1) or body

    kill_at("/40", workers[0])
    assert "could not be read" not in cli("crawl", f"{site.url}/0", "-cluster", address).err
    assert workers[0].wait(5) and contents(cli.index) == expected
    kill_at("/20", scheduler)
    assert "has gone" in cli("crawl", f"{site.url}/0", "-cluster", address, "-index", "cut", ok=(2,)).err
    cli("crawl", f"{site.url}/0", "-index", "cut")
    assert contents(cli.index.parent / "cut") == expected


def test_a_wrong_address_is_an_error(cli):
    assert "no Dask scheduler" in cli("crawl", cli.folder({"a": "x"}), "-cluster", "nonsense://", ok=(2,)).err
