import struct

import pytest

from tests.support.reading import read


def mp3():
    frames = b""
    for name, value in ((b"TIT2", "Été"), (b"TPE1", "The choir")):
        body = b"\1" + value.encode("utf-16")
        frames += struct.pack(">4sIH", name, len(body), 0) + body
    return b"ID3\3\0\0" + struct.pack(">I", len(frames)) + frames + b"\xff\xfb\x90\0" + bytes(400)


def flac():
    comments = [text.encode() for text in ("TITLE=Été", "ARTIST=The choir")]
    block = struct.pack("<II", 0, 2) + b"".join(struct.pack("<I", len(each)) + each for each in comments)
    return b"fLaC\0\0\0\x22" + bytes(34) + b"\x84" + len(block).to_bytes(3, "big") + block


@pytest.mark.parametrize("data, mime_type", [(mp3(), "audio/mpeg"), (flac(), "audio/flac")], ids=["mp3", "flac"])
def test_tags_answer_header_and_exif_tests(data, mime_type):
    document = read(data)
    assert (document.type, document.title, document.readable, document.problem) == (mime_type, "Été", False, "")
    assert set(document.headers) == {("title", "Été"), ("artist", "The choir"), ("author", "The choir")}
    assert document.exif == document.headers
