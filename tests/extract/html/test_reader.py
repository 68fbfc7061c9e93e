import random
import re

import pytest

from wfind_index.extract.html import reader as html
from wfind_index.extract.model import Link
from wfind_index.extract.source import Source
from wfind_index.text.words import words


def read(markup):
    return html.read(Source(markup.encode()))


@pytest.mark.parametrize(
    "markup, text",
    [
        ("<p>one\n  two</p><p> three </p><title>Late</title>", "Late\n\none two\n\nthree"),
        ("<b>T</b>ea<wbr>pot sau<!-- x -->cer <span class='a'>c</span><code>up</code>", "Teapot saucer cup"),
        ("sun<br>moon <br> <br> star", "sun\nmoon\n\nstar"),
        ("<table><tr><th>a<td> b <tr><td>c</table>", "a\tb\n\nc"),
        ("<dl><dt>plum<dd>jam</dl><ul><li>a<li>b</ul>", "plum\n\njam\n\na\n\nb"),
        ("a<pre>\r\n  if x:\r\n\t<b>y</b>  z\r\n</pre>b", "a\n\n  if x:\n\ty  z\n\nb"),
        ("a<script>if (1<2) x</script><style>p {}</style>b<img alt=c title=d>e", "ab e"),
        ("<select><option>red<option>blue</select><button>Go</button><button>Stop</button>", "red\nblue Go Stop"),
        ("one</p>two</br>three", "one\n\ntwo\nthree"),
        ("<frameset><noframes><body><p>no <b>fr</b>ames</noframes></frameset>", "no frames"),
        ("<svg><title>icon</title></svg>text", "icon text"),
        ("<?xml version='1.0'?><html><script src='a'/><p><![CDATA[a <b> & c]]></p></html>", "a <b> & c"),
        ("<textarea><span>shown</span></textarea>", "<span>shown</span>"),
        ("<title>The <code> tag</title>", "The <code> tag"),
        ("<p>a <<span>b</span> c &<span>lt</span>;", "a <b c &lt;"),
        ("<p>cut<meta", "cut"),
    ],
)
def test_text(markup, text):
    assert read(markup).text == text + "\n\n"


def test_nothing_is_lost_to_nesting_or_after_the_end():
    document = read("<html>" + "<font><div>x " * 5000 + "walrus</html><p>narwhal")
    assert words(document.text) == ["x"] * 5000 + ["walrus", "narwhal"]


def test_links():
    document = read("""<head><!-- <base href=no> --><base target=x><base href=/first/><base href=/second/>
        <link rel="Style Sheet" rev=made href=s.css><meta http-equiv=Refresh content="0; URL='next.html'">
        <meta name=refresh content="0; url=no"><script src=s.js></script></head><body background=b.png>
        <a href="a?x=1&amp;y=2" rel=nofollow>The <b>first</b><br>one</a> <a href=a2>same</a><a href=a2> same </a>
        <a href=home><img src=logo.png alt=Home></a><img src=bare.png srcset="a,b.png 1x,c.png, d.png 2x">
        <video src=v.mp4 poster=p.jpg><track src=t.vtt></video><map><area href=m alt=Map></map><a name=x>no</a>
        <a href=open><b>left <a href=last>open""")
    assert document.base == "/first/"
    assert document.links[2:] == [
        Link("s.css", "link.href", "", "style sheet rev:made"),
        Link("next.html", "meta.content"),
        Link("s.js", "script.src"),
        Link("b.png", "body.background"),
        Link("a?x=1&y=2", "a.href", "The first one", "nofollow"),
        Link("a2", "a.href", "same"),
        Link("logo.png", "img.src", "Home"),
        Link("home", "a.href", "Home"),
        Link("bare.png", "img.src"),
        *(Link(url, "img.srcset") for url in ("a,b.png", "c.png", "d.png")),
        Link("v.mp4", "video.src"),
        Link("p.jpg", "video.poster"),
        Link("t.vtt", "track.src"),
        Link("m", "area.href", "Map"),
        Link("open", "a.href", "left"),
        Link("last", "a.href", "open"),
    ]


def test_headers():
    document = read("""<html lang=de><title> A\n title </title><meta name=Author content="A  B">
        <meta property=og:type content=x><meta name=robots content=noindex><meta charset=utf-8>""")
    assert document.title == "A title"
    expected = {"title": "A title", "lang": "de", "author": "A B", "og:type": "x", "robots": "noindex"}
    assert dict(document.headers) == expected


def test_anchors_headings_and_navigation():
    document = read("""<title>T</title><header>Banner <nav>Menu</nav></header>
        <div role=navigation><div>Up</div>Down</div>
        <article><header>Byline</header><h2 id=s>Sec<b>tion</b> one </h2><p>see <a name=n></a>this <i id=i>word</i>
        <pre>  <span id=code>x</span></pre><h3></h3><span role=search>Find</span> it</article><footer>Legal</footer>""")
    text = document.text
    assert {name: text[at:].split()[0] for name, at in document.anchors} == {
        "s": "Section", "n": "this", "i": "word", "code": "x",
    }  # fmt: skip
    assert [(level, text[start:end]) for level, start, end in document.headings] == [(2, "Section one")]
    assert [text[start:end] for start, end in document.navigation] == ["Banner\n\nMenu", "Up\n\nDown", "Find", "Legal"]


@pytest.mark.parametrize(
    "body, is_shell",
    [
        ("<div id=root></div>", True),
        ("<p>Loading…</p><noscript>Turn on <a href=how>JavaScript</a></noscript>", True),
        ("<p>Hello</p>", False),
        ("<a href=in><img src=door.png></a>", False),
        ("<noscript><meta http-equiv=refresh content='0;index.html'></noscript>", False),
    ],
)
def test_script_shell(body, is_shell):
    document = read(f"<title>App</title><script src=app.js></script>{body}")
    assert document.readable
    assert document.problem == (html.SCRIPT_SHELL if is_shell else "")


def test_tag_soup_keeps_every_word_and_offset():
    tags = "p div span code a b pre h2 nav table tr td li ul body html head svg noscript section select br".split()  # noqa: SIM905
    generator = random.Random(4)
    for _ in range(300):
        pieces = []
        for number in range(generator.randrange(1, 40)):
            tag = generator.choice(tags)
            attributes = generator.choice(["", ' class="c"', " href=h", " role=banner"])
            pieces.append(generator.choice([f"<{tag}{attributes}>", f"</{tag}>", f"<i id=w{number}> w{number} </i>"]))
        markup = "".join(pieces)
        document = read(markup)
        expected = re.findall(r"id=(w\d+)", markup)
        assert sorted(words(document.text)) == sorted(expected), markup  # a table may put strays before itself
        assert not re.search("[\0-\10]", document.text), markup
        headings = {start: end for _, start, end in document.headings}
        assert sorted(name for name, _ in document.anchors) == sorted(expected), markup
        for name, at in document.anchors:  # one within a heading leads to its start
            assert name in document.text[at : headings.get(at, at + len(name) + 2)], markup
