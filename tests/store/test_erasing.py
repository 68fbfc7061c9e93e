"""`remove` leaves nothing, and what it took stays out. Every secret here is made up."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.containers import zipped
from tests.support.feeds import item, rss
from tests.support.server import page
from wfind_index import Index
from wfind_index.config.folder import MIGRATED, copies_folder, make_private
from wfind_index.errors import WfindWarning
from wfind_index.store.database import DATABASE
from wfind_index.store.upkeep import scrubbing

SECRET = "zq7madeup4secret"


def holds_secret(cli):
    return SECRET[3:].encode() in cli.stored_bytes()  # an index shares the beginnings of words


def test_no_file_keeps_a_trace(cli, site):
    site.pages = {
        "/": page("home", "plan", *(f"{number}" for number in range(30))),
        "/plan": page(f"<h1 id={SECRET}>{SECRET}</h1>", f"reset/{SECRET}", f"mailto:{SECRET}@a.test", title=SECRET),
        **{f"/{number}": page(f"Note {number} is about kettles.") for number in range(30)},
    }
    cli("crawl", site.url, "-engine", "whoosh")
    cli("search", SECRET, "-vimgrep")
    make_private(copies := copies_folder(MIGRATED, str(cli.index)))
    with open(f"{copies}/copy", "w") as file:
        file.write(SECRET)
    assert cli("remove", SECRET).names == ["plan"]
    assert not holds_secret(cli)
    cli("verify")
    cli("refresh")
    assert not holds_secret(cli) and len(cli.query("kettles", "-engine", "whoosh")) == 30


def test_an_earlier_version_goes_alone(cli):
    for text in ("first", f"{SECRET} one", "third", "fourth"):
        cli("crawl", folder := cli.folder({"setup.txt": text}))
    cli("merge", "default", "-index", backup := cli.root / "backup")
    assert "1 earlier version of" in cli("remove", SECRET, "-dryrun").err and holds_secret(cli)
    assert Index().remove([SECRET]).versions == [(folder / "setup.txt").as_uri()]
    cli("merge", backup)
    assert not holds_secret(cli)
    assert [cli("show", folder / "setup.txt", "-earlier", back).out.strip() for back in (1, 2)] == ["third", "first"]


def test_a_member_goes_from_its_containers_and_stays_out(cli):
    def archive(*more):
        return {"a.zip": zipped({"in.zip": zipped({"pay.txt": SECRET, "b.txt": "word"}), **dict.fromkeys(more, "x")})}

    cli("crawl", folder := cli.folder(archive()))
    cli("crawl", cli.folder(archive("c.txt")))
    assert cli("remove", SECRET).names == ["pay.txt"]
    cli("crawl", cli.folder(archive("c.txt", "d.txt")))
    with closing(sqlite3.connect(cli.index / DATABASE)) as db:
        assert not db.execute("SELECT 1 FROM contents WHERE type LIKE '%zip' AND original_id").fetchall()
    assert not holds_secret(cli) and cli.query("word") == ["b.txt"]
    assert "`wfind-index remove`" in cli("why", folder / "a.zip!/in.zip!/pay.txt", ok=(1,)).out
    cli("crawl", folder / "a.zip!/in.zip!/pay.txt")
    assert cli.query(SECRET) == ["pay.txt"] and Index().get(folder / "a.zip").raw


def test_a_mail_goes_from_its_box(cli):
    mails = [f"From a@a.test Mon Jan  1 00:00:00 2024\nSubject: {word}\n\n{word}\n\n" for word in ("one", SECRET)]
    cli("crawl", cli.folder({"box.mbox": "".join(mails)}))
    cli("remove", SECRET)
    cli("crawl", cli.folder({"box.mbox": "".join(mails) + mails[0].replace("one", "two")}))
    with closing(sqlite3.connect(cli.index / DATABASE)) as db:
        assert db.execute("SELECT count(*) FROM pieces").fetchone() == (0,)
    assert not holds_secret(cli) and len(cli.query("one", "-o", "two")) == 2


def test_a_merge_brings_it_back_in_no_container(cli):
    def files(more):
        mails = (f"From a@a.test Mon Jan  1 00:00:00 2024\nSubject: {word}\n\n{word}\n\n" for word in (SECRET, more))
        return {"box.mbox": "".join(mails), "a.zip": zipped({"pay.txt": SECRET, "b.txt": more})}

    cli("crawl", cli.folder(files("one")))
    cli("crawl", cli.folder(files("two")), "-index", "other")
    cli("remove", SECRET)
    cli("merge", "other")
    cli("remove", "-all", "-index", "other")
    cli("export", "all.warc")
    assert not holds_secret(cli) and len(cli.query("two")) == 2
    cli("import", "all.warc", "-index", "copy")
    assert cli.query(SECRET, "-index", "copy") == [] and len(cli.query("two", "-index", "copy")) == 2


def test_an_archive_that_was_left_closed_loses_its_bytes_once_a_credential_shows(cli):
    cli("crawl", cli.folder({"a.zip": zipped({".env": SECRET, "b.txt": "word"})}), "-noarchives")
    cli("reindex", "-archives")
    with closing(sqlite3.connect(cli.index / DATABASE)) as db:
        assert not db.execute("SELECT 1 FROM contents WHERE type LIKE '%zip' AND original_id").fetchall()


def test_an_import_leaves_out_credentials_and_says_so(cli):
    folder = cli.folder({".env": SECRET, "a.zip": zipped({".npmrc": SECRET}), "b.txt": "word"})
    cli("crawl", folder, folder / ".env", "-noarchives", "-index", cli.root / "other")
    cli("export", "all.warc", "-index", cli.root / "other")
    assert "2 documents left out" in cli("import", "all.warc").err
    assert cli.query() == ["a.zip", "b.txt"] and not holds_secret(cli)


def test_it_comes_back_as_it_was_named(cli):
    folder = cli.folder({"tax/a.txt": "word", "tax/b.txt": "word", "c.txt": "secret", "d.txt": "word"})
    cli("crawl", folder)
    cli("remove", "-in", folder / "tax")
    cli("remove", "-in", folder, "secret")
    assert "2 URLs left out: taken out by `wfind-index remove`" in cli("crawl", folder).err
    assert cli.query() == ["d.txt"]
    assert len(cli.wfind(folder, "word", "-index", "default").lines) == 3 and cli.query() == ["d.txt"]
    cli("crawl", folder / "tax")
    cli("crawl", folder / "c.txt")
    assert len(cli.query()) == 4


@pytest.mark.parametrize("named", ["tax", "tax/", "ta*"])
def test_what_appears_in_a_removed_folder_stays_out_until_a_start_holds_it(cli, named):
    folder = cli.folder({"tax/a.txt": "word", "tax/2020/b.txt": "word", "c.txt": "word"})
    cli("crawl", folder)
    cli("remove", "-in", f"{folder}/{named}")
    cli.folder({"tax/new.txt": "word", "tax/2021/d.txt": "word"})
    cli("refresh")
    assert cli.query() == ["c.txt"] and "`wfind-index remove`" in cli("why", folder / "tax/new.txt", ok=(1,)).out
    cli("crawl", folder / "tax/2020")
    cli.folder({"tax/2020/e.txt": "word"})
    cli("refresh")
    assert cli.query() == ["b.txt", "c.txt", "e.txt"]
    cli("remove", "-in", folder / "tax")
    cli("refresh")
    assert cli.query() == ["c.txt"]
    cli("crawl", folder / "tax")
    assert len(cli.query()) == 6


def test_a_removed_part_of_a_site_or_archive_stays_out_whole(cli, site):
    site.pages = {"/": page("home", "old/", "older", "a.zip"), "/older": page("word"), "/old/": page("word")}
    site.pages["/a.zip"] = zipped({"tax/a.txt": "word", "b.txt": "word"})
    cli("crawl", site.url)
    cli("remove", "-in", f"{site.url}/old", "-in", f"{site.url}/a.zip!/tax")
    site.pages |= {"/older": page("word", "old/new"), "/old/new": page("word"), "/old/": page("word", "new")}
    site.pages["/a.zip"] = zipped({"tax/new.txt": "word", "b.txt": "word"})
    cli("refresh")
    assert cli.query("word") == ["b.txt", "older"] and "/old/new" not in site.gets()
    cli("crawl", f"{site.url}/old/")
    assert cli.query("word") == ["", "b.txt", "new", "older"]


def test_a_source_within_a_removed_one_stays_open(cli):
    folder = cli.folder({"a.txt": "word", "inner/b.txt": "word", "tax/d.txt": "word"})
    for start in ("", "inner", "tax"):
        cli("crawl", folder / start)
    cli("remove", "-in", folder / "tax")
    cli("remove", "-source", "docs")
    cli.folder({"inner/c.txt": "word"})
    cli("refresh")
    assert cli.query() == ["b.txt", "c.txt"]


def test_a_removed_start_stays_out_of_a_refresh_but_leads_on(cli, site):
    site.pages = {"/": page("secret", "a"), "/a": page("word"), "/b": page("word")}
    cli("crawl", site.url)
    cli("remove", "secret")
    site.pages["/"] = page("secret", "a", "b")
    cli("refresh")
    assert cli.query() == ["a", "b"]
    cli("remove", "-in", site.url)
    cli("crawl", site.url)
    assert cli.query() == ["", "a", "b"]


def test_a_removed_entry_stays_out_of_its_feed(cli, site):
    site.pages = {"/feed": rss(item("One", "/1"), item("Secret", "/2"))}
    cli("feed", f"{site.url}/feed")
    cli("remove", "secret")
    cli("refresh")
    assert cli.query("secret") == [] and len(cli.query()) == 1
    cli("remove", "-in", f"feed:{site.url}/feed")
    cli("feed", f"{site.url}/feed")
    assert cli.query("secret") == [] and len(cli.query()) == 1


def test_it_stays_out_of_a_moved_project_and_of_a_merged_index(cli, monkeypatch):
    monkeypatch.chdir(project := cli.folder({"docs/a.txt": "word", "docs/b.txt": SECRET}, "project"))
    cli("init")
    cli("crawl", "docs")
    cli("remove", SECRET)
    monkeypatch.chdir(project.rename(cli.root / "moved"))
    cli("refresh")
    cli("merge", "default", "-index", "all")
    cli("refresh", "-index", "all")
    assert cli.query("-index", "*") == ["a.txt"]


def test_a_removed_source_can_be_crawled_again(cli, site):
    site.pages = {"/docs/": page("word", "a"), "/docs/a": page("word")}
    for name, start in (("folder", cli.folder({"a.zip": zipped({"b.txt": "word"})})), ("site", f"{site.url}/docs/")):
        cli("crawl", start, "-name", name, "-index", name)
        cli("remove", "-source", name, "-index", name)
        cli("crawl", start, "-index", name)
        assert len(cli.query("-index", name)) == 2


@pytest.mark.parametrize("start", [("/docs/", "-scope", "host"), ("/signpost/",)])
def test_the_same_crawl_brings_back_all_that_its_start_stands_for(cli, site, start):
    site.pages = {"/docs/": page("word", "/blog/"), "/blog/": page("word", "a"), "/blog/a": page("word")}
    site.pages["/signpost/"] = '<meta http-equiv=refresh content="0;url=/blog/">'
    cli("crawl", site.url + start[0], *start[1:])
    before = cli("query", "word").lines
    cli("remove", "-in", site.url)
    cli("crawl", site.url + start[0], *start[1:])
    assert cli("query", "word").lines == before


def test_a_reader_in_the_way_is_told_of_and_the_next_remove_finishes(cli, monkeypatch):
    monkeypatch.setattr(scrubbing, "_READERS_SECONDS", 0)
    cli("crawl", cli.folder({"a.txt": SECRET, "b.txt": "word"}))
    with closing(sqlite3.connect(cli.index / DATABASE, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM urls").fetchall()
        with pytest.warns(WfindWarning, match="still reading"):
            Index().remove([SECRET])
        reader.execute("COMMIT")
        cli("remove", SECRET, ok=(1,))
        assert not holds_secret(cli)
