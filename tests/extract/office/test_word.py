import docx
import pytest

from tests.support.containers import saved, unzipped, zipped
from tests.support.reading import blocks, headings, links, read

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{WORD}" xmlns:r="{RELATIONS}" xmlns:mc="urn:compatibility"'
DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def run(text):
    return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(text):
    return f"<w:p>{run(text)}</w:p>"


def listing(*relations):
    entries = (f'<Relationship Id="{kind}" Type="{RELATIONS}/{kind}" Target="{to}"/>' for kind, to in relations)
    return f"<Relationships>{''.join(entries)}</Relationships>"


def package(body, related=(), parts=None, main_type=DOCX + ".main+xml", prologue=""):
    return zipped(
        {
            "[Content_Types].xml": f'<Types><Override PartName="/word/main.xml" ContentType="{main_type}"/></Types>',
            "_rels/.rels": listing(("officeDocument", "word/main.xml")),
            "word/_rels/main.xml.rels": listing(*related),
            "word/main.xml": f"{prologue}<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
            **(parts or {}),
        }
    )


def test_document_written_by_python_docx():
    source = docx.Document()
    source.core_properties.title, source.core_properties.author = "Orchard", "The growers"
    source.add_heading("Apples", 2)
    words = source.add_paragraph("Tea")
    words.add_run("pot").bold = True
    for cell, text in zip(source.add_table(1, 2).rows[0].cells, ("oak", "elm"), strict=True):
        cell.text = text
    source.sections[0].header.paragraphs[0].text = "top"
    source.sections[0].footer.paragraphs[0].text = "bottom"
    document = read(saved(source))
    assert blocks(document) == ["Apples", "Teapot", "oak\telm", "top", "bottom"]
    assert headings(document) == [(2, "Apples")]
    assert (document.type, document.title) == (DOCX, "Orchard")
    assert {("creator", "The growers"), ("author", "The growers")} <= set(document.headers)


def test_insertions_count_and_deletions_do_not():
    changes = f"<w:ins>{run('new')}</w:ins><w:del>{run('old')}</w:del><w:moveFrom>{run('gone')}</w:moveFrom>"
    assert blocks(read(package(f"<w:p>{run('re')}{changes}{run('al')}</w:p>"))) == ["renewal"]


def test_text_box_is_read_once_and_after_its_paragraph():
    box = f"<w:txbxContent>{paragraph('boxed')}</w:txbxContent>"
    both = f"<mc:AlternateContent><mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback></mc:AlternateContent>"
    assert blocks(read(package(f"<w:p>{run('water')}<w:r>{both}</w:r>{run('melon')}</w:p>"))) == ["watermelon", "boxed"]


def test_tabs_breaks_and_hyphens():
    stops = '<w:pPr><w:tabs><w:tab w:pos="1"/></w:tabs></w:pPr>'
    body = (
        "<w:t>a</w:t><w:tab/><w:t>b</w:t><w:br/><w:t>c</w:t><w:noBreakHyphen/><w:t>d</w:t><w:softHyphen/><w:t>e</w:t>"
    )
    assert blocks(read(package(f"<w:p>{stops}<w:r>{body}<w:t> </w:t><w:t>f</w:t></w:r></w:p>"))) == ["a\tb\nc-de f"]


@pytest.mark.parametrize("kind", ["footnotes", "endnotes", "comments"])
def test_notes(kind):
    part = f"<w:{kind} {NAMESPACES}><w:{kind[:-1]}>{paragraph('aside')}</w:{kind[:-1]}></w:{kind}>"
    document = read(package(paragraph("body"), [(kind, "Notes.xml")], {"word/notes.xml": part}))
    assert blocks(document) == ["body", "aside"]


def test_smart_art():
    part = '<dataModel xmlns:a="urn:a"><pt><t><a:p><a:r><a:t>step</a:t></a:r></a:p></t></pt></dataModel>'
    assert blocks(read(package("", [("diagramData", "art.xml")], {"word/art.xml": part}))) == ["step"]


def test_links_of_all_three_kinds():
    def step(name):
        return f'<w:r><w:fldChar w:fldCharType="{name}"/></w:r>'

    instruction = '<w:r><w:instrText>HYPERLINK "http://b.</w:instrText><w:instrText>test/"</w:instrText></w:r>'
    body = (
        f'<w:p><w:hyperlink r:id="hyperlink" w:anchor="top">{run("one")}</w:hyperlink></w:p>'
        f"<w:p>{step('begin')}{instruction}{step('separate')}{run('two')}{step('end')}</w:p>"
        f'<w:p><w:fldSimple w:instr="HYPERLINK c.html">{run("three")}</w:fldSimple></w:p>'
    )
    document = read(package(body, [("hyperlink", "http://a.test/")]))
    assert blocks(document) == ["one", "two", "three"]
    assert links(document) == [("http://a.test/#top", "one"), ("http://b.test/", "two"), ("c.html", "three")]


def test_inserted_file():
    data = package('<w:altChunk r:id="aFChunk"/>', [("aFChunk", "in.rtf")], {"word/in.rtf": r"{\rtf1 pasted}"})
    assert blocks(read(data)) == ["pasted"]


@pytest.mark.parametrize(
    "main_type, expected",
    [
        (DOCX.replace(".document", ".template"), DOCX.replace(".document", ".template")),
        ("application/vnd.ms-word.document.macroEnabled", "application/vnd.ms-word.document.macroenabled.12"),
        ("application/vnd.ms-word.template.macroEnabledTemplate", "application/vnd.ms-word.template.macroenabled.12"),
    ],
)
def test_variants(main_type, expected):
    document = read(package(paragraph("kept"), main_type=main_type + ".main+xml"))
    assert (document.type, blocks(document)) == (expected, ["kept"])


def test_missing_part_is_named_and_the_rest_is_kept():
    document = read(package(paragraph("kept"), [("header", "lost.xml"), ("image", "NULL")]))
    assert (blocks(document), document.problem) == (["kept"], "damaged: its part word/lost.xml is missing")


def test_missing_main_part():
    members = unzipped(package(""))
    members["word/other.xml"] = members.pop("word/main.xml")
    document = read(zipped(members))
    assert (document.readable, document.problem) == (False, "damaged: its part word/main.xml is missing")


def test_external_entity_is_not_read(tmp_path):
    (tmp_path / "outside").write_text("leaked")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "outside").as_uri()}">]>'
    assert blocks(read(package(paragraph("kept&e;"), prologue=prologue))) == ["kept"]
