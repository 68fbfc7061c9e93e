import bz2
import gzip
import lzma
import random

import ncompress
import pytest
import zstandard

from wfind_index.extract import compression
from wfind_index.extract.document import extract, sniff_type, unpack, worth_reading
from wfind_index.extract.source import MAX_NESTING, Source

STREAMS = [gzip.compress, bz2.compress, lzma.compress, zstandard.compress]
PACKERS = [*STREAMS, ncompress.compress]
PAGE = b"<html><p>packed words"
NOISE = random.Random(1).randbytes(50_000)


@pytest.mark.parametrize("pack", PACKERS)
def test_type_and_size_are_those_of_the_content(pack):
    document = extract(Source(pack(gzip.compress(PAGE))))
    assert (document.type, document.size, document.text) == ("text/html", len(PAGE), "packed words\n\n")
    assert sniff_type(pack(PAGE)) == "text/html"


@pytest.mark.parametrize("pack", STREAMS)
def test_every_member_is_read(pack):
    assert unpack(pack(NOISE) + pack(b"second")) == NOISE + b"second"


@pytest.mark.parametrize("pack", STREAMS)
def test_a_file_cut_short_is_reported(pack):
    document = extract(Source(pack(NOISE)[:-2000]))
    assert not document.readable and document.problem.startswith("damaged")


@pytest.mark.parametrize("pack", PACKERS)
def test_limit_on_size(pack, monkeypatch):
    monkeypatch.setattr(compression, "MAX_UNPACKED", 1 << 20)
    assert len(unpack(pack(b"a" * (1 << 20)))) == 1 << 20
    assert extract(Source(pack(b"a" * (2 << 20)))).problem == "unpacks to more than the limit of 1 MB"


def test_limit_on_nesting():
    data = PAGE
    for _ in range(MAX_NESTING):
        data = gzip.compress(data)
    assert extract(Source(data)).readable
    assert "layers of compression" in extract(Source(gzip.compress(data))).problem


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, ncompress.compress])
def test_the_first_bytes_show_what_is_inside(pack):
    assert not worth_reading(pack(NOISE)[:8192])
    assert worth_reading(pack(NOISE.hex().encode())[:8192])


def test_what_the_first_bytes_do_not_show_is_worth_reading():
    start = bz2.compress(NOISE)[:8192]
    assert (sniff_type(start), worth_reading(start)) == ("application/x-bzip2", True)
