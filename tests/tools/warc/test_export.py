import gzip
import json
import os

import pytest
from warcio.archiveiterator import ArchiveIterator

from tests.support.server import Reply, page, redirect
from wfind_index.tools.warc.exporter import Exporter


@pytest.fixture
def crawled(cli, site):
    coded = {"Content-Encoding": "gzip", "Content-MD5": "x", "X-Name": "é"}
    site.pages = {
        "/": page("home", "old"),
        "/old": redirect("/a.html", 301),
        "/a.html": Reply(200, coded, gzip.compress(page("mango é\u2028x", title="A").encode())),
    }
    docs = cli.folder({"my note.txt": "mango pie", "empty": ""})
    os.utime(docs / "my note.txt", (1e9, 1e9))
    cli("crawl", f"{site.url}/", docs)


@pytest.mark.parametrize("name", ["all.warc.gz", "all.WARC"])
def test_round_trip(cli, site, crawled, name):
    assert "4 documents and 1 redirect" in cli("export", name).err
    kinds = []
    with open(name, "rb") as file:
        for record in ArchiveIterator(file, check_digests="raise"):
            body = record.raw_stream.read()
            kinds.append(record.rec_type)
            assert record.digest_checker.passed
            if http := record.http_headers:
                assert http["Content-Length"] == str(len(body))
                assert "Content-Encoding" not in http and "Content-MD5" not in http
    assert kinds == ["warcinfo", "resource", "resource", "response", "response", "response"]
    data = (cli.cwd / name).read_bytes()
    assert data.startswith(b"\x1f\x8b" if name.endswith("gz") else b"WARC/")
    cli("import", "-", "-index", "second", stdin=data)
    imported = cli("query", "-json", "-index", "second").json
    assert imported == [hit | {"index": "second", "source": ""} for hit in cli("query", "-json").json]
    assert "mango" in cli("show", f"{site.url}/old", "-index", "second").out


def test_json_lines_of_a_query(cli, site, crawled):
    cli("export", "some.jsonl.gz", "mango")
    text = gzip.decompress((cli.cwd / "some.jsonl.gz").read_bytes()).decode()
    note, web = map(json.loads, text.splitlines())
    assert (note["text"], note["modified"], web["title"]) == ("mango pie", "2001-09-09T01:46:40Z", "A")
    assert web["text"].strip() == cli("show", web["url"]).out.strip()
    assert cli("export", "-", "-format", "jsonl", "mango", "-in", site.url).json == [web]


def test_the_old_file_stays_unless_the_new_one_is_complete(cli, crawled, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    (cli.cwd / "a.warc").write_text("before")
    assert "was not written" in cli("export", "a.warc", "absent", ok=(1,)).err
    assert "give -format" in cli("export", "mango", ok=(2,)).err
    monkeypatch.setattr(Exporter, "add_redirects", full)
    assert "a.warc: No space left" in cli("export", "a.warc", ok=(2,)).err
    assert {path.name: path.read_text() for path in cli.cwd.iterdir()} == {"a.warc": "before"}


def test_json_never_ends_up_in_a_file_named_warc(cli):
    cli("crawl", cli.folder({"a.txt": "mango"}))
    assert "contradict" in cli("export", "a.warc", "-json", ok=(2,)).err
    (cli.home / ".wfind/wfindrc").write_text("json\n")
    cli("export", "a.warc")
    assert (cli.cwd / "a.warc").read_bytes().startswith(b"WARC/")
