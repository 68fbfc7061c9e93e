import gzip

import pytest

from tests.support.containers import zipped
from wfind_index.extract.document import extract
from wfind_index.extract.source import Source

LINES = "Der Zug nach München fährt über Nürnberg.\n".encode() * 500
STRAY = LINES + b"caf\xe9\n" + LINES


def test_it_holds_until_another_is_given(cli):
    docs = cli.folder({"a.txt": STRAY})
    cli("crawl", docs, "-charset", "UTF8")
    cli.folder({"a.txt": STRAY + b"more", "b.txt": STRAY})
    for command in (["refresh"], ["reindex"], ["crawl", docs]):
        cli(*command)
        assert cli.query("München") == ["a.txt", "b.txt"]
    cli("reindex", "-charset", "latin1")
    assert cli.query("MÃ¼nchen") == ["a.txt", "b.txt"]


def test_an_unchanged_file_is_read_again_with_it(cli):
    docs = cli.folder({"a.txt": "кот".encode("mac-cyrillic")})
    cli("crawl", docs, "-charset", "latin1")
    cli("crawl", docs, "-charset", "x-mac-cyrillic")
    assert cli.query("кот") == ["a.txt"]


@pytest.mark.parametrize(
    "data, header",
    [
        ("<html>кот".encode("cp1251"), ""),
        ("<html>кот".encode("utf-8-sig"), ""),
        ("<html>кот".encode("koi8-r"), "koi8-r"),
        ("<html><meta charset=koi8-r>кот".encode("koi8-r"), ""),
        ('<?xml version="1.0" encoding="koi8-r"?><a>кот</a>'.encode("koi8-r"), ""),
        ("<html>кот".encode("cp1251"), "nonsense"),
    ],
)
def test_it_is_only_for_text_that_declares_none(data, header):
    assert extract(Source(data, header, default_charset="cp1251")).text.strip() == "кот"


def test_an_unknown_name_is_refused(cli):
    assert "'klingon' is not a charset" in cli("crawl", ".", "-charset", "klingon", ok=(2,)).err


def test_the_summary_names_a_guess_and_nothing_else(cli, site):
    declared = {
        "plain.txt": LINES,
        "marked.txt": "Grüße".encode("utf-16"),
        "meta.html": b"<html><meta charset=latin1>caf\xe9",
        "packed.xml.gz": gzip.compress(b'<?xml version="1.0" encoding="latin1"?><a>caf\xe9</a>'),
        "own.rtf": rb"{\rtf1\ansi caf\'e9}",
    }
    docs = cli.folder({**declared, "stray.txt": STRAY, "a.zip": zipped({"inner.txt": STRAY})})
    site.pages = {"/": (200, {"Content-Type": "text/plain; charset=latin1"}, b"caf\xe9")}
    said = cli("crawl", docs, site.url).err
    assert "2 whose charset was guessed" in said and "a.zip!/inner.txt" in said
    assert f"stray.txt: read as {extract(Source(STRAY)).charset}; if that is wrong, give -charset" in said
    assert "guessed" not in cli("crawl", docs, "-charset", "latin1").err


@pytest.mark.parametrize("charset", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", ["Grüße 😀\nzwei\n", "<!doctype html><title>Tür</title><p>Grüße", "<p>Grüße</p>"])
def test_wide_text_with_its_mark_is_read_like_any(charset, text):
    wide, plain = extract(Source(f"\ufeff{text}".encode(charset))), extract(Source(text.encode()))
    assert (wide.type, wide.text, wide.charset) == (plain.type, plain.text, charset)


def test_an_import_names_its_guesses(cli):
    cli("crawl", cli.folder({"plain.txt": LINES, "stray.txt": STRAY, "a.zip": zipped({"inner.txt": STRAY})}))
    cli("export", "all.warc")
    said = cli("import", "all.warc", "-index", "copy").err
    assert "2 documents whose charset was guessed" in said and "a.zip!/inner.txt: read as" in said
    assert "guessed" not in cli("import", "all.warc", "-index", "other", "-charset", "latin1").err
