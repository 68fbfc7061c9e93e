import io
import json

import pytest
import xlsxwriter

from tests.support.containers import unzipped, zipped
from tests.support.pdfs import lines, make_pdf
from tests.support.reading import read


def workbook():
    """With its list of types last, as several writers have it."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        book.add_worksheet().write_column(0, 0, [*range(2000), "walrus"])
    return zipped(dict(sorted(unzipped(data.getvalue()).items(), key=lambda part: part[0][0] in "[_")))


WHOLE = {
    "a.xlsx": workbook(),
    "b.pdf": make_pdf(lines("walrus")),
    "c.rtf": rb"{\rtf1 " + b"word " * 99 + b"walrus}",
    "d.json": json.dumps({"openapi": "3.0.0", "paths": {}, "info": {"title": "word " * 99 + "walrus"}}).encode(),
}


def test_half_a_workbook_is_a_damaged_workbook():
    document = read(WHOLE["a.xlsx"][: len(WHOLE["a.xlsx"]) // 2])
    assert document.type.endswith("spreadsheetml.sheet") and "cut short" in document.problem


@pytest.mark.parametrize("share", [0.06, 0.5, 0.9])
def test_a_cut_file_does_not_replace_the_good_copy(cli, share):
    cli("crawl", cli.folder(WHOLE))
    cli.folder({name: data[: int(len(data) * share)] for name, data in WHOLE.items()})
    warnings = cli("refresh", "-verbose", ok=(0, 2)).err
    hits = cli("query", "walrus", "-pessimistic", "-json").json
    assert [hit["stale"] for hit in hits] == [True] * len(WHOLE)
    assert all(name in warnings for name in WHOLE)
    cli.folder(WHOLE)
    cli("refresh")
    assert [hit["stale"] for hit in cli("query", "walrus", "-json").json] == [False] * len(WHOLE)
