import random
from types import SimpleNamespace

from lxml import html

from wfind_index.web import blocks, reader


def read(cli, client_of, name, content, **parameters):
    folder = cli.folder({name: content})
    cli("crawl", folder)
    return client_of(cli.index).page("/read", url=str(folder / name), **parameters)


def test_structure(cli, client_of):
    page = read(
        cli, client_of, "a.html",
        "<title>Title</title><nav><h3>Menu</h3>needle</nav><h1>One<a>¶</a></h1><p>a needle</p><dl><dt id=f>f(x)¶</dl>"
        "<pre>def f():\n    a\n\n    return</pre><table><tr><td>a<td>b<tr><td>c<td>d</table><h2>Two</h2>up<br>down",
        q="needle",
    )  # fmt: skip
    assert [(each.tag, each.get("class"), "".join(each.itertext())) for each in page.find(".//article")][1:] == [
        ("h2", None, "One"), ("p", "paragraph", "a needle"), ("p", "term", "f(x)"),
        ("pre", "code", "def f():\n    a\n\n    return"), ("div", "table", "ab\ncd"), ("h3", None, "Two"),
        ("p", "lines", "up\ndown"),
    ]  # fmt: skip
    assert page.xpath("//details[not(@open)]//mark/text()") == ["needle"]
    assert page.xpath("//nav[@class='outline']/a/text()") == ["One", "Two"]


def test_the_outline_leaves_out_repeated_headings(cli, client_of):
    page = read(cli, client_of, "a.html", "<html><h1>One</h1>" + "<h3>Note</h3>text" * 3 + "<h2>Two</h2>")
    assert page.xpath("//nav[@class='outline']/a/text()") == ["One", "Two"]
    assert page.xpath("//article/h4/text()") == ["Note"] * 3


def test_menus_open_when_they_hold_the_only_match(cli, client_of):
    page = read(cli, client_of, "a.html", "<title>T</title><nav>needle</nav><p>hay", q="needle", syntax="literal")
    assert page.xpath("//details[@open]//mark/text()") == ["needle"]


def test_a_long_document_opens_at_the_part_with_the_line(cli, client_of, monkeypatch):
    monkeypatch.setattr(blocks, "PART_SIZE", 100)
    page = read(cli, client_of, "a.txt", "hay stack\n" * 25 + "  the needle\n", q="needle", line=26)
    assert page.get_element_by_id("line").tail == "  the "
    assert [link.text_content() for link in page.find_class("parts")[0]] == ["1", "2", "3 (1 match)"]


def test_marks_past_the_limit_are_owned_up_to(cli, client_of, monkeypatch):
    monkeypatch.setattr(reader, "MOST_MARKS", 2)
    page = read(cli, client_of, "a.txt", "hay hay hay", q="hay")
    assert len(page.xpath("//mark")) == 2
    assert page.find_class("notice")[0].text == "The first 2 of 3 matches are marked."


def test_any_structure_keeps_all_text_marks_and_anchors(monkeypatch):
    chance = random.Random(6)

    def spans(text, most):
        return [sorted(chance.choices(range(len(text) + 1), k=2)) for _ in range(chance.randint(0, most))]

    def squeezed(pieces):
        return "".join("".join(pieces).split())

    for _ in range(400):
        paged = chance.random() < 0.3
        pieces = ["word", "<b>", "&lt;", " ", "  ", "\n", "\n\n", "\t", "f(x)", *"\f" * paged]
        text = "".join(chance.choices(pieces, k=chance.randint(0, 30)))
        anchors = [(f"a{number}", start) for number, (start, _) in enumerate(spans(text, 4))]
        headings = [(chance.randint(1, 6), *span) for span in spans(text, 3)]
        details = {"paged": paged, "anchors": anchors, "headings": headings, "navigation": spans(text, 2)}
        record = SimpleNamespace(title="", type=chance.choice(["text/html", "text/plain"]))
        document, marks = SimpleNamespace(text=text, details=details, record=record), spans(text, 4)
        monkeypatch.setattr(blocks, "PART_SIZE", chance.choice([20, 1000]))
        bodies = [reader.view(document, marks, part=part + 1).body for part in range(len(blocks.parts(text)))]
        page = html.fragment_fromstring("".join(bodies), create_parent=True)
        assert squeezed(page.xpath("//text()[not(parent::summary or parent::*[@class='page'])]")) == squeezed(text)
        marked = [each for at, each in enumerate(text) if any(start <= at < end for start, end in marks)]
        assert squeezed(page.xpath("//mark//text()")) == squeezed(marked)
        assert sorted(page.xpath("//span/@id")) == [f"at-{name}" for name, _ in anchors]
