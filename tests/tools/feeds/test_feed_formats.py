import codecs
import gzip
import json
import re
from importlib.metadata import EntryPoint

import lxml.html
import pytest
from lxml import etree

from tests.support.feeds import item, rss
from wfind_index.errors import UsageError
from wfind_index.tools.feeds import outputs, reading
from wfind_index.tools.feeds.dates import iso_moment, read_date
from wfind_index.tools.feeds.model import Enclosure, Entry, Feed, FeedError
from wfind_index.tools.feeds.outputs import find_output
from wfind_index.tools.feeds.template_output import load_template

BASE = "https://example.org/feeds/all"
JAN_5 = 1704412800

SITENEWS = """# A comment
categories: release talk
url_prefix: https://example.org/news.html

title=Café = open
category=talk
posted=20240105
  The <b>café</b> opens.
  # not shown
\tCome along.

posted=2024-1-5
expires=2024-02-01
  No title here.
title=No text
title=Nor here
"""

ATOM = """<feed xmlns="http://www.w3.org/2005/Atom" xmlns:thr="http://purl.org/syndication/thread/1.0">
<title>T</title><id>urn:x:feed</id><entry><title type="html">A &lt;em&gt;b&lt;/em&gt; &amp;amp; c</title>
<id>tag:example.org,2024:1</id><link href="../one#part"/><link rel="enclosure" href="a.mp3" length="7"/>
<published>2024-01-05T01:00:00+01:00</published><updated>2024-01-06T00:00:00Z</updated>
<author><name>Zoë</name></author><category term="x"/><category term="y"/><thr:total>3</thr:total>
<summary>1 &lt; 2</summary><content type="html">&lt;a href="/two"&gt;more&lt;/a&gt;</content></entry></feed>"""

FULL = Entry(
    "A < B & C", "https://example.org/a?x=1&y=2#z", "urn:x:1", JAN_5 + 61, "<b>é</b> &lt;\n# two", "3", "Zoë", "x, y",
    "Oslo", "<p>all</p>", JAN_5 + 61, enclosures=[Enclosure("https://example.org/a.mp3", "audio/mpeg", 7)],
)  # fmt: skip


def read(data, base=BASE):
    return reading.read_feed(data.encode() if isinstance(data, str) else data, base)


def test_atom_gives_the_well_known_fields():
    feed = read(ATOM)
    assert feed.url == "" and not feed.warnings
    assert feed.entries == [
        Entry(
            "A b & c", "https://example.org/one#part", "tag:example.org,2024:1", JAN_5, "1 &lt; 2", "3", "Zoë", "x, y",
            "", '<a href="https://example.org/two">more</a>', JAN_5 + 86400,
            enclosures=[Enclosure("https://example.org/feeds/a.mp3", "text/html", 7)],
        )
    ]  # fmt: skip


def test_an_rss_guid_is_a_link_only_if_it_is_a_url():
    feed = read(rss(item("a", guid="17"), item("b", guid="https://example.org/b"), item("c", pubDate="soon")))
    assert [entry.url for entry in feed.entries] == ["", "https://example.org/b", ""]
    assert feed.warnings == ["the date 'soon' cannot be read, and was left out"]


def test_sitenews():
    feed = read(SITENEWS)
    first, second, *rest = feed.entries
    assert feed.categories == ["release", "talk"]
    assert (first.title, first.category, first.date) == ("Café = open", "talk", JAN_5)
    assert first.summary == "The <b>café</b> opens.\nCome along."
    assert [first.url, second.url] == [f"https://example.org/news.html#20240105-00{n}" for n in (0, 1)]
    assert (second.date, iso_moment(second.expires)) == (JAN_5, "2024-02-01T00:00:00Z")
    assert [entry.title for entry in rest] == ["No text", "Nor here"]


@pytest.mark.parametrize("text", [SITENEWS, ATOM, '[{"title": "Café"}]'], ids=["sitenews", "atom", "json"])
def test_a_file_reads_the_same_however_it_was_saved(text):
    windows = text.replace("\n", "\r\n")
    for data in (codecs.BOM_UTF8 + windows.encode(), windows.encode("utf-16"), gzip.compress(text.encode())):
        assert read(data) == read(text)


@pytest.mark.parametrize(
    "text",
    [
        '[{"Title": "a", "link": "/a", "date": "2024-01-05", "comments": 3.0}]',
        '{"title": "a", "url": "/a", "date": 1704412800, "comments": 3}\n',
        '{"title": "T", "items": [{"title": "a", "url": "/a", "date_published": "2024-01-05T00:00Z", "comments": 3}]}',
        '{"fields": ["h", "u", "d", "comments"], "wk_names": {"title": "h", "url": "u", "date": "d"},'
        ' "records": [["a", "/a", "20240105", "3"]]}',
    ],
)
def test_the_shapes_of_json(text):
    assert read(text).entries == [Entry("a", "https://example.org/a", date=JAN_5, comments="3", enclosures=[])]


@pytest.mark.parametrize(
    "text",
    ["20240105", "2024-1-5", "2024/01/05", "2024-01-05t02:00+02:00", "Fri, 05 Jan 2024 00:00 GMT", "Jan 5, 2024"],
)
def test_dates(text):
    assert read_date(text) == JAN_5


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "it is empty"),
        ("<!DOCTYPE html><html><body>Log in</body></html>", "not an RSS or Atom feed"),
        (rss(item("a"), item("b"))[:-30], "cut short"),
        ('{"error": "quota"}', "record 1: it has no title, url or summary; its fields are: error"),
        ('[{"title": "a"},', "not valid JSON"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        ("Error: try later", "it has no items"),
        ("Service unavailable", "line 1 is 'Service unavailable'"),
        ("title=a\nposted=20241301\n", "line 2: '20241301' is not a date"),
        ("title=a\n  text\nmore text\n", "line 3: expected name=value"),
    ],
)
def test_what_is_no_feed_is_refused_with_its_cause(text, cause):
    with pytest.raises(FeedError, match=re.escape(cause)):
        read(text)


def test_a_feed_past_the_limit_is_refused():
    with pytest.raises(FeedError, match="limit of 32 MiB"):
        read(b" " * (reading.MAX_FEED + 1))


def test_faulty_xml_is_read_with_a_warning_and_loads_nothing(tmp_path):
    (tmp_path / "private").write_text("walrus")
    doctype = f'<!DOCTYPE rss [\n<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">\n]><rss'
    feed = read(rss("<item><title>fish & chips &e;</title></item>").replace("<rss", doctype))
    assert feed.entries[0].title.startswith("fish & chips") and "walrus" not in repr(feed)
    assert "not well formed" in feed.warnings[0]


@pytest.mark.parametrize(
    ("name", "lost"),
    [
        ("atom", {}),
        ("json", {}),
        ("rss", {"updated": None}),
        ("sitenews", {"updated": None, "content": "", "enclosures": [], "extra": {"label": "20240105-000"}}),
    ],
)
def test_what_is_written_reads_back(name, lost):
    feed = read(find_output(name)(Feed([FULL], "T & U", "https://example.org/")))
    assert (feed.title, feed.url, feed.warnings) == ("T & U", "https://example.org/", [])
    assert feed.entries == [FULL._replace(**lost)]
    assert read(find_output(name)(Feed([], "T"))).entries == []


MARKUP = json.dumps(
    [
        {
            "title": "<script>t()</script> \x1b[31m\ud800 %INCLUDE{x}% [[a]]",
            "url": "javascript:u()",
            "author": "<i>\nposted=1",
            "label": '"><script>',
            "summary": '</li></ul><script>s()</script><img src=x onerror="e()">'
            '<a href="javascript:a()">é&#1;</a><!--#x-->',
        },
        {"title": "b", "url": 'https://example.org/"><b>%DATE%#"><b>'},
    ]
)


def test_feed_text_stays_text_in_html():
    feed = read(MARKUP)
    written = find_output("html")(feed).decode("ascii")
    [entries] = lxml.html.fromstring(f"<div>{written}</div>").xpath("ul")
    assert entries[0].find("span").text.startswith("<script>t()</script>")
    assert {element.tag for element in entries.iter()} == {"ul", "li", "span", "section", "img", "a"}
    assert not re.search("onerror|javascript|<!--#", written)
    assert "javascript:u()" in feed.warnings[0]


def test_feed_text_stays_text_in_the_other_formats():
    feed = read(MARKUP)
    for name in ("rss", "atom"):
        assert "<script>t()</script>" in "".join(etree.fromstring(find_output(name)(feed)).itertext())
    assert read(find_output("sitenews")(feed)).entries[0].author == "<i> posted=1"
    twiki = find_output("twiki")(feed).decode()
    assert not re.search(r"%|\[\[|<script|<b>|<i>", twiki)
    assert "   * &#60;script&#62;t()" in twiki


def test_a_local_feed_keeps_its_relative_links_but_no_file_urls():
    feed = read('[{"url": "news/a b.html"}, {"title": "b", "url": "file:///srv/b"}]', "file:///srv/news.json")
    assert [entry.url for entry in feed.entries] == ["news/a%20b.html", ""]


def test_templates(tmp_path):
    source = "{% for e in entries %}{{ e.title }}|{{ e.summary }}|{{ e.summary|text }}|{{ e.date.year }}{% endfor %}"
    for name in ("t.html", "t.txt"):
        (tmp_path / name).write_text(source, "utf-8-sig")
    feed = Feed([FULL._replace(summary="<b>1</b> &lt; 2")])
    assert load_template(str(tmp_path / "t.html"))(feed) == b"A &lt; B &amp; C|<b>1</b> &lt; 2|1 &lt; 2|2024"
    assert load_template(str(tmp_path / "t.txt"))(feed) == b"A < B & C|<b>1</b> &lt; 2|1 < 2|2024"
    for source, cause in (("\n{% for %}", "line 2"), ("{{ entries[0].titel }}", "titel")):
        (tmp_path / "bad").write_text(source)
        with pytest.raises(UsageError, match=cause):
            load_template(str(tmp_path / "bad"))(feed)


def test_other_packages_add_formats(tmp_path, monkeypatch):
    (tmp_path / "todo_feeds.py").write_text(
        "from wfind_index.tools.feeds.model import Entry, Feed\n"
        "def read(data, url):\n"
        "    return Feed([Entry(summary=data[5:].decode())]) if data.startswith(b'TODO ') else None\n"
        "def write(feed):\n"
        "    return b'%d to do' % len(feed.entries)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    added = {reading.INPUT_GROUP: ["missing", "read"], outputs.OUTPUT_GROUP: ["write"]}
    for module in (reading, outputs):
        monkeypatch.setattr(
            module, "entry_points", lambda group: [EntryPoint("todo", f"todo_feeds:{n}", group) for n in added[group]]
        )
    feed = read("TODO milk<script>x</script>")
    assert feed.entries[0].summary == "milk" and "todo_feeds:missing" in feed.warnings[0]
    assert find_output("todo")(feed) == b"1 to do"
    assert read(ATOM).title == "T"
    with pytest.raises(UsageError, match="did you mean todo"):
        find_output("todos")


def test_an_odd_record_costs_only_itself():
    feed = read('[{"title": "a"}, 7, {"id": "bare"}, {"title": "b", "date": "01/02/2024"}]')
    assert [(entry.title, entry.date) for entry in feed.entries] == [("a", None), ("b", None)]
    assert [warning[:8] for warning in feed.warnings] == ["record 2", "record 3", "record 4"]


def test_the_summary_of_a_json_feed_is_plain_text():
    text = '{"version": "https://jsonfeed.org/version/1.1", "items": [{"id": "1", "summary": "Vec<T> &amp; more"}]}'
    assert read(text).entries[0].summary == "Vec&lt;T&gt; &amp;amp; more"


@pytest.mark.parametrize("name", ["urn:1", "http://h.test/id"])
def test_an_alternate_link_may_have_any_type(name):
    entry = f'<entry><id>{name}</id><link type="application/pdf" href="http://h.test/a.pdf"/></entry>'
    assert read(f'<feed xmlns="http://www.w3.org/2005/Atom">{entry}</feed>').entries[0].url == "http://h.test/a.pdf"
