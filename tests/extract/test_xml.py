import pytest

from wfind_index.extract.document import extract
from wfind_index.extract.model import Link
from wfind_index.extract.source import Source
from wfind_index.text.words import words


def read(markup):
    return extract(Source(markup.encode()))


def test_records_separate_words_and_inline_elements_do_not():
    document = read("""<!DOCTYPE d [<!ENTITY who "Ada">]><d k="no"><title>Notes</title><r><a>oak</a><b>elm</b></r>
        <p>By &who;: <e>t</e>ea<!-- no -->pot<br/><![CDATA[a<b]]></p></d>""")
    assert (document.type, document.title) == ("application/xml", "Notes")
    assert document.text == "Notes\n\noak\n\nelm\n\nBy Ada: teapot\n\na<b\n\n"


def test_declared_charset():
    data = '<?xml version="1.0" encoding="koi8-r"?><d>кот</d>'.encode("koi8-r")
    assert extract(Source(data)).text == "кот\n\n"


def test_svg():
    document = read("""<svg xmlns="http://www.w3.org/2000/svg"><style>.no {}</style><use href="#a"/>
        <a href="to.html"><text>up<tspan y="2">down</tspan></text></a><image href="i.png"/></svg>""")
    assert (document.type, words(document.text)) == ("image/svg+xml", ["up", "down"])
    assert [link[:2] for link in document.links] == [("to.html", "a.href"), ("i.png", "img.src")]


def test_feed_links():
    assert read("<rss><link> http://example.org/a </link></rss>").links == [Link("http://example.org/a", "a.href")]


def test_external_entities_are_not_loaded(tmp_path):
    (tmp_path / "secret").write_text("hidden")
    document = read(f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><d>shown &e;</d>')
    assert "shown" in document.text and "hidden" not in document.text


def test_entities_do_not_multiply():
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    markup = f'<!DOCTYPE d [<!ENTITY e0 "ha">{entities}]><d>&e9;</d>'
    assert read(markup).text == markup


@pytest.mark.parametrize("body", ["<d>one & <e>two</d> three", "<d>one two " + "<e>" * 5000 + "three"])
def test_malformed_xml_loses_no_word(body):
    assert {"one", "two", "three"} <= set(words(read('<?xml version="1.0"?>' + body).text))
