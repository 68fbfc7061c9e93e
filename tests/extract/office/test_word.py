import io
from base64 import b64encode

import docx
import pytest
from PIL import Image

from tests.support.containers import saved, unzipped, zipped
from tests.support.reading import blocks, headings, links, read
from tests.support.trees import anchored, structured, tree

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


def test_lists_code_quotations_and_figures():
    source, picture = docx.Document(), io.BytesIO()
    Image.new("L", (1, 1)).save(picture, "PNG")
    for text, style in [("one", "List Number"), ("said", "Quote"), ("two", "List Number"), ("dot", "List Bullet")]:
        source.add_paragraph(text, style)
    for line in ("if x:", "", "    y()"):
        source.add_paragraph().add_run(line).font.name = "Consolas"
    source.add_picture(picture)._inline.docPr.set("descr", "A kettle")
    source.add_paragraph("Figure 1", "Caption")
    assert tree(saved(source)) == [
        "ItemList=1(Item([one]))",
        "Quote([said])",
        "ItemList=2(Item([two]))",
        "ItemList(Item([dot]))",
        "CodeBlock(Code(if x:)\n\n    Code(y()))",
        f"Figure([Image=data:image/png;base64,{b64encode(picture.getvalue()).decode()}=A kettle()]Caption(Figure 1))",
    ]


def test_nested_lists_count_each_level_anew():
    levels = "".join(f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="decimal"/></w:lvl>' for depth in (0, 1))
    numbering = (
        f'<w:numbering {NAMESPACES}><w:abstractNum w:abstractNumId="4">{levels}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="4"/></w:num></w:numbering>'
    )
    body = "".join(
        f'<w:p><w:pPr><w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr></w:pPr>{run(text)}</w:p>'
        for depth, text in zip((0, 1, 1, 0, 1), "abcde", strict=True)
    )
    assert tree(package(body, [("numbering", "n.xml")], {"word/n.xml": numbering})) == [
        "ItemList=1(Item([a]ItemList=1(Item([b])Item([c])))Item([d]ItemList=1(Item([e]))))"
    ]


def test_empty_and_merged_cells_keep_values_in_their_columns():
    source = docx.Document()
    table = source.add_table(4, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "wide"
    table.cell(1, 0).merge(table.cell(2, 0)).text = "tall"
    for row in range(4):
        table.cell(row, 2).text = str(row)
    table.cell(3, 2).add_paragraph("more")
    assert blocks(read(saved(source))) == ["wide\t\t0", "tall\t\t1", "\t\t2", "\t\t3", "more"]
    assert tree(saved(source)) == [
        "Table(Row(Cell=2([wide])Cell([0]))Row(Cell=2([tall])Cell()Cell([1]))Row(Cell()Cell([2]))"
        "Row(Cell()Cell()Cell([3][more])))"
    ]


def script(text, kind="superscript"):
    return f'<w:r><w:rPr><w:vertAlign w:val="{kind}"/></w:rPr><w:t>{text}</w:t></w:r>'


@pytest.mark.parametrize(
    "runs, text",
    [
        (run("2") + script("3") + script("1") + run(" rows"), "2^31 rows"),
        (run("x") + script("2") + run("y"), "x^2 y"),
        (script("1") + run("Note"), "1 Note"),
        (run("the 1") + script("st"), "the 1st"),
        (run("Acme") + script("®"), "Acme®"),
        (run("H") + script("2", "subscript") + run("O"), "H2O"),
        (run("walrus") + '<w:r><w:footnoteReference w:id="2"/></w:r>' + run("tusk"), "walrus tusk"),
        (run("10") + script("-3"), "10^-3"),
    ],
)
def test_raised_text_is_not_glued(runs, text):
    assert blocks(structured(package(f"<w:p>{runs}</w:p>"))) == [text]


def test_a_footnote_and_its_mark_have_one_number():
    notes = f'<w:footnotes {NAMESPACES}><w:footnote w:id="7">{paragraph("Big.")}</w:footnote></w:footnotes>'
    body = f'<w:p>{run("walrus")}<w:r><w:footnoteReference w:id="7"/></w:r></w:p>'
    data = package(body, [("footnotes", "n.xml")], {"word/n.xml": notes})
    assert tree(data) == ["[walrusSuperscript(1)]", "[Superscript(1)Big.]"]


def test_headings_and_linked_bookmarks_are_anchors():
    marks = '<w:bookmarkStart w:name="_Toc1"/><w:bookmarkStart w:name="_GoBack"/>'
    heading = f'<w:p><w:pPr><w:outlineLvl w:val="1"/></w:pPr>{marks}{run("Hard water")}</w:p>'
    document = structured(package(f'<w:p><w:hyperlink w:anchor="_Toc1">{run("see")}</w:hyperlink></w:p>{heading}'))
    assert anchored(document) == [("hard-water", "Hard water"), ("_Toc1", "Hard water")]


def test_direction_is_that_of_most_paragraphs():
    turned = f"<w:p><w:pPr><w:bidi/></w:pPr>{run('שלום')}</w:p>"
    assert [read(package(turned * count + paragraph("a") * 2)).direction for count in (1, 3)] == ["", "rtl"]


def part(name, *content):
    return (
        f"<m:{name}>{''.join(one if one[0] == '<' else f'<m:r><m:t>{one}</m:t></m:r>' for one in content)}</m:{name}>"
    )


@pytest.mark.parametrize(
    "equation, tex",
    [
        (part("f", part("num", "a+b"), part("den", "c")), r"\frac{a+b}{c}"),
        (part("rad", "<m:deg/>", part("e", "2")), r"\sqrt{2}"),
        (part("rad", part("deg", "3"), part("e", "x")), r"\sqrt[3]{x}"),
        (part("sSup", part("e", part("d", part("e", "ab"))), part("sup", "2")), "{(ab)}^{2}"),
        (part("nary", part("naryPr", '<m:chr m:val="∑"/>'), part("sub", "i"), "<m:sup/>", part("e", "x")), "∑_{i}x"),
        (part("func", part("fName", "sin"), part("e", "x")), r"\sin \,x"),
        (part("acc", part("e", "x")), r"\hat{x}"),
        (part("m", part("mr", part("e", "1"), part("e", "&lt;2"))), r"\begin{matrix}1 & <2\end{matrix}"),
    ],
)
def test_equations(equation, tex):
    data = package(f'<w:p xmlns:m="urn:math">{run("So ")}{part("oMath", equation)}</w:p>')
    assert tree(data) == [f"[So Formula={tex}(${tex}$)]"]


def test_struck_text_is_marked_in_the_text_and_in_the_tree():
    def struck(text):
        return run(text).replace("<w:r>", "<w:r><w:rPr><w:strike/></w:rPr>")

    data = package(f"<w:p>{run('is')}{struck(' no')}{struck('t ')}{run('on')}</w:p><w:p>{struck('old')}</w:p>")
    assert blocks(read(data)) == ["is ~~not~~ on", "~~old~~"]
    assert tree(data) == ["[is Struck(no)Struck(t) on]", "[Struck(old)]"]


def test_items_and_headings_have_their_own_numbers():
    def level(depth, style, pattern):
        return f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/></w:lvl>'

    def item(depth, text, more=""):
        listed = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="1"/></w:numPr>'
        return f"<w:p><w:pPr>{more}{listed}</w:pPr>{run(text)}</w:p>"

    numbering = (
        f'<w:numbering {NAMESPACES}><w:abstractNum w:abstractNumId="0">{level(0, "upperRoman", "Part %1")}'
        f'{level(1, "lowerLetter", "%1(%2)")}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
        "</w:numbering>"
    )
    body = item(0, "Oil", '<w:outlineLvl w:val="0"/>') + item(1, "x") + item(1, "y")
    assert tree(package(body, [("numbering", "numbering.xml")], {"word/numbering.xml": numbering})) == [
        "Heading(Part I Oil)",
        "ItemList=1(Item=I(a)([x])Item=I(b)([y]))",
    ]


@pytest.mark.parametrize(
    "content, expected",
    [
        ('<w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t>', "μ"),
        ('<w:rPr><w:rFonts w:ascii="Segoe UI Symbol"/></w:rPr><w:t>m</w:t>', "m"),
        ('<w:sym w:font="Symbol" w:char="F0A3"/>', "≤"),
        ('<w:sym w:font="Wingdings" w:char="F0FE"/>', "☑"),
        ('<w:sym w:font="Webdings" w:char="F021"/>', " "),
        (
            '<w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/><w:listEntry w:val="m"/>'
            '<w:listEntry w:val="k"/></w:ddList></w:ffData></w:fldChar>',
            "k",
        ),
    ],
)
def test_signs_that_a_font_or_a_field_draws(content, expected):
    assert blocks(read(package(f"<w:p>{run('10')}<w:r>{content}</w:r>{run('g')}</w:p>"))) == [f"10{expected}g"]
