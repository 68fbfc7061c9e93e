"""Which kind of text a file is."""

import gzip
import io
import zipfile

import pytest

from wfind_index.extract.document import extract
from wfind_index.extract.source import Source

FRAGMENT = '<p align="center">Logo</p>\n\nBells\n=====\n'
MAIL = "From: a@example.org\nTo: b@example.org\nSubject: Tea\n\nBoil it.\n"
MARKDOWN = "# Tea\n\n## Water\n\nBoil it.\n"
PROJECT = '<Project><Reference Include="kettle"/></Project>\n'


@pytest.mark.parametrize(
    "url, text, expected",
    [
        ("file:///README.md", FRAGMENT, "text/markdown"),
        ("file:///README.MD.gz", FRAGMENT, "text/markdown"),
        ("http://h/a.mdx?raw=1", "import a from 'a';\nlet b = 1;\n", "text/markdown"),
        ("http://h/llms-full.txt", "Tea\n", "text/markdown"),
        ("file:///a.html", "Words first", "text/html"),
        ("file:///a.vue", FRAGMENT, "text/plain"),
        ("file:///a.php", FRAGMENT, "text/plain"),
        ("http://h/a.php", FRAGMENT, "text/html"),
        ("http://h/a.zip!/a.php", FRAGMENT, "text/plain"),
        ("http://h/blob/README.md", "<!doctype html><p>Tea", "text/html"),
        ("file:///ls.txt", ".TH LS 1\n.SH NAME\nls\n", "text/troff"),
        ("file:///a.txt", MAIL, "text/plain"),
        ("file:///a.patch", MAIL, "text/plain"),
        ("file:///1700000000.M1.host", MAIL, "message/rfc822"),
        ("file:///a.txt", MARKDOWN, "text/plain"),
        ("file:///a.sh", MARKDOWN, "text/plain"),
        ("file:///Makefile", MARKDOWN, "text/plain"),
        ("file:///.gitignore", MARKDOWN, "text/plain"),
        ("file:///README", MARKDOWN, "text/markdown"),
        ("file:///a.csproj", PROJECT, "text/plain"),
        ("file:///pom.xml", PROJECT, "text/plain"),
        ("file:///a.xml", PROJECT, "application/xml"),
        ("file:///a.yaml", MARKDOWN, "text/plain"),
        ("file:///a.yaml", "openapi: 3.1.0\npaths: {}\n", "application/openapi"),
        ("file:///video.ts", "G\0\1\2" * 50, "application/octet-stream"),
    ],
)
def test_type(url, text, expected):
    assert extract(Source(text.encode(), url=url)).type == expected


def test_the_same_bytes_read_by_each_of_their_names(cli):
    data = b'Bells\n=====\n\n<p title="brass">Ring.</p>\n'
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as members:
        members.writestr("in.md", data)
        members.writestr("in.html", data)
        members.writestr("mail.txt", "From a Mon Jan 1 00:00:00 2001\n" + MAIL)
    docs = cli.folder({"a.md": data, "a.txt": data, "a.html": data, "b.md.gz": gzip.compress(data)})
    cli.folder({"c.zip": archive.getvalue()})
    for command in (["crawl", docs], ["reindex"]):
        cli(*command)
        assert [name.rpartition("/")[2] for name in cli.query("brass")] == ["a.md", "a.txt", "b.md.gz", "in.md"]
        assert [name.rpartition("/")[2] for name in cli.query("Boil")] == ["mail.txt"]
        for name in ("a.md", "b.md.gz", "c.zip!/in.md"):
            assert "Bells" in cli("show", docs / name, "-outline").out


@pytest.mark.parametrize(
    "text",
    [
        '{"openapi": "3.1.0", "info": {"title": "Crème brûlée à Noël"}, "paths": {}}',
        '{"cells": [{"cell_type": "markdown", "source": "Crème brûlée à Noël"}]}',
    ],
)
@pytest.mark.parametrize("charset", ["cp1252", "utf-16", "utf-8-sig"])
def test_json_is_decoded_like_any_text(text, charset):
    assert "Crème brûlée à Noël" in extract(Source(text.encode(charset))).text
