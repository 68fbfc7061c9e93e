import pytest

from tests.support.trees import tree
from wfind_index.extract.document import extract
from wfind_index.extract.source import Source

TEXT = "Grüße aus München\n\n\tcrème  brûlée \f\nlast"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("charset", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_lines_and_characters_are_the_files_own(charset, newline):
    document = extract(Source(TEXT.replace("\n", newline).encode(charset)))
    assert (document.type, document.text, document.paged) == ("text/plain", TEXT, False)


def test_charset_comes_from_the_mark_then_the_header_then_the_declaration():
    page = "<html><meta charset=koi8-r>кот"
    for data, header in [
        (page.encode("utf-8-sig"), "cp1251"),
        (page.encode("cp1251"), "cp1251"),
        (page.encode("koi8-r"), ""),
    ]:
        assert extract(Source(data, header)).text == "кот\n\n"


def test_a_quoted_declaration_declares_nothing():
    text = "Write <meta charset=koi8-r> for кот.\n"
    assert extract(Source(text.encode())).text == text


def test_colour_codes_do_not_stick_to_words():
    assert extract(Source(b"\x1b[1;32mpassed\x1b[0m\nnext")).text == "passed\nnext"


def test_the_tree_of_a_text_file_is_its_own_lines():
    assert tree("one *two*\n  three\n") == ["Lines(one *two*\n  three)"]
