"""Members are found, shown, refreshed and removed with their container."""

import gzip
import os
import zipfile
from email.message import EmailMessage

import pytest

from tests.support.containers import zipped
from tests.support.server import page
from wfind_index import Index
from wfind_index.store.base import connection


def inside(cli, *query):
    """Results, from their outermost container on."""
    lines = cli("query", *query, "-pessimistic", ok=(0, 1)).lines
    return [line.removeprefix(f"{cli.root}/docs/") for line in lines]


def test_a_container_is_followed_through_its_life(cli):
    inner = zipped({"deep one.txt": "caribou"})
    docs = cli.folder({"a.zip": zipped({"one.txt": "aardvark", "sub/two.txt": "buffalo", "in.zip": inner})})
    summary = cli("crawl", docs).err
    assert "5 documents" in summary and "no text" not in summary
    assert inside(cli, "caribou") == ["a.zip!/in.zip!/deep one.txt"]
    assert cli("show", f"{docs}/a.zip!/sub/two.txt").out.strip() == "buffalo"
    assert cli("show", f"{docs}/a.zip!/in.zip").lines == [f"{docs}/a.zip!/in.zip!/deep one.txt"]
    assert f"{docs}/a.zip\n" in cli("why", f"{docs}/a.zip!/one.txt").out
    assert "5 unchanged" in cli("refresh").err

    cli.folder({"a.zip": zipped({"one.txt": "aardvark", "sub/two.txt": "bison", "new.txt": "dingo"})})
    assert "1 added, 2 changed, 1 unchanged, 2 removed" in cli("refresh").err
    assert "not among the members" in cli("why", f"{docs}/a.zip!/in.zip", ok=(0, 1)).out
    cli("reindex")
    assert inside(cli, "bison", "-o", "buffalo", "-o", "caribou") == ["a.zip!/sub/two.txt"]

    (docs / "a.zip").unlink()
    assert "4 removed" in cli("refresh").err
    cli("verify")


def test_a_container_that_is_cut_short_keeps_what_it_had(cli):
    whole = zipped({"one.txt": "aardvark", "two.txt": os.urandom(500).hex() + " buffalo"})
    docs = cli.folder({"a.zip": whole})
    cli("crawl", docs)
    for broken in (whole[:300], b""):
        cli.folder({"a.zip": broken})
        assert "marked stale" in cli("refresh").err
        cli("refresh")
        assert "stale" in cli("show", f"{docs}/a.zip!/two.txt").err
        assert inside(cli, "aardvark", "-o", "buffalo") == ["a.zip!/one.txt", "a.zip!/two.txt"]
    cli.folder({"a.zip": whole})
    assert "stale" not in cli("refresh").err + cli("show", f"{docs}/a.zip!/two.txt").err


def test_each_earlier_version_lists_its_own_members(cli):
    for names in ("ab", "bc", "d"):
        cli("crawl", docs := cli.folder({"a.zip": zipped(dict.fromkeys(names, "word"))}))
    (docs / "a.zip").unlink()
    cli("refresh")
    listed = [cli("show", docs / "a.zip", "-earlier", number).names for number in "123"]
    assert listed == [["d"], ["b", "c"], ["a", "b"]]


def test_force_takes_an_emptied_archive(cli):
    cli("crawl", cli.folder({"a.zip": zipped({"one.txt": "aardvark"})}))
    cli("crawl", cli.folder({"a.zip": b""}))
    cli("refresh", "-force")
    assert inside(cli, "aardvark") == []


def test_members_on_a_site_share_its_outage(cli, site):
    archive = (200, {"ETag": '"1"'}, gzip.compress(zipped({"a b(1)?.txt": "aardvark"})))
    site.pages = {"/": page("home", "a.zip.gz"), "/a.zip.gz": archive}
    cli("crawl", f"{site.url}/")
    [url] = cli("query", "aardvark").lines
    assert url == f"{site.url}/a.zip.gz!/a%20b(1)%3F.txt"
    site.pages["/a.zip.gz"] = (500, {}, "")
    cli("refresh", "-tries", "1")
    assert "stale" in cli("show", url).err
    site.pages["/a.zip.gz"] = archive
    cli("refresh")
    assert cli("show", url).err == "" and not any("!" in path for path in site.gets())


def test_reindex_and_crawl_open_and_close(cli):
    docs = cli.folder({"a.zip": zipped({"one.txt": "aardvark"})})
    steps = [
        (("crawl", docs, "-noarchives"), False),
        (("reindex",), False),
        (("reindex", "-archives"), True),
        (("reindex",), True),
        (("reindex", "-noarchives"), False),
        (("crawl", docs), True),
        (("crawl", docs, "-noarchives"), False),
    ]
    for command, is_open in steps:
        cli(*command)
        assert inside(cli, "aardvark") == ["a.zip!/one.txt"] * is_open, command
    cli("verify")


def test_wfind_leaves_an_archive_as_the_crawl_left_it(cli):
    docs = cli.folder({"a.zip": zipped({"one.txt": "aardvark"})})
    cli("crawl", docs)
    cli.folder({"a.zip": zipped({"one.txt": "buffalo"})})
    cli.wfind(docs, "-index", "default", "walrus")
    assert inside(cli, "buffalo") == ["a.zip!/one.txt"]


def test_exclude_reaches_members(cli):
    docs = cli.folder({"a.zip": zipped({"app/a.log": "token", "app/main.c": "token"})})
    assert "1 URL left out: matching -exclude" in cli("crawl", docs, "-exclude", r"\.log$").err
    assert inside(cli, "token") == ["a.zip!/app/main.c"]
    cli("crawl", docs)
    assert len(inside(cli, "token")) == 2


def test_remove_takes_the_members_and_their_history(cli):
    docs = cli.folder({"a.zip": zipped({"old.txt": "aardvark"}), "b.txt": "stays"})
    cli("crawl", docs)
    cli.folder({"a.zip": zipped({"new.txt": "buffalo"})})
    cli("refresh")
    cli("remove", "-name", "a.zip")
    assert cli("query").names == ["b.txt"]
    cli("show", f"{docs}/a.zip!/old.txt", "-earlier", "1", ok=(2,))
    cli("verify")


def test_merge_and_export_keep_members_with_their_container(cli):
    docs = cli.folder({"a.zip": zipped({"old.txt": "aardvark"})})
    cli("crawl", docs)
    cli.folder({"a.zip": zipped({"new.txt": "buffalo"})})
    cli("crawl", docs, "-index", "newer")
    cli("merge", "newer")
    assert inside(cli, "aardvark", "-o", "buffalo") == ["a.zip!/new.txt"]
    assert "2 unchanged" in cli("refresh").err
    cli("export", "all.warc")
    assert b"new.txt\r\n" not in (cli.cwd / "all.warc").read_bytes()
    said = cli("import", "all.warc", "-index", "imported").err
    assert "2 documents imported into the index imported (2 added)" in said
    assert inside(cli, "buffalo", "-index", "imported") == ["a.zip!/new.txt"]


def test_the_attachments_of_the_mails_of_a_box(cli):
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = "a@example.org", "b@example.org", "The menu"
    mail["Date"] = "Wed, 01 May 2024 12:30:00 +0200"
    mail.set_content("harbour")
    mail.add_attachment("борщ и хлеб", filename="menu.txt", charset="koi8-r")
    cli("crawl", cli.folder({"box": b"From a@example.org Wed May  1 12:30:00 2024\n" + mail.as_bytes()}))
    cli("reindex")
    assert inside(cli, "harbour") == ["box!/2024-05-01-103000-The-menu.eml"]
    assert inside(cli, "борщ") == ["box!/2024-05-01-103000-The-menu.eml!/menu.txt"]


def test_an_encrypted_member_is_named(cli):
    data = bytearray(zipped({"secret.txt": "hidden", "open.txt": "aardvark"}))
    data[data.index(zipfile.stringCentralDir) + 8] |= 1
    assert "a.zip!/secret.txt: encrypted" in cli("crawl", cli.folder({"a.zip": bytes(data)})).err
    assert inside(cli, "aardvark") == ["a.zip!/open.txt"]


def test_a_crawl_that_is_interrupted_inside_a_container_opens_it_again(cli, monkeypatch):
    monkeypatch.setattr(connection, "COMMIT_SECONDS", 0)
    docs = cli.folder({"a.zip": zipped({f"{number}.txt": f"walrus {number}" for number in range(5)})})

    def interrupt(progress):
        if progress.url.endswith("2.txt"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        Index().crawl(docs, progress=interrupt)
    assert 0 < len(inside(cli, "walrus")) < 5
    cli("crawl", docs)
    assert len(inside(cli, "walrus")) == 5
    cli("verify")
