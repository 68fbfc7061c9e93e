import random

import pytest

from wfind_index.extract.html import reader as html
from wfind_index.extract.source import Source
from wfind_index.structure import nodes
from wfind_index.structure.markdown import markdown
from wfind_index.structure.sections import sections


def read(markup):
    return html.read(Source(markup.encode(), structured=True))


def row(*cells):
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells)


@pytest.mark.parametrize(
    "markup, text",
    [
        (f"<table>{row('', 'a', '', '')}{row('<p>b</p>', '', '<p>c</p><p>d</p>', 'e')}", "\ta\t\t\n\nb\t\tc d\te"),
        ("<table><tr><td rowspan=2>a<td colspan=2>b<td>c<tr><td>d<td>e<td>f", "a\tb\t\tc\n\n\td\te\tf"),
        (f"<table>{row('<p>a</p><p>b</p>')}{row('c')}", "a\nb\n\nc"),
        (f"<table>{row('Menu', '<h1>Head</h1><p>a</p><p>b</p>')}", "Menu\n\nHead\n\na\n\nb"),
        (
            "2<sup>31</sup> H<sub>2</sub>O 1<sup>st</sup> 10<sup>-3</sup>m <sup>a</sup>Note",
            "2^31 H2O 1st 10^-3 m a Note",
        ),
        ("walrus<a class=footnote-reference href=#n>3</a> seal<sup><a href=#n>[4]</a></sup>", "walrus^3 seal[4]"),
        ("walrus<sup><a role=doc-noteref href=#n>3</a></sup>", "walrus^3"),
        ("<div class='row gutter'>Text</div><span class=katex><span class=katex-html>Q</span></span>", "Text\n\nQ"),
        ("<ruby>東<rp>(</rp><rt>とう</rt><rp>)</rp>京<rt>きょう</rt></ruby>都", "東京都"),
        ("<label>npm</label><label>yarn</label><span role=tab>a</span><span role=tab>b</span>", "npm yarn a b"),
        ("<a href=a>Home</a><a href=b><b>About</b></a><span class='stab x'>New</span>", "Home About New"),
        (
            "<h2>Title<a href=#t>¶</a></h2><h2><a href=#u>§</a>Next <a href=#u>#</a></h2><h2>C#</h2>",
            "Title\n\nNext\n\nC#",
        ),
        ("<pre><span class=linenos>1</span>a\n<span class=lnt>2\n</span>  b<button>Copy</button></pre>", "a\n  b"),
        ("<table><tr><td class=linenos><pre>1\n2</pre><td class=code><pre>a\nb</pre></table>", "a\nb"),
        ("<pre class=line-numbers><div>a<br></div><div><br></div><div>&nbsp;b<br></div></pre>", "a\n\n b"),
        ("<pre><div class=ec-line><div>a</div></div><div class=ec-line><div>\n</div></div><div>b</div>", "a\n\nb"),
        ("<pre><span class=line>a</span><span class=line>b</span>\n<span class=line>c</span>", "a\nb\nc"),
        ("<div class=fragment><div class=line>a</div>\n<div class=line> b</div>\n<div class=ttc>tip</div>", "a\n b"),
        ("<section><span class=rightside>1.0</span><h4>fn push</h4></section>", "fn push\n\n1.0"),
        ("<template><p>later</p></template>", "later"),
    ],
)
def test_text(markup, text):
    assert read(markup).text == text + "\n\n"


def test_a_heading_that_is_never_closed_does_not_flatten_the_page():
    document = read("<h1>Title" + "<p>A paragraph of the page." * 200)
    assert document.text.count("\n\n") == len(document.blocks) == 201


def test_depth_costs_no_text():
    assert read("<div><b>x " * 30_000 + "</b></div>" * 30_000 + "<p>end").text.split() == ["x"] * 30_000 + ["end"]


@pytest.mark.parametrize(
    "markup, expected",
    [
        (
            "<dl><dt id=K>class K<a href=#K>¶</a><dd>A.<dl><dt id=K.f>f()<dd>B."
            "<dl class=field-list><dt>x<dd>C.</dl></dl></dl>",
            [("K", "class K", "class K A. f() B. x C."), ("K.f", "f()", "f() B. x C.")],
        ),
        (
            "<dl><dt>-f<dt>--force<dd>Do it.<dt>Returns:<dd>No.<dt><a href=x>Elsewhere</a><dd>No.</dl><p>After.",
            [("", "-f", "-f --force Do it."), ("", "--force", "--force Do it.")],
        ),
        (
            "<section id=method.a><h4 class=code-header>fn a</h4></section><h5>Panics</h5><p>No.<h3>Next</h3>",
            [("method.a", "fn a", "fn a Panics No.")],
        ),
        ("<section class=detail id=MAX><h3>MAX</h3><p>Big.</section><h2>More</h2>", [("MAX", "MAX", "MAX Big.")]),
        (
            "<h3>Event: <code>end</code><a href=#end id=end>#</a><a id=old></a></h3><p>Done."
            "<h3 id=use>Using <code>end</code> well</h3>",
            [("end", "Event: end", "Event: end Done.")],
        ),
        ("<a id=a1></a><h2 class=memtitle><a href=#a1>◆ </a>solve()</h2>X", [("a1", "solve()", "solve() X")]),
        (
            f"<table>{row('<p class=func_signature>abs ( x )</p><p>Size.</p>')}{row('Other')}",
            [("", "abs ( x )", "abs ( x ) Size.")],
        ),
    ],
    ids=["Sphinx", "AsciiDoc", "rustdoc", "javadoc", "Node", "Doxygen", "DocBook"],
)
def test_definitions(markup, expected):
    document = read(markup)
    text = document.text
    assert [
        (found.anchor, text[found.start : found.heading_end], " ".join(text[found.start : found.end].split()))
        for found in sections(document, len(text))
        if found.definition
    ] == expected


@pytest.mark.parametrize(
    "markup, expected",
    [
        ("<ol start=3><li>a<ul><li>b</ul><li><p>c<pre>d</pre></ol>", "3. a\n   - b\n\n4. c\n\n   ```\n   d\n   ```"),
        ("<ul><li>a</li><ul><li>b</ul></ul>", "- a\n  - b"),
        ("<div class=highlight-c><div><pre>a ``` b</pre></div></div>", "````c\na ``` b\n````"),
        ("<p><b>a </b><code><a href=x#y>f</a>()</code> 2<sup>3</sup>", "**a** [`f`](http://h/x#y)`()` 2<sup>3</sup>"),
        ("<base href=/b/><a href=c><h2>Card</h2>text</a>", "## [Card](http://h/b/c)\n\n[text](http://h/b/c)"),
        ("<a href='javascript:x()'>run</a> <a href=http://o/>http://o/</a>", "run <http://o/>"),
        (
            "<figure><img src='data:,' data-src=k.png alt='A [k]'><noscript><img src=k.png alt='A [k]'></noscript>"
            "<figcaption>Kettle</figcaption></figure><p><img src=last.png>",
            "![A \\[k\\]](http://h/k.png)\n\nKettle\n\n![](http://h/last.png)",
        ),
        ("<header><img src=logo.png></header><p>a<footer><img src=badge.png></footer>", "a"),
        (
            "<table><caption>T</caption><tr><th rowspan=2>m<th colspan=2>n<tr><th>x<th>y"
            "<tr><td rowspan=2><code>a|b</code><td><td><p>1<p>2<tr><td><pre>p\n q</pre><td></table>",
            "T\n\n| m | n |  |\n| --- | --- | --- |\n|  | x | y |\n| `a\\|b` |  | 1<br>2 |\n"
            "| `a\\|b` | <pre>`p`<br>` q`</pre> |  |",
        ),
        (
            "<div class=summary-table><div class='table-header col-first'>A</div><div class='table-header col-last'>B"
            "</div><div class=col-first>1</div><div class=col-last></div></div>",
            "| A | B |\n| --- | --- |\n| 1 |  |",
        ),
        ("<svg><path/></svg><p><svg><text>Parser</text></svg>", "![Diagram]()Parser"),
        ("<div class=fragment>In <span class=lang>French</span></div>", "In French"),
        ("<div class='admonition note'><p>Note<p>Hot.</div>", "> Note\n>\n> Hot."),
    ],
)
def test_markdown(markup, expected):
    assert markdown(read(markup), "http://h/page") == expected


def test_language_and_direction():
    document = read("<html lang=ar><body dir=RTL>a")
    assert (document.language, document.direction) == ("ar", "rtl")


HOLDS = {
    nodes.ItemList: nodes.Item,
    nodes.Definitions: nodes.Term | nodes.Description,
    nodes.Table: nodes.Row | nodes.Caption,
    nodes.Row: nodes.Cell,
    nodes.Paragraph: nodes.Inline,
    nodes.Heading: nodes.Inline,
    nodes.Title: nodes.Inline,
}


def check(parent, text, markup):
    done = parent.start
    for child in parent.children:
        assert done <= child.start <= child.end <= parent.end, markup
        assert isinstance(child, HOLDS.get(type(parent), nodes.Node)), markup
        assert isinstance(child, nodes.Inline) or not text[done : child.start].strip(), markup
        check(child, text, markup)
        done = child.end


def test_any_markup_gives_a_sound_tree_over_the_same_text():
    tags = """p div span code a b pre h2 nav main table caption tr td th li ul ol dl dt dd sup img br figure blockquote
        rt button aside del details summary bdi math svg input label""".split()  # noqa: SIM905
    attributes = [" href=#h", " id=i", " colspan=2", " rowspan=2", " role=row", " role=cell", " role=table"]
    attributes += [" hidden", " dir=rtl", " type=a", " type=checkbox", " role=tablist", " role=tab", " role=tabpanel"]
    attributes += [" aria-label=L", " style='white-space:pre'", " style='white-space:pre-wrap'", " alt=A width=9"]
    names = "line fragment col-first col-last summary-table toc note title math code-block memproto panics strike"
    attributes += [f" class={name}" for name in names.split()]
    generator = random.Random(7)
    for _ in range(1500):
        pieces = []
        for number in range(generator.randrange(1, 50)):
            tag, attribute = generator.choice(tags), generator.choice(["", generator.choice(attributes)])
            pieces.append(generator.choice([f"<{tag}{attribute}>"] * 3 + [f"</{tag}>", f"w{number}", " ", "\n"]))
        markup = "".join(pieces)
        document = read(markup)
        assert html.read(Source(markup.encode())) == document._replace(blocks=()), markup
        check(nodes.Node(0, len(document.text), list(document.blocks)), document.text, markup)
        written = markdown(document._replace(navigation=()), "http://h/")
        assert written.count("w") >= document.text.count("w"), markup
