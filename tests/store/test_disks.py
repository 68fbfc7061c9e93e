"""Full and read-only disks are real ones: small file systems in a mount namespace of the test's own."""

import os
import random
import shutil
import subprocess
import sys

import pytest

from tests.store.formats.make import unpack
from wfind_index.store import database
from wfind_index.store.database import Store


@pytest.fixture
def on_small_disk(cli):
    """Runs a shell script in a folder that has so many megabytes, and gives the lines that it prints."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("needs unshare, and the right to make mount namespaces")

    def run(megabytes, script):
        disk = cli.folder({}, "disk")
        setup = f"mount -t tmpfs -o size={megabytes}m none {disk}; export WFIND_INDEX={disk}/index; cd {cli.root}"
        path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
        command = ["unshare", "-rm", "sh", "-ec", f"{setup}\n{script}"]
        done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": path})
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run


def logs(cli, count, seed=0):
    rng = random.Random(seed)
    return cli.folder({f"{n % 2}/{n}.txt": f"log {seed} {rng.randbytes(30_000).hex(' ', 30)}" for n in range(count)})


def test_a_full_disk_can_be_read_and_given_room(cli, on_small_disk):
    for seed in range(2):
        cli("crawl", logs(cli, 30, seed))
    script = f"""
        cp -r {cli.index} disk/index
        fill() {{ cat /dev/zero >> disk/ballast || true; }}
        fill; wfind-index query log -count
        wfind-index prune; stat -f -c %a disk
        fill; wfind-index remove -in docs/0/ | wc -l; stat -f -c %a disk
        fill; wfind-index remove -forget docs >&2
        wfind-index verify -silent; wfind-index query log -count
    """
    found, freed, removed, freed_again, left = map(int, on_small_disk(30, script))
    assert (found, removed, left) == (30, 15, 15)
    assert freed > 300 and freed_again > 100


def test_a_remove_that_lacks_room_to_rewrite_says_so_and_the_next_crawl_does_it(cli, on_small_disk):
    cli("crawl", logs(cli, 4), cli.folder({"pay.txt": "zq7madeup4secret"}, "other"))
    script = f"""
        cp -r {cli.index} disk/index; cat /dev/zero >> disk/ballast || true
        wfind-index remove zq7madeup4secret 2>&1 | grep -c 'traces.*disk is nearly full'
        rm disk/ballast; wfind-index refresh 2>&1 | grep -c traces || true
        cat disk/index/* | grep -ac madeup4secret || true
    """
    assert on_small_disk(10, script) == ["1", "0", "0"]


def test_a_crawl_that_fills_the_disk_leaves_an_index_that_can_shrink(cli, on_small_disk):
    logs(cli, 100)
    eager = "import sys; from wfind_index.store.base import connection as c; c.COMMIT_SECONDS = 0.01"
    script = f"""
        python -c '{eager}; from wfind_index.cli.main import wfind_index as m; sys.exit(m())' crawl docs || echo $?
        wfind-index query log -count; wfind-index remove log | wc -l; stat -f -c %a disk
    """
    status, found, removed, free_blocks = map(int, on_small_disk(12, script))
    assert status == 2 and 0 < found == removed < 100 and free_blocks > 2000


def test_read_only_copies_are_whole(cli, on_small_disk):
    cli("crawl", cli.folder({"first.txt": "word"}))
    unpack(1, cli.root / "old")
    with Store(str(cli.index)) as reader:  # which keeps the next crawl in the log
        reader.begin()
        reader.meta("id")
        cli("crawl", cli.folder({"second.txt": "word"}))
        shutil.copytree(cli.index, cli.root / "copy", ignore=shutil.ignore_patterns("*-shm"))
    script = """
        cp -r copy disk/index; cp -r old disk/old; mount -o remount,ro,bind disk
        wfind-index query word -count; wfind-index query barrier -count -index disk/old
        wfind-index verify -silent -index disk/old; wfind-index query word -count -engine whoosh
    """
    assert on_small_disk(9, script) == ["2", "1", "2"]


def test_an_older_sqlite_is_refused_by_name(cli, monkeypatch):
    monkeypatch.setattr(database.sqlite3, "sqlite_version", "3.8.11")
    assert "SQLite 3.8.11" in cli("crawl", cli.folder({"a.txt": "word"}), ok=(2,)).err
    assert not cli.index.exists()


def test_an_editor_gets_the_text_from_a_read_only_index(cli, on_small_disk):
    cli("crawl", cli.folder({"page.html": "<p>walrus"}))
    shutil.copytree(cli.index, cli.root / "copy")
    script = """
        cp -r copy disk/index; mount -o remount,ro,bind disk
        grep . "$(wfind-index search -vimgrep walrus | cut -d: -f1)"
    """
    assert on_small_disk(9, script) == ["walrus"]
