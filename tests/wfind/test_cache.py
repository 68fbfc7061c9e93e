"""The cache outlives the run."""

import gzip
import random
import threading

import pytest

from tests.support.server import Reply, in_turn, page, redirect, with_etag
from wfind_index.cli.printing.results import Printer


@pytest.mark.parametrize("tests", ["pear", "-type html -depth 1", "-size +1 pear -uagent other", "-print all"])
def test_a_second_search_makes_no_request(cli, site, tests):
    site.pages = {
        "/": page("pear", "gone", "moved", "shut", "image", "mail", "empty"),
        "/moved": redirect("/here"),
        "/here": page("pear"),
        "/mail": redirect("mailto:a@b.example"),
        "/image": b"GIF89a\0\0",
        "/empty": "",
        "/robots.txt": "User-agent: *\nDisallow: /shut\n",
    }
    first = cli.wfind(site.url, *tests.split(), "-verbose", ok=(0,))
    site.log.clear()
    second = cli.wfind(site.url, *tests.split(), "-verbose")
    assert site.log == []
    assert sorted((second.out + second.err).splitlines()) == sorted((first.out + first.err).splitlines())


@pytest.mark.parametrize("again", [["-refresh"], ["-maxage", "0"]])
def test_copies_are_revalidated_on_request(cli, site, again):
    site.pages["/"] = with_etag("pear")
    cli.wfind(site.url, "pear", ok=(0,))
    cli.wfind(site.url, "pear", *again, ok=(0,))
    assert [seen.headers["If-None-Match"] for seen in site.log] == [None, '"1"']
    site.pages["/"] = with_etag("plum", 2)
    cli.wfind(site.url, "plum", "-maxage", "1h", ok=(1,))
    cli.wfind(site.url, "plum", *again, ok=(0,))
    del site.pages["/"]
    cli.wfind(site.url, "plum", *again, ok=(1,))
    cli.wfind(site.url, "plum", ok=(1,))


def test_offline_uses_copies_of_any_age_and_never_connects(cli, chain):
    cli.wfind(chain.start, "-depth", "1", "fruit")
    chain.log.clear()
    done = cli.wfind(chain.start, "-offline", "-maxage", "0", "fruit")
    assert (done.names, chain.log) == (["0.html", "1.html"], [])
    assert "2.html: no whole copy in the cache (-offline)" in done.err
    cli.wfind(chain.start, "-offline", "-refresh", ok=(2,))


def test_offline_follows_a_page_that_has_moved(cli, site):
    site.pages = {"/a": in_turn("pear", redirect("/b")), "/b": "pear"}
    found = [cli.wfind(f"{site.url}/a", "pear", how).names for how in ("-true", "-refresh", "-offline")]
    assert found == [["a"], ["b"], ["b"]]


def test_a_passing_failure_is_not_remembered_and_loses_no_copy(cli, site):
    site.pages["/"] = in_turn(Reply(500), "pear", Reply(500))
    cli.wfind(site.url, "pear", "-tries", "1", ok=(1,))
    cli.wfind(site.url, "pear", ok=(0,))
    assert "-offline" in cli.wfind(site.url, "pear", "-refresh", "-tries", "1", ok=(1,)).err
    cli.wfind(site.url, "pear", "-offline", ok=(0,))


def test_what_a_server_told_someone_else_is_not_reused(cli, site):
    site.pages = {
        "/": page("", "a"),
        "/a": lambda seen: "pear" if seen.headers["Authorization"] else redirect("/login"),
        "/login": "who are you",
        "/robots.txt": "User-agent: wfind-index\nDisallow: /a\n",
    }
    assert "forbidden" in cli.wfind(site.url, "who").err
    assert cli.wfind(site.url, "who", "-uagent", "friend").names == ["login"]
    assert cli.wfind(site.url, "pear", "-uagent", "friend", "-addheader", "Authorization: s3cret").names == ["a"]
    assert cli.wfind(f"{site.url}/a", "who").names == ["login"]
    assert cli.wfind(f"{site.url}/a".replace("//", "//ann:s3cret@"), "pear").names == ["a"]
    assert b"s3cret" not in cli.stored_bytes()


def test_another_password_does_not_get_the_answers_of_the_first(cli, site):
    site.pages = {"/": lambda seen: seen.headers["X-Key"]}
    for key in ("apple", "pear", "pear"):
        assert cli.wfind(site.url, key, "-addheader", f"X-Key: {key}").lines
    assert site.gets() == ["/", "/"]


def test_a_cut_body_is_never_taken_for_the_whole(cli, site):
    site.pages["/a.txt"] = with_etag("early" + " " * 5000 + "late")
    url = f"{site.url}/a.txt"
    for _ in range(2):
        assert "(-maxsize)" in cli.wfind(url, "-maxsize", "1k", "late", ok=(1,)).err
    assert len(site.log) == 1
    cli.wfind(url, "-offline", "-not", "late", ok=(1,))
    assert "only the beginning" in cli.wfind(url, "-maxsize", "2k", "-download").err
    assert (cli.cwd / "a.txt").stat().st_size == 2048
    assert cli.wfind(url, "late", ok=(0,)).err == ""


def test_a_cut_file_is_never_taken_for_the_whole(cli):
    docs = cli.folder({"a.txt": "early" + " " * 5000 + "late"})
    cli.wfind(docs, "-maxsize", "1k", "late", ok=(1,))
    cli.wfind(docs, "late", ok=(0,))


def test_a_larger_maxsize_fetches_more_of_a_compressed_body(cli, site):
    chance = random.Random(1)
    words = [chance.choice(["pear", "plum", "fig", "lime"]) for _ in range(40_000)]
    site.pages["/a.gz"] = gzip.compress(" ".join([*words[:12_000], "quince", *words[12_000:]]).encode())
    cli.wfind(f"{site.url}/a.gz", "-maxsize", "2k", "quince", ok=(1,))
    cli.wfind(f"{site.url}/a.gz", "-maxsize", "10k", "quince", ok=(0,))


def test_local_files_are_never_stale(cli):
    docs = cli.folder({"a": "pear", "b": "pear"})
    assert cli.wfind(docs, "pear").names == ["a", "b"]
    (docs / "a").unlink()
    cli.folder({"b": "plum now", "c": "pear"})
    assert cli.wfind(docs, "pear", "-offline").names == ["c"]


def test_the_cache_is_an_index_apart_from_the_default(cli, chain):
    cli.wfind(chain.start, "fruit")
    assert cli.query("-index", "cache", "page1") == ["1.html"]
    assert not cli.index.exists()
    assert cli.index.with_name("cache").stat().st_mode & 0o077 == 0


def test_cachesize_evicts_the_oldest(cli, site):
    site.fallback = lambda seen: "pear " + random.Random(seen.path).randbytes(50_000).hex()
    cli.wfind(f"{site.url}/old[1-9]", "pear")
    assert "evicted" in cli.wfind(f"{site.url}/new", "pear", "-cachesize", "1M").err
    left = cli.query("-index", "cache")
    assert "new" in left and len(left) < 10
    assert len(cli.wfind(f"{site.url}/old[1-9]", "pear").names) == 9


@pytest.mark.parametrize(("ending", "status"), [(KeyboardInterrupt, 130), (BrokenPipeError, 141)])
def test_a_search_that_is_cut_short_still_evicts(cli, site, monkeypatch, ending, status):
    def print_one(_, results):
        next(results)
        raise ending

    site.fallback = lambda seen: "pear " + random.Random(seen.path).randbytes(50_000).hex()
    cli.wfind(f"{site.url}/old[1-9]", "pear")
    with monkeypatch.context() as patch:
        patch.setattr(Printer, "print_all", print_one)
        assert "evicted" in cli.wfind(f"{site.url}/new", "pear", "-cachesize", "1M", ok=(status,)).err
    assert "new" in cli.query("-index", "cache")
    cli("verify", "-index", "cache")


def test_two_searches_share_the_cache(cli, site):
    both_running = threading.Barrier(2, timeout=60)
    site.pages = {f"/{n}": lambda seen: page(f"pear {seen.at}") for n in range(30)}
    site.pages |= dict.fromkeys(("/a", "/b"), lambda _: (both_running.wait(), page("", *range(30)))[1])
    running = [cli.start(f"{site.url}/{start}", "pear", "-refresh", "-lines", program="wfind") for start in "ab"]
    for process in running:
        out, err = process.communicate(timeout=60)
        assert (process.returncode, len(out.splitlines()), err) == (0, 30, "")
    site.log.clear()
    assert len(cli.wfind(f"{site.url}/{{a,b}}", "pear").names) == 30
    assert site.log == []
