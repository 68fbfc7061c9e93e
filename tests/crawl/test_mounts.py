import shutil

import pytest

from wfind_index.crawl.good_copies import mounts


@pytest.fixture
def disk(cli, monkeypatch):
    """A bind mount below the start, as far as the system's table tells."""
    point = cli.folder({"top": "word", "my disk/a": "word", "my disk/sub/b": "word"}) / "my disk"
    table = cli.root / "mountinfo"
    table.write_text("1 2 3:4 /elsewhere {} rw - ext4 /dev/sda rw\n".format(str(point).replace(" ", "\\040")))
    monkeypatch.setattr(mounts, "MOUNT_TABLE", str(table))
    return point


def unmount(cli, point, leaving=()):
    point.rename(cli.root / "unplugged")
    (cli.root / "mountinfo").write_text("")
    point.mkdir()
    for name in leaving:
        (point / name).write_text("stray")


@pytest.mark.parametrize("start", ["..", ".", "sub"])
@pytest.mark.parametrize("leaving", [(), ("README",), None])
def test_files_of_a_disk_that_is_not_mounted_stay(cli, disk, start, leaving):
    cli("crawl", (disk / start).resolve())
    before = cli.query("word")
    unmount(cli, disk, leaving or ())
    if leaving is None:
        disk.rmdir()
    for _ in range(2):
        assert "marked stale" in cli("refresh", ok=(0, 2)).err
    assert cli.query("word") == before


def test_force_takes_the_folder_as_it_is(cli, disk):
    cli("crawl", disk.parent)
    unmount(cli, disk)
    (disk.parent / "top").unlink()
    assert "-force" in cli("refresh").err and cli.query("word") == ["a", "b"]
    assert "2 removed" in cli("refresh", "-force").err


def test_another_disk_in_its_place(cli, disk):
    cli("crawl", disk)
    disk.rename(cli.root / "unplugged")
    cli.folder({"my disk/other": "photo"})
    assert "2 documents kept" in cli("refresh").err


def test_deleting_works_on_a_disk_that_was_mounted_anew(cli, disk):
    cli("crawl", disk)
    shutil.copytree(disk.rename(cli.root / "before"), disk)
    (disk / "a").unlink()
    assert "1 removed" in cli("refresh").err
    shutil.rmtree(disk / "sub")
    assert "1 removed" in cli("refresh").err


def test_a_merge_carries_the_mount_points_along(cli, disk):
    cli("crawl", disk.parent, "-index", "source")
    cli("merge", "source")
    unmount(cli, disk)
    assert "2 documents kept" in cli("refresh").err
