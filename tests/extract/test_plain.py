import pytest

from wfind_index.extract.document import extract
from wfind_index.extract.model import Link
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


MARKDOWN = """# The `tool` [guide](g.md) #

See [the *docs*](docs/a_(b).md "Title"), [![build](badge.svg)](ci) and <https://example.org/>.
Not `[this](code.md)`.

```sh
# no heading
[nor](this.md)
```

Usage
-----

[ref]: <other file.md>
"""


def test_markdown():
    document = extract(Source(MARKDOWN.encode()))
    assert (document.type, document.text, document.title) == ("text/markdown", MARKDOWN, "The tool guide")
    headings = [(level, MARKDOWN[start:end]) for level, start, end in document.headings]
    assert headings == [(1, "The `tool` [guide](g.md)"), (2, "Usage")]
    assert document.links == [
        Link("g.md", "a.href", "guide"),
        Link("docs/a_(b).md", "a.href", "the *docs*"),
        Link("ci", "a.href", "build"),
        Link("badge.svg", "img.src", "build"),
        Link("other file.md", "a.href", "ref"),
        Link("https://example.org/", "a.href", "https://example.org/"),
    ]


def test_front_matter():
    document = extract(Source(b'---\ntitle: "Notes"\nauthor: Ada\n---\n\n# Other\n'))
    assert (document.title, document.headers) == ("Notes", [("title", "Notes"), ("author", "Ada")])
