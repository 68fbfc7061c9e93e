import struct
import zipfile

import pytest

from tests.support.containers import zipped
from wfind_index.extract import container
from wfind_index.extract.container import Container
from wfind_index.extract.source import Unreadable


def patched(data, offset, layout, value):
    """Change a field of the first entry in the zip directory."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


def test_limit_counts_what_is_read(monkeypatch):
    monkeypatch.setattr(container, "MAX_UNPACKED", 1000)
    archive = Container(zipped({"a": "x" * 600, "b": "y" * 600, "video": "z" * 5000}))
    assert archive.read("a") == b"x" * 600
    with pytest.raises(Unreadable, match="past the limit of 1,000 bytes"):
        archive.read("b")


def test_member_that_understates_its_size_fails():
    with pytest.raises(zipfile.BadZipFile):
        Container(patched(zipped({"a": "x" * 100_000}), 24, "<I", 10)).read("a")


@pytest.mark.parametrize("offset, value, cause", [(8, 1, "encrypted"), (10, zipfile.ZIP_BZIP2, "nor deflated")])
def test_refused_members(offset, value, cause):
    with pytest.raises(Unreadable, match=cause):
        Container(patched(zipped({"a": "x"}), offset, "<H", value)).read("a")


def test_cut_file():
    with pytest.raises(Unreadable, match="cut short"):
        Container(zipped({"a": "x"})[:-30])


def test_names_match_as_writers_spell_them():
    assert Container(zipped({"Text\\My Page.xml": "x"})).read("text/my%20page.xml") == b"x"


def test_external_entity_is_not_read(tmp_path):
    (tmp_path / "outside").write_text("leaked")
    markup = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "outside").as_uri()}">]><d>&e;</d>'
    assert "leaked" not in container.text_of(Container(zipped({"a": markup})).xml("a"))
