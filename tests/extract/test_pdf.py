import pytest

from tests.support.pdfs import PICTURE, lines, make_pdf
from wfind_index.extract.document import extract
from wfind_index.extract.model import Link
from wfind_index.extract.source import Source
from wfind_index.text.folding import LINE_HYPHEN
from wfind_index.text.words import words


@pytest.fixture(params=["pdfium", "pdfminer"])
def read(request):
    return lambda data: extract(Source(data, pdfreader=request.param))


def test_pages_keep_their_numbers(read):
    document = read(make_pdf(lines("first page"), "", lines("third page")))
    assert (document.type, document.paged, document.problem) == ("application/pdf", True, "")
    assert [words(page) for page in document.text.split("\f")] == [["first", "page"], [], ["third", "page"]]


def test_a_gap_ends_a_block(read):
    document = read(make_pdf(lines("one two", "three four", "five six", "", "seven eight", "nine ten")))
    assert document.text == "one two\nthree four\nfive six\n\nseven eight\nnine ten\n\n"


def test_hyphen_at_the_end_of_a_line(read):
    text = read(make_pdf(lines("a long docu-", "ment is well-", "known as a run-time", "of 10-", "20 days"))).text
    assert f"docu{LINE_HYPHEN}ment is well{LINE_HYPHEN}known as a run-time" in text
    assert words(text)[-3:] == ["10", "20", "days"]


def test_a_hyphen_is_the_words_own_if_it_is_spelled_so_elsewhere(read):
    assert read(make_pdf(lines("Run-time is run-", "time"))).text.strip() == "Run-time is run-time"


def test_links_comments_and_fields(read):
    annotations = """
        << /Subtype /Link /Rect [70 696 114 712] /A << /S /URI /URI (http://example.org/a) >> >>
        << /Subtype /Link /Rect [0 0 9 9] /A << /S /GoToR /F (other.pdf) /D [0 /Fit] >> >>
        << /Subtype /Text /Rect [0 0 9 9] /Contents (a remark) >>
        << /Subtype /Popup /Rect [0 0 9 9] /Contents (a remark) >>
        << /Subtype /Widget /FT /Tx /Rect [0 0 9 9] /V (an answer) >>"""
    document = read(make_pdf(lines("manual    elsewhere"), annotations=annotations))
    assert document.links == [Link("http://example.org/a", "a.href", "manual"), Link("other.pdf", "a.href")]
    assert words(document.text) == ["manual", "elsewhere", "a", "remark", "an", "answer"]


def test_metadata(read):
    information = "/Title <FEFF041A043E0442> /Author (Ren\\351e) /Subject () /ModDate (D:20240102030405+01'00')"
    document = read(make_pdf(lines("x"), information=information))
    assert document.title == "Кот"
    assert dict(document.headers) == {"title": "Кот", "author": "Renée", "moddate": "2024-01-02T03:04:05+01:00"}


def test_characters_without_a_meaning_leave_no_junk(read):
    document = read(make_pdf(lines("left \\001\\014\\003 right")))
    assert words(document.text) == ["left", "right"]
    assert "\f" not in document.text


def test_an_accent_drawn_before_its_letter(read):
    assert words(read(make_pdf(lines("M\\310uller"))).text) == ["muller"]


def test_scans_are_reported_but_figures_and_blank_pages_are_not(read):
    scan = read(make_pdf(PICTURE, information="/Title (Letter)"))
    assert (scan.readable, scan.title) == (False, "Letter")
    assert scan.problem == "a scan or drawing with no text layer; -ocr reads it"
    assert "-ocr" in read(make_pdf(lines("letter"), PICTURE)).problem
    partly = read(make_pdf(lines("cover"), PICTURE, PICTURE))
    assert partly.readable and "2 of 3 pages" in partly.problem
    assert read(make_pdf(PICTURE, lines("text"))).problem == ""
    assert read(make_pdf("")).readable


@pytest.mark.parametrize(
    "data, cause", [(make_pdf(lines("x"), locked=True), "encrypted"), (make_pdf(lines("x"))[:60], "damaged")]
)
def test_unreadable(read, data, cause):
    document = read(data)
    assert (document.type, document.readable) == ("application/pdf", False)
    assert document.problem.startswith(cause)


def test_a_lost_table_of_objects_is_rebuilt(read):
    assert words(read(make_pdf(lines("kept")).replace(b"%PDF-1.4\n", b"%PDF-1.4\n%moved\n")).text) == ["kept"]


def test_unknown_reader():
    assert "pdfium or pdfminer" in extract(Source(make_pdf(""), pdfreader="other")).problem


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
def test_bookmarks_are_sections(reader):
    pages = lines("1 Filling", "Open the lid."), lines("Filling 2", "", "1.1 Hard", "water", "Descale.", "", "Unplug.")
    bookmarks = [("Filling", 0, 720), ("Hard water", 1, 690), ("Safety", 1, 630)]
    document = extract(Source(make_pdf(*pages, bookmarks=bookmarks), pdfreader=reader))
    headings = [(level, document.text[start:end]) for level, start, end in document.headings]
    assert headings == [(1, "1 Filling"), (2, "1.1 Hard\nwater"), (2, "Safety")]
    starts = [start for _, start, _ in document.headings]
    assert document.anchors == list(zip(("filling", "hard-water", "safety"), starts, strict=True))
    assert document.text[starts[2] :].split() == ["Safety", "Unplug."]


@pytest.mark.parametrize("reader", ["pdfium", "pdfminer"])
@pytest.mark.parametrize(
    "before, small, rise, after, text",
    [
        ("a walrus", "3", 4, " there", "a walrus^3 there"),
        ("over 2", "31", 4, " rows", "over 2^31 rows"),
        ("see ", "1", 4, "Note", "see 1 Note"),
        ("the 1", "st", 4, " day", "the 1st day"),
        ("H", "2", -2, "O", "H2O"),
    ],
)
def test_raised_text_is_not_glued(reader, before, small, rise, after, text):
    content = f"BT /F1 12 Tf 72 700 Td ({before}) Tj /F1 8 Tf {rise} Ts ({small}) Tj /F1 12 Tf 0 Ts ({after}) Tj ET"
    assert extract(Source(make_pdf(content), pdfreader=reader)).text.split() == text.split()
