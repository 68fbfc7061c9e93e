import pytest

from wfind_index.extract.document import capabilities, extract
from wfind_index.extract.pdf import postscript
from wfind_index.extract.source import Source
from wfind_index.text.words import words

needs_ghostscript = pytest.mark.skipif(not postscript.ghostscript(), reason="Ghostscript is not installed")

TWO_PAGES = rb"""%!PS-Adobe-3.0
%%Title: (Two pages)
%%BeginProlog
/say { /Helvetica findfont 12 scalefont setfont 72 700 moveto show showpage } def (unused) pop
%%EndProlog
%%Page: 1 1
(plum \(red\) j\141m) say % (a comment)
%%Page: 2 2
(second (inner) page) say
"""
PAGES = [["plum", "red", "jam"], ["second", "inner", "page"]]


@pytest.fixture
def without_ghostscript(monkeypatch):
    monkeypatch.setenv("PATH", "")


@needs_ghostscript
def test_through_ghostscript():
    document = extract(Source(TWO_PAGES))
    assert (document.type, document.title, document.problem) == ("application/postscript", "Two pages", "")
    assert [words(page) for page in document.text.split("\f")] == PAGES


@needs_ghostscript
def test_a_document_cannot_touch_files(tmp_path):
    target = tmp_path / "written"
    document = extract(Source(f"%!PS\n({target}) (w) file (x) writestring\n".encode()))
    assert not target.exists()
    assert "could not run" in document.problem


@needs_ghostscript
def test_an_endless_program_is_stopped(monkeypatch):
    monkeypatch.setattr(postscript, "GHOSTSCRIPT_SECONDS", 0.2)
    document = extract(Source(b"%!PS\n(still found) pop {} loop"))
    assert "limit" in document.problem
    assert words(document.text) == ["still", "found"]


def test_from_strings(without_ghostscript):
    document = extract(Source(TWO_PAGES))
    assert [words(page) for page in document.text.split("\f")] == PAGES
    assert document.title == "Two pages"
    assert "Ghostscript is not installed" in document.problem
    assert any(not entry.works and "Ghostscript" in entry.hint for entry in capabilities())


@pytest.mark.parametrize(
    "body",
    [
        rb"/grops (an interf)72 96 Q(ace to \214les)-.1 E(here)2.5 E",
        rb"TeXDict (an)f(in)m(terface)g(to)h(\014les)g(here)",
    ],
)
def test_kerned_strings_are_joined(without_ghostscript, body):
    assert words(extract(Source(b"%!PS\n" + body)).text) == ["an", "interface", "to", "files", "here"]
