import random
from unittest.mock import Mock

import pytest
from lxml import html

from tests.support.pdfs import lines, make_pdf
from tests.support.server import Reply
from wfind_index import Hit, View
from wfind_index.api.browsing import trees
from wfind_index.extract.document import extract
from wfind_index.extract.model import Extracted
from wfind_index.extract.source import Source
from wfind_index.structure import nodes
from wfind_index.web import parts, reader
from wfind_index.web.parameters import DocumentRequest


@pytest.fixture
def read(cli, client_of):
    def read(name, content, others=None, **parameters):
        folder = cli.folder({name: content, **(others or {})})
        cli("crawl", folder)
        return client_of(cli.index).page("/read", url=str(folder / name), **parameters)

    return read


def outline(page):
    return page.xpath("//nav[@id='outline']/a/text()")


def test_a_word_that_a_pdf_breaks_is_whole(read):
    page = read("a.pdf", make_pdf(lines("it is conve-", "nient")), q="convenient")
    assert page.xpath("//article//mark/text()") == ["conve\xadnient"]


def test_menus_are_set_apart_and_their_matches_are_skipped(read):
    page = read(
        "a.html", "<title>T</title><nav><h3>Menu</h3>needle</nav><h1>One</h1><p>a needle<h2>Two</h2>", q="needle"
    )
    assert ["".join(each.itertext()) for each in page.find(".//article")] == ["One", "a needle", "Two"]
    assert page.xpath("//details[not(@open)]//mark[not(@data-number)]/text()") == ["needle"]
    assert page.get_element_by_id("position").text == "1 match"
    assert outline(page) == ["One", "Two"]


def test_menus_open_when_they_hold_the_only_match(read):
    page = read("a.html", "<title>T</title><nav>needle</nav><p>hay", q="needle", syntax="literal")
    assert page.xpath("//details[@open]//mark[@data-number]/text()") == ["needle"]


def test_the_outline_leaves_out_repeated_headings(read):
    page = read("a.html", "<html><h1>One</h1>" + "<h3>Note</h3>text" * 3 + "<h2>Two</h2>")
    assert outline(page) == ["One", "Two"]
    assert len(page.xpath("//article/h4")) == 3


def test_the_outline_has_each_of_several_definitions_of_one_name(read):
    classes = "".join(f"<h2>Class {n}</h2><h3 id=close{n}>Event: <code>'close'</code></h3>text" for n in range(4))
    assert outline(read("a.html", f"<html>{classes}")).count("Event: 'close'") == 4


def test_markdown_is_formatted_and_its_syntax_shows_only_for_a_match(read):
    source = "# The **plan**\n\nA [guide](sub/guide.md#more) &amp; [the rest](sub/) or [none](gone.md)\n\n## Next\n"
    others = {"sub/guide.md": "# More", "sub/index.html": "<p>rest"}
    page = read("a.md", source, others, q="guide")
    assert page.find(".//article/p").text_content() == "A guide & the rest or none"
    assert outline(page) == ["The plan", "Next"]
    assert page.get_element_by_id("position").text == "1 match"
    assert [href.rpartition("/sub/")[2] for href in page.xpath("//article//@href")] == [
        "guide.md&at=more&linked=1#at-more",
        "index.html&linked=1",
    ]
    assert page.find_class("unstored")[0].text == "none"
    assert read("a.md", source, q="gone").xpath("//article//mark/text()") == ["gone"]


def test_code_is_coloured_and_stays_whole(read):
    code = ">>> if n > 42:  # <b>\n...     print('done')\ndone"
    source = "- step\n\n" + "".join(f"  {line}\n" for line in ["```python", *code.split("\n"), "```"])
    [block] = read("a.md", source, find="42:").find_class("code")
    assert block.text_content() == code
    assert [(each.get("class"), each.text_content()) for each in block.xpath(".//span[@class]")][:4] == [
        ("comment", ">>> "),
        ("keyword", "if"),
        ("number", "42"),
        ("comment", "# <b>"),
    ]
    assert block.xpath(".//mark/text()") == ["42", ":"]


def test_a_long_document_opens_at_the_part_with_the_line(read, monkeypatch):
    monkeypatch.setattr(parts, "PART_SIZE", 100)
    page = read("a.txt", "hay stack\n" * 25 + "  the needle\n", q="needle", line=26)
    assert page.get_element_by_id("line").tail == "  the "
    assert [link.text_content() for link in page.find_class("parts")[0]] == ["1", "2", "3 (1 match)"]


def test_links_the_outline_and_numbering_cross_parts(read, monkeypatch):
    monkeypatch.setattr(parts, "PART_SIZE", 100)
    items = "".join(f"<li>item {number}" for number in range(1, 20))
    source = f"<h1>One</h1><p>Go <a href='#far'>on</a><ol>{items}</ol><h1 id=far>Two</h1>"
    first = read("a.html", source)
    assert first.xpath("//article//@href")[0].endswith("&part=2#at-far")
    assert "&part=2#section-" in first.xpath("//nav[@id='outline']/a/@href")[1]
    second = read("a.html", source, at="far")
    assert second.get_element_by_id("at-far").getparent().text_content() == "Two"
    assert second.find(".//ol/li").text_content() == f"item {second.find('.//ol').get('start')}"


@pytest.mark.parametrize(("syntax", "text"), [("search", "walrus"), ("literal", "walrus"), ("wfind", "'/walr.s/'")])
def test_marks_follow_a_text_that_is_read_differently_today(read, monkeypatch, syntax, text):
    def read_today(document):
        return extract(Source("<!doctype html><p>Ça, c’est neuf.<p>A walrus naps.".encode(), structured=True))

    monkeypatch.setattr("wfind_index.api.viewing.tree_of", read_today)
    page = read("a.html", "<!doctype html><p>A walrus naps.", q=text, syntax=syntax)
    assert page.xpath("//article//mark/text()") == ["walrus"]


def test_marks_past_the_limit_are_owned_up_to(read, monkeypatch):
    monkeypatch.setattr(reader, "MOST_MARKS", 2)
    page = read("a.txt", "hay hay hay", q="hay")
    assert len(page.xpath("//mark")) == 2
    assert "The last 1 match here could not be marked" in page.find_class("notice")[0].text


def test_a_download_has_the_servers_name_or_the_types_suffix(cli, client_of, site):
    pdf = make_pdf(lines("text"))
    names = {
        "/": ("<p>home", "index.html"),
        "/3.11/": ("<p>folder", "3.11.html"),
        "/get.php?id=7": (pdf, "get.php.pdf"),
        "/paper.PDF": (pdf, "paper.PDF"),
        "/setup.py": (Reply(200, {"Content-Type": "text/plain"}, "print(1)"), "setup.py"),
        "/d/1": (Reply(200, {"Content-Disposition": 'attachment; filename="../report.pdf"'}, pdf), "report.pdf"),
        "/d/2": (Reply(200, {"Content-Disposition": "inline; filename*=UTF-8''caf%C3%A9.pdf"}, pdf), "caf%C3%A9.pdf"),
    }
    site.pages = {path: body for path, (body, _) in names.items()}
    cli("crawl", *(site.url + path for path in names))
    for path, (_, name) in names.items():
        disposition = client_of(cli.index).answer("/api/raw", url=site.url + path).headers["Content-Disposition"]
        assert disposition.endswith((f"filename={name}", f"UTF-8''{name}")), path


def test_any_tree_keeps_all_text_marks_and_anchors(monkeypatch):
    chance = random.Random(6)
    inline = [nodes.Code, nodes.Strong, nodes.Hyperlink]
    blocks = [nodes.Paragraph, nodes.Heading, nodes.Quote, nodes.CodeBlock, nodes.Lines, nodes.Figure]

    def spans(start, end, most):
        return [tuple(sorted(chance.choices(range(start, end + 1), k=2))) for _ in range(chance.randint(0, most))]

    def tree(start, end, depth):
        edges = sorted(edge for span in spans(start, end, depth) for edge in span)
        kinds = blocks if depth > 1 else inline
        return [
            chance.choice(kinds)(*span, tree(*span, depth - 1)) for span in zip(edges[::2], edges[1::2], strict=True)
        ]

    def letters(pieces):
        return sorted("".join("".join(pieces).split()))

    for _ in range(300):
        paged = chance.random() < 0.3
        pieces = ["word", "<b>", "&lt;", " ", "  ", "\n", "\n\n", "\t", "f(x)", *"\f" * paged]
        text = "".join(chance.choices(pieces, k=chance.randint(0, 30)))
        anchors = [(f"a{number}", start) for number, (start, _) in enumerate(spans(0, len(text), 4))]
        content = Extracted("text/html", 0, text, paged=paged, anchors=anchors, blocks=tree(0, len(text), 3))
        content, marks = content._replace(navigation=spans(0, len(text), 2)), spans(0, len(text), 4)
        view = View(Hit("file:///a", "", "text/html", 0, None, None), content, marks, None, {}, "", True)
        monkeypatch.setattr(parts, "PART_SIZE", chance.choice([20, 1000]))
        count = len(reader.Reader(view, DocumentRequest("file:///a")).parts)
        readers = [reader.Reader(view, DocumentRequest("file:///a", part=part + 1)) for part in range(count)]
        page = html.fragment_fromstring("".join(one.body + one.menus for one in readers), create_parent=True)
        assert letters(page.xpath("//text()[not(parent::*[@class='page'])]")) == letters(text)
        marked = [each for at, each in enumerate(text) if any(start <= at < end for start, end in marks)]
        assert letters(page.xpath("//mark//text()[not(parent::*[@class='page'])]")) == letters(marked)
        assert sorted(page.xpath("//span/@id[starts-with(., 'at-')]")) == [f"at-{name}" for name, _ in anchors]


@pytest.mark.parametrize(("search", "words"), [("after", ["Before", "after"]), ("lexer", ["Before", "Lexer", "after"])])
def test_the_labels_of_a_diagram_are_written_out_only_for_a_match(read, search, words):
    page = read("a.html", "<title>T</title><p>Before <svg><text>Lexer</text></svg> after", q=search)
    assert page.xpath("//article//img/@alt") == ["Diagram"]
    assert page.find(".//article").text_content().split() == words


@pytest.mark.parametrize(("head", "is_read_whole"), [("", False), ("<!-- <h2> -->", True)])
def test_a_very_long_page_is_parsed_only_where_it_is_read(cli, client_of, monkeypatch, head, is_read_whole):
    sections = (f"<h2 id=s{n}>Café {n}</h2><ul><li><a href=#s0>{'walrus ' * 9}</a><li><b>é</b></ul>" for n in range(9))
    folder = cli.folder({"a.html": f"<meta charset=utf-8><title>T</title>{head}{''.join(sections)}"})
    cli("crawl", folder)
    monkeypatch.setattr(parts, "PART_SIZE", 200)

    def written():
        web = client_of(cli.index)
        return [web.answer("/read", url=str(folder / "a.html"), q="walrus", part=part).text for part in range(1, 5)]

    wanted, whole = written(), Mock(wraps=trees.tree_of)
    monkeypatch.setattr(trees, "LONG_PAGE", 100)
    monkeypatch.setattr(trees, "tree_of", whole)
    monkeypatch.setattr("wfind_index.api.viewing.tree_of", whole)
    assert written() == wanted
    assert whole.called == is_read_whole
