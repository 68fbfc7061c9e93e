import bz2
import gzip
import io
import lzma
import random
import struct
import tarfile
import zipfile
import zlib

import docx
import olefile
import pytest
import xlwt
import zstandard

from tests.support.containers import compound_file, saved, unzipped, zipped
from wfind_index.extract.document import extract, sniff_type
from wfind_index.extract.members import embedded, walk
from wfind_index.extract.source import Source

PDF = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n"
FILES = {f"d/{number}.txt": random.Random(number).randbytes(1500).hex().encode() for number in range(6)}


def opened(data):
    """The bytes of each member, and the container's problem."""
    *members, outer = walk.walk(data, False)
    return {member.path.removeprefix("!/"): member.data for member in members}, outer.problem


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w", format=tarfile.GNU_FORMAT) as archive:
        for name, content in files:
            info = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                info.type, info.linkname, content = *content, b""
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return buffer.getvalue()


def stored(files, method=zipfile.ZIP_STORED, stream=io.BytesIO):
    buffer = stream()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


class Pipe(io.BytesIO):
    """Makes zipfile write each member's sizes after it."""

    def seek(self, *_):
        raise OSError


@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress, lzma.compress, zstandard.compress])
def test_a_tar_in_any_compression(pack):
    assert opened(pack(tarred(FILES.items()))) == (FILES, "")


def test_an_archive_that_begins_with_a_pdf_is_no_pdf():
    assert sniff_type(stored({"a.pdf": PDF})) == "application/zip"
    assert sniff_type(tarred([("a.pdf", PDF)])) == "application/x-tar"


def test_names_lead_only_downwards_and_never_repeat():
    files = [("/etc/a", b"1"), ("../../b.txt", b"2"), ("./b.txt", b"3"), ("c\\d\n", b"4")]
    links = [("hard", (tarfile.LNKTYPE, "/etc/a")), ("soft", (tarfile.SYMTYPE, "/etc/passwd"))]
    assert opened(tarred(files + links))[0] == {
        "etc/a": b"1",
        "b.txt": b"2",
        "b-2.txt": b"3",
        "c/d_": b"4",
        "hard": b"1",
    }


def test_in_an_updated_tar_the_later_member_is_the_file():
    first = [("a", b"old"), ("hard", (tarfile.LNKTYPE, "a")), ("b", b"old")]
    later = [("./a", b"new"), ("b", (tarfile.SYMTYPE, "a"))]
    assert opened(tarred(first + later)) == ({"hard": b"old", "a": b"new"}, "")


@pytest.mark.parametrize("end", [None, -30], ids=["whole", "cut"])
@pytest.mark.parametrize("made_for, name", [("отчёт".encode("cp866"), "отчёт"), (b"other", None)])
def test_a_zip_name_in_the_unicode_path_field(made_for, name, end):
    info, field = zipfile.ZipInfo("xxxxx"), struct.pack("<BI", 1, zlib.crc32(made_for)) + "отчёт".encode()
    info.extra = struct.pack("<HHB", 0x5455, 1, 0) + struct.pack("<HH", 0x7075, len(field)) + field
    data = stored({info: "1"}).replace(b"xxxxx", made_for if name else b"newer")
    assert list(opened(data[:end])[0]) == [name or "newer"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_zip_name_whose_encoding_is_not_declared(encoding):
    name = "café".encode(encoding)
    assert list(opened(zipped({"x" * len(name): "1"}).replace(b"x" * len(name), name))[0]) == ["café"]


@pytest.mark.parametrize(
    "whole",
    [zipped(FILES), stored(FILES), stored(FILES, zipfile.ZIP_DEFLATED, Pipe), gzip.compress(tarred(FILES.items()))],
    ids=["deflated", "stored", "streamed", "tar.gz"],
)
def test_cut_anywhere_the_whole_members_are_kept_and_the_cut_is_named(whole):
    for end in range(1000, len(whole), 211):
        members, problem = opened(whole[:end])
        kept = {name: data for name, data in members.items() if data is not None}
        assert "damaged" in problem and kept.items() <= FILES.items()
        assert len(kept) >= len(FILES) * end // len(whole) - 1


def test_a_cut_zip_is_not_taken_for_the_zip_inside_it():
    whole = stored({"in.zip": zipped({"a": "1"}), "b": "2" * 500})
    assert list(opened(whole[:-400])[0]) == ["in.zip!/a", "in.zip"]


@pytest.mark.parametrize("limit, value, words", [("MAX_MEMBERS", 2, "2 members"), ("MAX_TOTAL", 7000, "unpacked")])
def test_past_a_limit_the_rest_is_named(monkeypatch, limit, value, words):
    monkeypatch.setattr(walk, limit, value)
    members, problem = opened(zipped(FILES))
    assert list(members) == ["d/0.txt", "d/1.txt"] and words in problem and "d/2.txt" in problem


def test_nesting_has_an_end():
    data = b"core"
    for _ in range(12):
        data = zipped({"z": data})
    innermost, *others = walk.walk(data, False)
    assert len(others) == 8 and "8 containers inside one another" in innermost.problem


def test_objects_in_a_word_file():
    packaged = b"\0\0\0\0\x02\0notes.txt\0C:\\notes.txt\0\0\0\x03\0\x02\0\0\0t\0" + struct.pack("<I", 6) + b"walrus"
    parts = {
        "word/embeddings/oleObject1.bin": compound_file({"CONTENTS": PDF}),
        "word/embeddings/oleObject2.bin": compound_file({"\x01Ole10Native": packaged}),
        "word/embeddings/oleObject3.bin": compound_file({"Equation Native": b"x"}),
        "word/embeddings/Inner.docx": saved(docx.Document()),
    }
    members, _ = opened(zipped(unzipped(saved(docx.Document())) | parts))
    assert list(members) == ["oleObject1.pdf", "notes.txt", "Inner.docx"] and members["notes.txt"] == b"walrus"


def test_a_workbook_that_is_only_a_folder_becomes_a_file():
    book = xlwt.Workbook()
    book.add_sheet("Costs").write(0, 0, "walrus")
    [entry] = embedded._in_storage(olefile.OleFileIO(io.BytesIO(saved(book))), [], "1")
    assert entry.name == "1.xls" and "walrus" in extract(Source(entry.open().read())).text


def test_an_object_in_old_slides():
    record = bytes(4) + zlib.compress(compound_file({"CONTENTS": PDF}))
    slides = compound_file({"PowerPoint Document": struct.pack("<HHI", 0x10, 0x1011, len(record)) + record})
    assert list(opened(slides)[0]) == ["object1.pdf"]
