import base64
import gzip
import hashlib
import random

import pytest

from tests.support.server import head, page
from wfind_index.tools.warc.framing import Damage, Record, read_records


def digest(data):
    return "sha1:" + base64.b32encode(hashlib.sha1(data).digest()).decode()


def record(url, block, kind="response", year=2020, **more):
    fields = {"Type": kind, "Target-URI": url, "Date": f"{year}-01-01T00:00:00Z", "Block-Digest": digest(block)}
    fields |= {name.replace("_", "-"): value for name, value in more.items()}
    lines = "".join(f"WARC-{name}: {value}\r\n" for name, value in fields.items())
    return f"WARC/1.0\r\n{lines}Content-Length: {len(block)}\r\n\r\n".encode() + block + b"\r\n\r\n"


def response(name, body="", headers=None, status=200, **more):
    body = body.encode() if isinstance(body, str) else body
    return record(f"<http://h.test/{name}>", head(status, headers) + body, **more)


def load(cli, *records, ok=(0,)):
    (cli.cwd / "a.warc").write_bytes(b"".join(records))
    return cli("import", "a.warc", ok=ok).err


def test_payloads(cli):
    packed = gzip.compress(page("mango").encode())
    chunks = b"5;x=y\r\n%s\r\n%x\r\n%s\r\n0\r\nTrailer: z\r\n\r\n" % (packed[:5], len(packed) - 5, packed[5:])
    coded = {"Transfer-Encoding": "Chunked", "Content-Encoding": "gzip", "Set-Cookie": "id=s3cret"}
    said = load(
        cli,
        response("coded", chunks, coded),
        response("decoded", page("mango"), coded),
        response("koi", "mango да".encode("koi8-r"), {"Content-Type": "text/plain; charset=koi8-r"}),
        response("part", "mango", {"Content-Length": 99}),
        response("old", headers={"Location": "koi"}, status=301),
        response("lost", "mango", status=404),
        response("br", "mango", {"Content-Encoding": "br"}),
        response("head", headers={"Content-Length": 9}),
        record("ftp://h.test/res", b"mango", "resource"),
        record("metadata://gnu.org/software/wget/warc/wget.log", b"mango", "resource"),
        record("dns:h.test", b"mango"),
    )
    assert cli.query("mango") == ["coded", "decoded", "koi", "part", "res"]
    assert "да" in cli("show", "http://h.test/old").out
    assert cli("show", "http://h.test/coded", "-raw").out == page("mango")
    assert b"s3cret" not in cli.stored_bytes()
    for words in ("/br: its Content-Encoding", "/head: it has headers but", "1 document archived only in part"):
        assert words in said
    assert "1 HTTP error" in said and "1 record passed over" in said


def test_the_latest_capture_wins_and_nothing_is_removed(cli):
    load(cli, response("a", "old"), response("a", "new", year=2022), response("a", "middle", year=2021))
    assert "the index has a later one" in load(cli, response("a", "middle", year=2021))
    load(cli, response("a", status=404, year=2023))
    assert [hit["stale"] for hit in cli("query", "new", "-json").json] == [True]


def test_revisits(cli):
    load(cli, response("stored", "walrus"), response("tagged", "tusk", {"ETag": "1"}))
    said = load(
        cli,
        response("before", kind="revisit", Payload_Digest=digest(b"mango")),
        response("a", "mango", Payload_Digest=digest(b"mango"), Record_ID="<urn:x:1>"),
        response("a", "pear", year=2021),
        record("http://h.test/by-id", b"", "revisit", Refers_To="<urn:x:1>"),
        response("b", kind="revisit", Payload_Digest=digest(b"walrus"), Refers_To_Target_URI="http://h.test/stored"),
        response("tagged", headers={"ETag": "1"}, kind="revisit", Payload_Digest=digest(b"packed")),
        response("stored", status=304, year=2022),
        response("orphan", kind="revisit", Payload_Digest=digest(b"other")),
    )
    assert (cli.query("mango"), cli.query("walrus")) == (["before", "by-id"], ["b", "stored"])
    assert "1 record could not be imported" in said and "/orphan: it repeats" in said


RECORDS = [response(name, f"mango {random.Random(name).randbytes(400).hex()}") for name in "abc"]
A, B, C = RECORDS
GA, GB, GC = map(gzip.compress, RECORDS)


@pytest.mark.parametrize(
    "pieces, kept, named",
    [
        ([GA, GB, GC[:-90]], "ab", "/c: cut short"),
        ([GA, GB[:400], b"\xff" * 9, GB[409:], GC], "ac", "/b: "),
        ([GA, GB[:400], GC], "ac", "/b: "),
        ([b"junk", GA, GB, GC, b"\0" * 99], "abc", "bytes 0 to 4"),
        ([gzip.compress(A + B + C)[:-90]], "ab", "/c: cut short"),
        ([A, B.replace(b"mango", b"mangu"), C], "ac", "/b: its bytes do not match"),
        ([A, B[:-300], C], "ac", "/b: it does not end"),
        ([A, B.replace(b"Length: ", b"Length: 9999999"), C], "ac", "/b: past the limit"),
        ([A, B.replace(b"2020-", b"x"), C], "ac", "/b: its WARC-Date"),
        ([A, b"junk" * 50000, B, C], "abc", f"byte {len(A):,}: not a WARC record"),
    ],
    ids=range(10),
)
def test_damage(cli, pieces, kept, named):
    said = load(cli, *pieces)
    assert cli.query("mango") == list(kept)
    assert named in said and "1 record could not be imported" in said


@pytest.mark.parametrize("parts", [RECORDS, [GA, GB, GC]], ids=["plain", "gzip"])
def test_damage_to_one_record_spares_the_others(parts):
    chance, whole = random.Random(3), [one.payload for one in read_records(A + B + C)]
    for _ in range(600):
        start = chance.randrange(len(parts[1]))
        broken = parts[1][:start] + chance.randbytes(chance.randrange(3)) + parts[1][start + chance.randrange(1, 40) :]
        found = list(read_records(parts[0] + broken + parts[2]))
        payloads = [one.payload for one in found if isinstance(one, Record)]
        assert (payloads[0], payloads[-1]) == (whole[0], whole[2])
        assert len(payloads) == 3 or any(isinstance(one, Damage) for one in found)


@pytest.mark.parametrize("data", [b"", b"<html>", b"PK\3\4", gzip.compress(b"text"), A[:-50]], ids=range(5))
def test_no_archive_makes_no_index(cli, data):
    assert "a.warc" in load(cli, data, ok=(2,))
    assert not cli.index.exists()


def test_an_archive_cannot_include_local_files(cli):
    docs = cli.folder({"man1/private.1": "walrus\n"})
    load(cli, record(f"file://{docs}/man1/a.1", b".TH A 1\n.SH NAME\nmango\n.so man1/private.1\n", "resource"))
    assert (cli.query("mango"), cli.query("walrus")) == (["a.1"], [])
