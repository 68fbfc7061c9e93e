import os
import random
import resource
import signal
import threading
import time

import pytest

from tests.support.server import Reply, page, redirect
from wfind_index.store.database import Store
from wfind_index.store.records import documents

KILL_ROUNDS = int(os.environ.get("WFIND_TEST_KILLS", 3))

# Commits come often, so that a small crawl has many moments worth dying at.
EAGER = "import sys; from wfind_index.store.base import connection; connection.COMMIT_SECONDS = 0.01; "


def contents(folder):
    with Store(str(folder)) as store:
        return {document.url: (document.text, document.original()) for document in documents.documents(store)}


def random_site(rng):
    pages = {}
    for number in range(80):
        links = [rng.randrange(90) for _ in range(3)] + [number + 1]
        pages[f"/{number}"] = page(" ".join(f"w{rng.randrange(500)}" for _ in range(200)), *links)
    return pages | {f"/{number}": redirect(f"/{rng.randrange(80)}") for number in range(80, 85)}


@pytest.mark.parametrize("seed", range(KILL_ROUNDS))
def test_a_crawl_killed_at_random_ends_like_an_unbroken_one(cli, site, seed):
    rng = random.Random(seed)
    pages, left, reached = random_site(rng), [0], threading.Event()

    def serve(seen):
        left[0] -= 1
        if left[0] == 0:
            reached.set()
        return pages.get(seen.path, Reply(404))

    site.fallback = serve
    crawl = ["crawl", f"{site.url}/0", *rng.choice([[], ["-depth", "4"], ["-dfs"]])]
    cli(*crawl, "-index", "unbroken")
    total, kills = len(site.gets()), 0
    for attempt in range(3):
        left[0] = rng.randint(1, total // 2)
        reached.clear()
        process = cli.start(*crawl, prelude=EAGER)
        if attempt == 0 and rng.random() < 0.3:
            time.sleep(rng.uniform(0, 0.3))  # perhaps while the index is being made
        else:
            while process.poll() is None and not reached.wait(0.01):
                pass
            time.sleep(rng.uniform(0, 0.02))
        process.kill()
        process.communicate()
        kills += process.returncode == -signal.SIGKILL
    cli(*crawl)
    assert kills and contents(cli.index) == contents(cli.index.parent / "unbroken")
    cli("verify")


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_finished_pages_are_there_during_a_crawl_and_not_fetched_again(cli, site, stop):
    released = threading.Event()
    site.pages = {f"/{number}": page("fruit", number + 1) for number in range(8)}
    site.pages["/5"] = lambda _: released.wait(30) and page("fruit", 6)
    process = cli.start("crawl", f"{site.url}/0")
    try:
        for _ in range(400):
            if len(cli("query", "fruit", ok=(0, 1, 2)).lines) == 5:
                break
            time.sleep(0.05)
        assert "another command is writing" in cli("crawl", cli.folder({"a": "x"}), ok=(2,)).err
    finally:
        process.send_signal(stop)
        assert process.communicate(timeout=20) == ("", "")
        released.set()
    assert "carry on" in cli("why", f"{site.url}/5", ok=(1,)).out
    site.log.clear()
    assert "carrying on" in cli("crawl", f"{site.url}/0").err
    assert site.gets() == ["/5", "/6", "/7", "/8"]
    assert len(cli("changes").lines) == len(cli.query("fruit")) == 8


def test_a_full_disk_is_named_and_the_same_command_carries_on(cli):
    rng = random.Random(0)
    docs = cli.folder({f"{number}.txt": "word " + rng.randbytes(20_000).hex(" ") for number in range(60)})

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000_000, 2_000_000))

    process = cli.start("crawl", docs, prelude=EAGER, preexec_fn=small_disk)
    complaint = process.communicate()[1]
    assert process.returncode == 2 and "disk is full" in complaint and "Traceback" not in complaint
    cli("verify")
    cli("crawl", docs)
    assert len(cli.query("word")) == 60
