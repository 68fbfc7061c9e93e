from tests.support.containers import zipped
from tests.support.reading import blocks, headings, links, read
from tests.support.trees import anchored, structured, tree

PACKAGE = """<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
<metadata><dc:title>Rivers</dc:title><dc:creator>The survey</dc:creator></metadata>
<manifest><item id="n" href="notes.xhtml" media-type="application/xhtml+xml"/>
<item id="a" href="a%20b.xhtml" media-type="application/xhtml+xml"/>
<item id="z" href="../z.xhtml" media-type="application/xhtml+xml"/></manifest>
<spine><itemref idref="z"/><itemref idref="a"/></spine></package>"""
BOOK = {
    "mimetype": "application/epub+zip",
    "META-INF/container.xml": '<container><rootfiles><rootfile full-path="book/p.opf"/></rootfiles></container>',
    "book/p.opf": PACKAGE,
    "book/a b.xhtml": '<html><body><h2>Delta</h2><p><a href="http://a.test/">out</a> <a href="notes.xhtml">in</a></p>',
    "book/notes.xhtml": "<html><body><p>notes</p></body></html>",
    "z.xhtml": '<?xml version="1.0"?><html><head><title/><script/></head><body><p>Quelle für</p></body></html>',
}


def encrypting(part):
    return {**BOOK, "META-INF/encryption.xml": f'<encryption><CipherReference URI="{part}"/></encryption>'}


def test_chapters_in_spine_order_then_the_rest():
    document = read(zipped(BOOK))
    assert blocks(document) == ["Quelle für", "Delta", "out in", "notes"]
    assert (headings(document), links(document)) == ([(2, "Delta")], [("http://a.test/", "out")])
    assert (document.type, document.title) == ("application/epub+zip", "Rivers")
    assert ("author", "The survey") in document.headers


def test_missing_chapter_is_named():
    document = read(zipped({name: content for name, content in BOOK.items() if name != "z.xhtml"}))
    assert (blocks(document)[0], document.problem) == ("Delta", "damaged: its part z.xhtml is missing")


def test_locked_chapters_are_reported_but_locked_fonts_are_not():
    assert read(zipped(encrypting("book/a%20b.xhtml"))).problem.startswith("encrypted")
    assert read(zipped(encrypting("font.otf"))).problem == ""


def test_links_between_chapters_lead_to_anchors_of_the_book():
    book = {
        **BOOK,
        "z.xhtml": '<html lang="he" dir="rtl"><h1 id="top">Spring</h1><a href="book/notes.xhtml#top">see</a>',
        "book/notes.xhtml": '<html><h1 id="top">Notes</h1>',
    }
    document = structured(zipped(book))
    assert {("top", "Spring"), ("delta", "Delta"), ("top-1", "Notes")} <= set(anchored(document))
    assert (document.language, document.direction) == ("he", "rtl")
    assert tree(zipped(book))[:2] == ["Heading(Spring)", "[Hyperlink=#top-1(see)]"]
