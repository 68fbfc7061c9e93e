import struct

import xlwt

from tests.support.containers import compound_file, saved
from tests.support.reading import blocks, headings, links, read


def word_file(body, header="", flags=0):
    """A Word 97 file whose text is one piece in UTF-16."""
    text = body + header
    start = bytearray(1024)
    struct.pack_into("<HH6xH", start, 0, 0xA5EC, 0xC1, 0x0200 | flags)
    for offset, count in ((32, 14), (62, 22), (152, 93)):
        struct.pack_into("<H", start, offset, count)
    struct.pack_into("<3I", start, 76, len(body), 0, len(header))
    pieces = struct.pack("<BI2IHIH", 2, 16, 0, len(text), 0, len(start), 0)
    struct.pack_into("<2I", start, 0x1A2, 0, len(pieces))
    return compound_file({"WordDocument": bytes(start) + text.encode("utf-16-le"), "1Table": pieces})


def record(kind, *contents, container=False):
    body = b"".join(contents)
    return struct.pack("<HHI", 15 if container else 0, kind, len(body)) + body


def text_record(text):
    return record(3999, struct.pack("<I", 1)) + record(4000, text.encode("utf-16-le"))


def notes(slide_id, text):
    return record(1008, record(1009, struct.pack("<II", slide_id, 0)), text_record(text), container=True)


def excel_file():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Trees")
    for column, value in enumerate(("Föhre", 12)):
        sheet.write(0, column, value)
    sheet.write(1, 0, "elm")
    return saved(book)


def test_doc_with_a_link_in_its_header():
    document = read(word_file("Crème first.\rThen more.\r", '\x13 HYPERLINK "http://a.test/" \x14home\x15\r'))
    assert (document.type, document.title) == ("application/msword", "")
    assert blocks(document) == ["Crème first.", "Then more.", "home"]
    assert links(document) == [("http://a.test/", "home")]


def test_xls():
    document = read(excel_file())
    assert (document.type, document.title) == ("application/vnd.ms-excel", "")
    assert (blocks(document), headings(document)) == (["Trees", "Föhre\t12", "elm"], [(1, "Trees")])


def test_ppt_with_notes_but_not_the_prompts_of_their_master():
    slide = record(1006, text_record("On the slide"), container=True)
    stream = slide + notes(0x80000000, "Click to edit") + notes(256, "Speak slowly\r*")
    document = read(compound_file({"PowerPoint Document": stream}))
    assert (document.type, blocks(document)) == ("application/vnd.ms-powerpoint", ["On the slide", "Speak slowly"])


def test_ppt_with_the_fixed_text_of_its_master():
    def shape(text, *placeholder):
        atoms = [record(3011, struct.pack("<IBB2x", 0, kind, 0)) for kind in placeholder]
        return record(0xF004, *atoms, text_record(text), container=True)

    master = record(1016, shape("Click to edit", 1), shape("Internal use", 9), shape("Acme"), container=True)
    slide = record(1006, text_record("On the slide"), container=True)
    document = read(compound_file({"PowerPoint Document": master + slide}))
    assert sorted(blocks(document)) == ["Acme", "Internal use", "On the slide"]


def test_xls_keeps_empty_cells():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Books")
    sheet.write_merge(0, 0, 0, 1, "wide")
    for row, column, value in [(0, 2, "Credit"), (1, 0, "refund"), (1, 2, 450)]:
        sheet.write(row, column, value)
    assert blocks(read(saved(book))) == ["Books", "wide\t\tCredit", "refund\t\t450"]


def test_cut_file_says_so():
    document = read(word_file("kept\r")[:-1024])
    assert blocks(document) == ["kept"]
    assert document.problem.startswith("read in part")


def test_encrypted_doc():
    document = read(word_file("scrambled\r", flags=0x0100))
    assert (document.readable, document.problem) == (False, "encrypted: it needs a password")


def test_encrypted_xls():
    opening = struct.pack("<4H12x", 0x0809, 16, 0x0600, 5)
    password = struct.pack("<2H6x", 0x002F, 6)
    document = read(compound_file({"Workbook": opening + password}))
    assert (document.readable, document.problem) == (False, "encrypted: it needs a password")


def test_encrypted_newer_file():
    document = read(compound_file({"EncryptionInfo": b"\4\0\4\0", "EncryptedPackage": b"scrambled"}))
    assert (document.readable, document.problem) == (False, "encrypted: it needs a password")


def test_other_ole_file_is_only_listed():
    document = read(compound_file({"Catalog": b"thumbnails"}))
    assert (document.type, document.readable, document.problem) == ("application/x-ole-storage", False, "")


def test_xls_has_the_formats_of_its_cells():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Hours")
    sheet.write_merge(2, 2, 0, 1, "old", xlwt.easyxf("font: struck_out on"))
    for column, (value, code) in enumerate([(1.25, "[h]:mm"), (0.5, "h:mm"), (-2.5, '"$"0.00;("$"0.00)')], 2):
        sheet.write(2, column, value, xlwt.easyxf(num_format_str=code))
    assert blocks(read(saved(book))) == ["Hours", "~~old~~\t\t30:00\t12:00:00\t-$2.5"]
