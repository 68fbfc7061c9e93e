import io
import os
import shutil
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont

from tests.support.containers import zipped
from tests.support.pdfs import PICTURE, lines, make_pdf

STAND_IN = """
import sys, time
if sys.argv[1] == "--list-langs":
    sys.exit(print("List of available languages (2):\\ndeu\\neng"))
sys.stdin.buffer.read()
time.sleep({pause})
with open({log!r}, "a") as log:
    log.write("x")
print("boiler in", sys.argv[sys.argv.index("-l") + 1])
"""
MIXED = make_pdf(lines("typed words"), PICTURE)


def picture(kind, text="", angle=0):
    image, data = Image.new("L", (1240, 400), 255), io.BytesIO()
    ImageDraw.Draw(image).text((80, 60), text, font=ImageFont.load_default(40))
    image.rotate(angle, expand=True).save(data, kind, resolution=150)
    return data.getvalue()


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Installs a Tesseract that reads the same in every picture, and gives a function that counts its runs."""

    def install(pause=0):
        program, log = tmp_path / "bin/tesseract", tmp_path / "runs"
        program.parent.mkdir()
        log.touch()
        program.write_text(f"#!{sys.executable} -S\n" + STAND_IN.format(log=str(log), pause=pause))
        program.chmod(0o755)
        monkeypatch.setenv("PATH", f"{program.parent}{os.pathsep}{os.environ['PATH']}")
        return lambda: len(log.read_text())

    return install


@pytest.mark.skipif(not shutil.which("tesseract"), reason="needs Tesseract")
def test_tesseract_reads_images_and_scans(cli):
    text = "The boiler warranty ends in March\nand must be renewed by the owner\nbefore the winter season begins"
    docs = cli.folder(
        {"a.png": picture("PNG", text), "b.pdf": picture("PDF", text), "c.jpg": picture("JPEG", text, 90)}
    )
    assert "-ocr" in cli("crawl", docs).err
    cli("crawl", docs, "-ocr")
    assert cli.query("boiler warranty", "-pessimistic") == ["a.png", "b.pdf", "c.jpg"]


def test_only_pages_without_text_are_read_and_hits_say_so(cli, stand_in):
    runs = stand_in()
    cli("crawl", cli.folder({"a.pdf": MIXED, "b.pdf": make_pdf(lines("typed too"))}), "-ocr")
    assert runs() == 1
    assert cli("query", "boiler", "-lines").out.endswith("a.pdf:p2:boiler in eng\n")
    assert [hit["ocr"] for hit in cli("query", "typed", "-json").json] == [True, False]
    assert "text from OCR" in cli("search", "boiler").out
    assert "text from OCR" in cli("search", "boiler", "-passages").out
    assert "OCR" not in cli("search", "typed words").out


def test_it_is_neither_repeated_nor_lost(cli, site, stand_in):
    runs = stand_in()
    files = {"a.pdf": MIXED, "b.png": picture("PNG"), "c.zip": zipped({"d.pdf": MIXED + b" "})}
    site.pages = {"/e.pdf": (200, {}, MIXED + b"\n")}
    docs = cli.folder(files)
    cli("crawl", docs, f"{site.url}/e.pdf", "-ocrlang", "deu")
    cli.folder(files)
    for command in (["refresh"], ["reindex"], ["crawl", docs, f"{site.url}/e.pdf"], ["refresh"], ["reindex", "-ocr"]):
        cli(*command)
        assert (runs(), cli.query("boiler in deu", "-pessimistic")) == (4, ["a.pdf", "b.png", "d.pdf", "e.pdf"])
    cli.folder({"a.pdf": MIXED + b"  "})
    cli("crawl", docs)
    assert (runs(), len(cli.query("boiler in deu", "-pessimistic"))) == (5, 4)


def test_reindex_adds_it_later_and_changes_the_language(cli, stand_in):
    stand_in()
    cli("crawl", cli.folder({"a.pdf": MIXED}))
    cli("reindex", "-ocr")
    cli("refresh")
    assert cli.query("boiler in eng") == ["a.pdf"]
    cli("reindex", "-ocrlang", "deu,eng")
    assert cli.query("boiler in deu eng") == ["a.pdf"]
    cli("reindex", "-noocr")
    assert cli.query("boiler") == []


def test_each_page_has_the_whole_limit_on_time(cli, stand_in):
    stand_in(pause=0.5)
    cli("crawl", cli.folder({"a.pdf": make_pdf(*[PICTURE] * 7)}), "-ocr", "-parsetime", "3")
    assert cli("query", "boiler", "-lines").out.count("boiler") == 7


def test_what_is_missing_is_named_before_the_crawl(cli, site, stand_in, monkeypatch):
    stand_in()
    assert "apt install tesseract-ocr-chi-sim`" in cli("crawl", site.url, "-ocrlang", "eng+chi_sim", ok=(2,)).err
    monkeypatch.setenv("PATH", "")
    assert "apt install tesseract-ocr " in cli("crawl", site.url, "-ocr", ok=(2,)).err
    assert (site.log, cli.index.exists()) == ([], False)


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
def test_a_scan_with_a_stamp_is_named_and_read(cli, stand_in, reader):
    runs, scan = stand_in(), PICTURE.replace("100 0 0 100 50 50", "612 0 0 792 0 0")
    files = {
        "scan.pdf": make_pdf(*(f"{scan} {lines(f'Scanned with a phone, page {number}')}" for number in (1, 2))),
        "logo.pdf": make_pdf(f"{PICTURE} {lines('a short letter')}"),
        "searchable.pdf": make_pdf(f"{scan} {lines(*['read by the scanner itself'] * 30)}"),
    }
    said = cli("crawl", cli.folder(files), "-pdfreader", reader).err
    assert said.count("-ocr reads") == 1 and "scan.pdf" in said
    assert "-ocr" not in cli("reindex", "-ocr").err
    assert runs() == 2 and cli.query("boiler", "phone") == ["scan.pdf"]
