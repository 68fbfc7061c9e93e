import random
from html import escape

import lxml.html
from markdown_it import MarkdownIt

from wfind_index.extract.html import reader as html
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source
from wfind_index.structure.fallback import fallback_blocks
from wfind_index.structure.markdown import markdown
from wfind_index.structure.terminal import laid_out

RENDERER = MarkdownIt().enable(["table", "strikethrough"])
PIECES = [*"*_`[]()<>#-+=|\\!&~:.", "1.", "&amp;", "<b>", "a", "b c", " ", "---", "é"]


def read(markup):
    return html.read(Source(markup.encode(), structured=True))


def test_a_documents_text_stays_text():
    generator = random.Random(3)
    blocks = ["<p>{}", "<h2>{}</h2>", "<ul><li>{}</ul>", "<table><tr><td>{}<td>x</table>", "<dl><dt>{}</dl>"]
    styles = ["{}", "{}", "<b>{}</b>", "<i>{}</i>", "<code>{}</code>", "<a href=/x>{}</a>", "{}<br>"]
    for _ in range(1000):
        texts = [escape("".join(generator.choices(PIECES, k=generator.randrange(1, 4)))) for _ in range(4)]
        markup = generator.choice(blocks).format("".join(generator.choice(styles).format(text) for text in texts))
        document = read(markup)
        written = markdown(document, "http://h/")
        rendered = lxml.html.fromstring(f"<div>{RENDERER.render(written)}</div>").text_content()
        assert "".join(rendered.split()) == "".join(document.text.split()), (markup, written)


def test_part_of_a_table_has_its_header_and_part_of_a_list_its_numbers():
    document = read("<table><tr><th>k<th>v<tr><td>a<td>1<tr><td>b<td>2</table><ol><li>one<li>two</ol>")
    text = document.text
    assert markdown(document, "http://h/", text.index("2"), text.index("one")) == "| k | v |\n| --- | --- |\n| b | 2 |"
    assert markdown(document, "http://h/", text.index("two")) == "2. two"


def test_a_document_without_a_tree_has_headings_and_paragraphs():
    document = Extracted("application/pdf", 0, "Intro\nOne\ntwo\fa\tb\n", headings=[(2, 0, 5)])
    document = document._replace(blocks=fallback_blocks(document.text, document))
    assert markdown(document, "http://h/") == "## Intro\n\nOne  \ntwo\n\n```\na\tb\n```"


def test_on_a_terminal():
    document = read("<h1>T\x1b</h1><ol><li>2<sup>31</sup> rows and more</ol><table><tr><th>a<th>b<tr><td><td>X</table>")
    assert laid_out(document, 0, None, 14, False).splitlines() == [
        *("T\\x1b", "", "1. 2^31 rows", "   and more", ""),
        *("┌───┬───┐", "│ a │ b │", "├───┼───┤", "│   │ X │", "└───┴───┘"),
    ]
