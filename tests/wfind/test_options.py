"""The effect of each global and pipe section option of the manual."""

import ast
import gzip
import os
import threading
from pathlib import Path

from tests.support.server import Reply, page, redirect, stall
from wfind_index.language import options
from wfind_index.version import VERSION


def test_every_option_of_the_manual_has_a_test_that_uses_it():
    tested = set()
    for name in ("test_options.py", "test_tests.py"):
        for function in ast.parse(Path(__file__).with_name(name).read_text()).body:
            option = getattr(function, "name", "").removeprefix("test_")
            if any(isinstance(node, ast.Constant) and node.value == f"-{option}" for node in ast.walk(function)):
                tested.add(option)
    assert {option.name for option in options.MANUAL} - tested == set()


def test_depth(cli, chain):
    assert cli.wfind(chain.start, "fruit").names == ["0.html", "1.html", "2.html"]
    done = cli.wfind(chain.start, "-depth", "1", "fruit")
    assert done.names == ["0.html", "1.html"]
    assert "1 URL past the depth limit (-depth)" in done.err


def test_gdepth(cli, chain):
    assert cli.wfind(chain.start, "page2", "|", "-nostart", "fruit").names == ["3.html"]
    assert cli.wfind(chain.start, "page2", "|", "-nostart", "fruit", "-gdepth", "4").names == ["3.html", "4.html"]
    assert "(-gdepth)" in cli.wfind(chain.start, "-gdepth", "0", "fruit").err


def test_max(cli, chain):
    assert cli.wfind(chain.start, "-max", "2", "fruit").names == ["0.html", "1.html"]
    assert chain.gets() == ["/0.html", "/1.html"]
    later = "|", "-max", "unlimited", "-depth", "1", "fruit"
    assert cli.wfind(chain.start, "-max", "1", "fruit", *later).names == ["0.html", "1.html"]


def test_nostart(cli, site):
    site.pages = {"/a": redirect("/b"), "/b": page("", "a", "b", "c")}
    assert cli.wfind(f"{site.url}/a", "-nostart", "-type", "html").names == []
    assert cli.wfind(f"{site.url}/a", "-nostart").names == ["c"]
    assert cli.wfind(f"{site.url}/a", "-nostart", "-nonostart").names == ["b", "c"]


def test_follow(cli, site):
    site.pages["/"] = '<html><a href="a">a</a><img src="i"><script src="s"></script>'
    for tags, expected in (("img", "i"), ("+img.src", "ai"), ("-a", ""), ("script.src, a", "as"), ("all", "ais")):
        assert cli.wfind(site.url, "-nostart", "-depth", "1", "-follow", tags).names == list(expected)


def test_linktext(cli, site):
    site.pages["/"] = '<html><a href="a">Next page</a><a href="b">next book</a><a href="c">up</a>'
    links = site.url, "-nostart", "-depth", "1"
    assert cli.wfind(*links, "-linktext", "next").names == ["a", "b"]
    assert cli.wfind(*links, "-linktext", "(", "next", "-not", "book", "-o", "up", ")").names == ["a", "c"]
    assert "-linktext" in cli.wfind(*links, "-linktext", "-name", "a", ok=(2,)).err


def test_while(cli, chain):
    assert cli.wfind(chain.start, "-while", "page0", "fruit").names == ["0.html", "1.html"]
    undecided = chain.start, "-while", "-header", "author", "ada", "fruit"
    assert len(cli.wfind(*undecided).names) == 3
    assert cli.wfind(*undecided, "-pessimistic").names == ["0.html"]


def test_plainurls(cli, site):
    site.pages["/a.txt"] = f"See {site.url}/b.txt, or write to mailto:c@d.example."
    links = f"{site.url}/a.txt", "-nostart", "-depth", "1", "-linktext", "nothing"
    assert cli.wfind(*links).names == []
    assert cli.wfind(*links, "-plainurls").names == ["b.txt"]


def test_samedomain(cli, web):
    web.pages["http://en.one.co.uk/"] = page("", "http://de.one.co.uk/near", "http://two.co.uk/far")
    web.pages["http://search.yahoo.com/"] = page("", "http://two.co.uk/far")
    links = "-nostart", "-depth", "1"
    done = cli.wfind("http://en.one.co.uk/", *links)
    assert done.names == ["near"]
    assert "1 link to other domains not followed (-nosamedomain)" in done.err
    assert cli.wfind("http://en.one.co.uk/", *links, "-nosamedomain").names == ["far", "near"]
    assert cli.wfind("http://search.yahoo.com/", *links).names == ["far"]
    assert cli.wfind("http://search.yahoo.com/", *links, "-samedomain").names == []


def test_symlinks(cli):
    docs, away = cli.folder({"a.txt": "pear"}), cli.folder({"b.txt": "pear"}, "away")
    for name, target in {"file": away / "b.txt", "folder": away, "loop": docs, "dead": docs / "none"}.items():
        os.symlink(target, docs / name)
    done = cli.wfind(docs, "-depth", "0", "pear")
    assert (done.names, done.err) == (["a.txt"], "4 symbolic links not followed (-symlinks)\n")
    done = cli.wfind(docs, "-depth", "0", "pear", "-symlinks")
    assert done.names == ["a.txt", "b.txt", "file"]
    assert "dead symbolic link" in done.err


def test_unrestricted(cli, chain):
    docs = cli.folder({"saved.html": page("", chain.start)})
    assert "(-unrestricted)" in cli.wfind(docs / "saved.html", "page0").err
    assert cli.wfind(docs, "-unrestricted", "page0").names == []
    assert chain.log == []
    assert cli.wfind(docs / "saved.html", "-unrestricted", "page0").names == ["0.html"]
    assert cli.wfind(docs, "-unrestricted", "|", "page0").names == ["0.html"]


def test_transform(cli, chain):
    rule = r'$_ = "" if /1\.html/; s/\d\.html/same/'
    assert cli.wfind(chain.start, "-transform", rule).names == ["same", "same"]
    assert cli.wfind(chain.start, "-transform", rule, "|", "-transform", "", "-depth", "0").names == ["same"]
    inherited = chain.start, "-depth", "0", "-transform", "s/$/x/", "|"
    assert cli.wfind(*inherited).names == ["0.htmlxx"]


def test_print(cli, site):
    modified = {"Last-Modified": "Tue, 02 Jan 2001 03:04:05 GMT"}
    site.pages = {"/": page("", "a"), "/a": page("", "b.txt"), "/b.txt": Reply(200, modified, "four")}
    assert cli.wfind(site.url, "-name", "txt", "-print", "trace time,size type url").lines == [
        f"{site.url}/b.txt\ttext/plain\t4\t2001-01-02T03:04:05Z",
        f"    {site.url}/a",
        f"    {site.url}/",
    ]
    assert "/b.txt" not in site.gets()
    path = cli.folder({"sub/a b.txt": "x"}) / "sub/a b.txt"
    columns, remark = cli.wfind(path.parent.parent, "-print", "all").lines
    assert columns.split("\t")[:4] == [path.as_uri(), str(path), "text/plain", "1"]
    assert "no trace" in remark


def test_download(cli, site):
    packed = gzip.compress(b"quince")
    site.pages = {"/a.txt.gz": packed, "/b.txt": "plum"}
    cli.wfind(f"{site.url}/{{a.txt.gz,b.txt}}", "-download", "quince")
    assert {path.name: path.read_bytes() for path in cli.cwd.iterdir()} == {"a.txt.gz": packed}


def test_decompress(cli, site):
    site.pages["/a.txt.gz"] = gzip.compress(b"quince")
    cli.wfind(f"{site.url}/a.txt.gz", "-decompress")
    assert {path.name: path.read_bytes() for path in cli.cwd.iterdir()} == {"a.txt": b"quince"}


def test_downxform(cli, site):
    site.pages = {"/2009/a.txt": "a", "/b.txt": "b", "/c.txt": "c"}
    rule = r's!.*/(\d+)/(.*)!$1/day-$2!; $_ = "" if /b\.txt/'
    cli.wfind(f"{site.url}/{{2009/a,b,c}}.txt", "-downxform", rule)
    saved = {str(path.relative_to(cli.cwd)): path.read_text() for path in cli.cwd.rglob("*.txt")}
    assert saved == {"2009/day-a.txt": "a", "b.txt": "b", "c.txt": "c"}


def test_echo(cli, site):
    arguments = f"{site.url}/x/../[1-5]", "-echo", "-dep", "1", "a", "-o", "b", "|", "c"
    shown = cli.wfind(*arguments, ok=(0,)).out
    first, second = shown.split("Pipe section 2")
    assert f"  {site.url}/3\n  ... and 2 more\n" in first
    assert all(line in first for line in ("-depth 1\n", "-gdepth 3  (default)", "-samedomain on", "-symlinks off"))
    assert all(line in second for line in ("-depth 1\n", "-samedomain off", "tests: c"))
    assert all(part in cli.wfind(*arguments, "-verbose").out for part in ("/x/../[1-5]", f"{site.url}/5"))
    assert site.log == []


def test_status(cli, site):
    brief, full = (cli.wfind(site.url, "-status", *more, ok=(0,)).out for more in ([], ["-verbose"]))
    assert "PDF" in brief
    assert "pdfium" in full.lower() and "pdfium" not in brief.lower()
    assert site.log == []


def test_version(cli):
    assert cli.wfind("-version", ok=(0,)).out == f"wfind-index {VERSION}\n"


def test_holdoff(cli, chain):
    def pause(*arguments):
        chain.log.clear()
        cli.wfind(*arguments, "-refresh", "fruit")
        first, second = (seen.at for seen in chain.log if seen.path != "/robots.txt")
        return second - first

    assert pause(chain.start, "-depth", "1", "-holdoff", "0.4") > 0.2
    # Were the hour observed, these would not end.
    assert pause(f"{chain.url}/[0-1].html", "-depth", "0", "-holdoff", "3600") < 3600
    chain.pages["/robots.txt"] = "User-agent: *\nCrawl-delay: 0\n"
    assert pause(chain.start, "-depth", "1", "-holdoff", "-3600") < 3600


def test_maxsize(cli, site):
    site.pages["/a.txt"] = "early" + " " * 2000 + "late"
    done = cli.wfind(f"{site.url}/a.txt", "-maxsize", "1k", "early", "-not", "late")
    assert done.names == ["a.txt"]
    assert "(-maxsize)" in done.err


def test_redirects(cli, site):
    site.pages = {"/0": "pear"} | {f"/{n}": redirect(f"/{n - 1}") for n in range(1, 9)}
    assert cli.wfind(f"{site.url}/7", "pear").names == ["0"]
    assert f"{site.url}/8: more than 7 redirects" in cli.wfind(f"{site.url}/8", "pear", ok=(1,)).err
    assert cli.wfind(f"{site.url}/8", "pear", "-redirects", "8").names == ["0"]
    assert cli.wfind(f"{site.url}/1", "pear", "-redirects", "0").names == []


def test_slaves(cli, site):
    together = threading.Barrier(3, timeout=20)
    site.fallback = lambda _: (together.wait(), "pear")[1]
    assert len(cli.wfind(f"{site.url}/[1-3]", "-slaves", "3", "pear").names) == 3
    site.log.clear()
    site.fallback = "pear"
    assert len(cli.wfind(f"{site.url}/[a-z]", "-slaves", "0", "pear").names) == 26
    assert len({seen.port for seen in site.log}) == 1


def test_timeout(cli, site):
    site.pages = {"/slow": stall(), "/quick": "pear"}
    done = cli.wfind(f"{site.url}/slow", "-timeout", "0.1", "-tries", "1", "pear", ok=(1,))
    assert "timed out after 0.1 s (-timeout)" in done.err


def test_uagent(cli, chain):
    chain.pages["/robots.txt"] = "User-agent: picky\nDisallow: /\n"
    assert cli.wfind(chain.start, "-uagent", "picky/1.0", "fruit").names == ["0.html"]
    assert {seen.headers["User-Agent"] for seen in chain.log} == {"picky/1.0"}


def test_silent(cli, site):
    loose = site.url, "(", "a", "b", "-wordnear", "9", ")", "c", "-wordnear", "2"
    assert all(part in cli.wfind(*loose).err for part in ("warning", "404"))
    assert cli.wfind(*loose, "-silent").err == ""


def test_verbose(cli, site):
    missing = f"{site.url}/[1-5]", "pear"
    assert cli.wfind(*missing).err.count("404 Not Found") == 3
    assert cli.wfind(*missing, "-verbose", "-silent").err.count("404 Not Found") == 5
