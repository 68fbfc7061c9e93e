import gzip
import io
import random
import subprocess
import sys
import zipfile

import pytest

from tests.support.pdfs import lines, make_pdf
from wfind_index.extract import registry
from wfind_index.extract.document import as_plain, capabilities, extract, sniff_type, worth_reading
from wfind_index.extract.model import Extracted, Link
from wfind_index.extract.source import Source
from wfind_index.extract.text import plain

NOISE = random.Random(2).randbytes(20_000)
VIDEO = b"\0\0\0\x18ftypmp42" + NOISE


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "data, expected",
    [
        (b"", "text/plain"),
        (b"\xef\xbb\xbf\n<!-- a -->\n<!DOCTYPE HTML><P>x", "text/html"),
        ("<html>x".encode("utf-16"), "text/html"),
        (b"<p>a fragment", "text/html"),
        (b'<?xml version="1.0"?><!DOCTYPE html PUBLIC "x" "y"><html/>', "text/html"),
        (b"Warning: no config\n<html><body>x</body></html>", "text/html"),
        (b"<html><pre>\n\n## not Markdown\n\n</pre>", "text/html"),
        (b"Use the <p> tag for a paragraph.\n", "text/plain"),
        (b"<?php echo 1 ?><html></html>", "text/plain"),
        (b"<ada> hello\n<bob> hi\n", "text/plain"),
        (b"# Tea\r\n\r\nBoil it.\r\n", "text/markdown"),
        (b"#!/bin/sh\n\n## Set up\n\nls\n", "text/plain"),
        (b"A PDF starts with %PDF-1.4 and so on", "text/plain"),
        (b"ID3 tags and GIF89a are formats", "text/plain"),
        (b"<config><a>1</a></config>\n", "application/xml"),
        (b'.\\" comment\n.\\"\n.de Sp\n..\n.IX Title\n.TH A 1\n', "text/troff"),
        (b"'\\\" t\r\n.Dd today\r\n", "text/troff"),
        (b".so man1/other.1\n", "text/troff"),
        (b".so files are libraries\n", "text/plain"),
        (b".git\n.env\n", "text/plain"),
        (b"{\\rtf1 x}", "application/rtf"),
        (b"%!PS-Adobe-3.0\n", "application/postscript"),
        (b"%!TEX root = main.tex\n", "text/plain"),
        (b"\x89PNG\r\n\x1a\n", "image/png"),
        (b"ID3\x03\x00", "audio/mpeg"),
        (zipped(mimetype="application/epub+zip"), "application/epub+zip"),
        (zipped(mimetype="application/vnd.oasis.opendocument.text"), "application/vnd.oasis.opendocument.text"),
        (zipped(**{"word/notes.txt": "x"}), "application/zip"),
    ],
)
def test_type_comes_from_content(data, expected):
    assert sniff_type(data) == expected


@pytest.mark.parametrize(
    "data, kind",
    [(VIDEO, "video/mp4"), (zipped(a="text"), "application/zip"), (bytes(9000), "application/octet-stream")],
    ids=["video", "zip", "disk image"],
)
def test_types_without_text_are_no_problem(data, kind):
    assert extract(Source(data)) == Extracted(kind, len(data), readable=False)
    assert not worth_reading(data[:8192])
    assert as_plain(Source(data)) is None


def test_a_document_whose_telling_members_come_last_is_worth_reading():
    data = zipped(**{"word/media/image1.png": NOISE, "[Content_Types].xml": "<Types/>"})
    assert worth_reading(data[:8192])
    assert sniff_type(data).endswith("wordprocessingml.document")


def test_an_empty_file_is_readable():
    assert extract(Source(b"")) == Extracted("text/plain", 0, charset="utf-8")


def test_as_plain():
    assert as_plain(Source(gzip.compress(b"<meta charset=koi8-r>\r\n\xcb\xcf\xd4"))) == "<meta charset=koi8-r>\nкот"
    assert as_plain(Source(gzip.compress(b"cut short")[:12])) is None


def test_output_can_be_stored(monkeypatch):
    bad = "a\0b\ud800"
    dirty = Extracted("x/y", 0, bad, bad, headers=[(bad, bad)], links=[Link(bad, "a.href")], anchors=[(bad, 1)])
    monkeypatch.setattr(plain, "read", lambda source: dirty)
    document = extract(Source(b"text"))
    strings = {document.text, document.title, *document.headers[0], document.links[0].href, document.anchors[0][0]}
    assert strings == {"a b\ufffd"}


@pytest.mark.parametrize(
    "error, cause",
    [
        (MemoryError(), "limit on memory"),
        (RecursionError(), "limit on nesting"),
        (ModuleNotFoundError(name="webvtt.parser"), "needs the Python package webvtt"),
        (type("PanicException", (BaseException,), {})("index out of range"), "damaged: index out of range"),
    ],
)
def test_a_readers_failure_is_the_documents_problem(monkeypatch, error, cause):
    def fail(source):
        raise error

    monkeypatch.setattr(plain, "read", fail)
    document = extract(Source(b"text"))
    assert (document.type, document.size, document.readable) == ("text/plain", 4, False)
    assert cause in document.problem


def test_every_cut_of_a_page_is_readable(capfd):
    page = b'<html><meta charset="utf-8"><title>t</title><!-- c --><p id=a>x &amp; <a href="y">z</a><pre>p</pre><meta>'
    assert all(extract(Source(page[:length])).readable for length in range(len(page)))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
def test_a_damaged_pdf_is_read_or_has_a_cause(reader):
    generator = random.Random(3)
    for _ in range(40):
        data = bytearray(make_pdf(lines("some text")))
        data[generator.randrange(9, len(data))] = generator.randrange(32, 127)
        document = extract(Source(bytes(data), pdfreader=reader))
        assert document.readable != bool(document.problem)


def test_plug_ins(tmp_path, monkeypatch):
    (tmp_path / "shout.py").write_text(
        "from wfind_index.extract.model import Extracted\n"
        "from wfind_index.extract.registry import Format\n"
        "FORMAT = Format('Shout', lambda data: 'text/x-shout' if data.startswith(b'SHOUT') else '', 'shout')\n"
        "MODULES = ('no_such_module',)\n"
        "def read(source): return Extracted('text/x-shout', 0, source.data[5:].decode().upper())\n"
    )
    metadata = tmp_path / "shout-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: shout\nVersion: 1.0\n")
    (metadata / "entry_points.txt").write_text("[wfind_index.formats]\nshout = shout:FORMAT\nbroken = shout:MISSING\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(registry, "plugins", registry.plugins.__wrapped__)
    assert extract(Source(gzip.compress(b"SHOUThey"))) == Extracted("text/x-shout", 8, "HEY")
    hints = {entry.name: entry.hint for entry in capabilities() if not entry.works}
    assert hints["Shout"] == "pip install no_such_module"
    assert "does not load" in hints["broken"]
    assert "PDF" not in hints


def test_sniffing_loads_no_parser():
    script = (
        "import sys; from wfind_index.extract.document import worth_reading; worth_reading(b'<html>');"
        "print([name for name in ('lxml', 'w3lib', 'pypdfium2', 'pdfminer') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
