import pytest

from tests.support.containers import zipped
from tests.support.reading import blocks, headings, links, read
from tests.support.trees import tree

NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {"o": "office", "t": "text", "d": "drawing", "b": "table", "x": "other"}.items()
)


def part(content):
    return f"<o:document {NAMESPACES}>{content}</o:document>"


def opendocument(body, kind="text", others=None):
    mime_type = f"application/vnd.oasis.opendocument.{kind}"
    others = {name: part(content) for name, content in (others or {}).items()}
    document = read(zipped({"mimetype": mime_type, "content.xml": part(f"<o:body>{body}</o:body>"), **others}))
    assert document.type == mime_type
    return document


@pytest.mark.parametrize(
    "body, expected",
    [
        ('<t:p>tea<t:span>pot</t:span><t:s t:c="2"/>a<t:tab/>b<t:line-break/>c\n d</t:p>', ["teapot  a\tb\nc d"]),
        (
            "<t:p>one<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>note</t:p></t:note-body></t:note>"
            " two</t:p>",
            ["one two", "note"],
        ),
        (
            "<t:p>wa<d:frame><d:text-box><t:p>box</t:p></d:text-box><x:title>label</x:title></d:frame>ter</t:p>",
            ["water", "box", "label"],
        ),
        ("<t:p>a<o:annotation><x:creator>me</x:creator><t:p>remark</t:p></o:annotation>b</t:p>", ["ab", "remark"]),
        ("<t:tracked-changes><t:p>old</t:p></t:tracked-changes><t:p>on <t:date>Monday</t:date></t:p>", ["on Monday"]),
    ],
)
def test_text(body, expected):
    assert blocks(opendocument(body)) == expected


def test_a_formula_is_read_alone_as_an_object_and_in_place():
    math = (
        '<math xmlns="http://www.w3.org/1998/Math/MathML"><semantics><mrow><mi>speed</mi><mo>=</mo>'
        "<mfrac><mn>2</mn><mtext>lap time</mtext></mfrac></mrow><annotation>2 over x</annotation></semantics></math>"
    )
    kind, shown = "application/vnd.oasis.opendocument.", r"$$\mathrm{speed}=\frac{2}{\text{lap time}}$$"
    assert blocks(read(zipped({"mimetype": kind + "formula", "content.xml": math}))) == [shown]
    parts = {"mimetype": kind + "text", "content.xml": part("<o:body><t:p>a</t:p></o:body>"), "O/content.xml": math}
    assert blocks(read(zipped(parts))) == ["a", shown]
    assert blocks(opendocument(f"<t:p>a<d:frame><d:object>{math}</d:object></d:frame></t:p>")) == ["a" + shown[1:-1]]


def test_headings_links_margins_objects_and_properties():
    master = '<x:header><t:p>top</t:p></x:header><d:frame x:class="title"><t:p>Click to edit</t:p></d:frame>'
    document = opendocument(
        '<t:h t:outline-level="3">Pears</t:h><t:p>see <t:a x:href="http://a.test/">this</t:a></t:p>',
        others={
            "styles.xml": f"<o:master-styles><x:master-page>{master}</x:master-page></o:master-styles>",
            "Object 1/content.xml": "<o:body><t:p>embedded</t:p></o:body>",
            "meta.xml": "<o:meta><x:title>Fruit</x:title><x:initial-creator>Growers</x:initial-creator></o:meta>",
        },
    )
    assert blocks(document) == ["Pears", "see this", "embedded", "top"]
    assert (headings(document), links(document)) == ([(3, "Pears")], [("http://a.test/", "this")])
    assert document.headers == [("title", "Fruit"), ("author", "Growers")]


def test_spreadsheet_with_repeated_cells():
    cells = (
        '<b:table-cell><t:p>oak</t:p></b:table-cell><b:table-cell b:number-columns-repeated="2"><t:p>7</t:p>'
        '</b:table-cell><b:table-cell b:number-columns-repeated="16000"/>'
    )
    document = opendocument(f'<b:table b:name="Trees"><b:table-row>{cells}</b:table-row></b:table>', "spreadsheet")
    assert blocks(document) == ["Trees", "oak\t7\t7"]


def test_presentation():
    title = '<d:frame x:class="title"><d:text-box><t:p>Opening</t:p></d:text-box></d:frame>'
    document = opendocument(f"<d:page>{title}<x:notes><t:p>slowly</t:p></x:notes></d:page>", "presentation")
    assert (blocks(document), headings(document)) == (["Opening", "slowly"], [(1, "Opening")])


def test_encrypted():
    document = opendocument("", others={"META-INF/manifest.xml": "<x:encryption-data/>"})
    assert (document.readable, document.problem) == (False, "encrypted: it needs a password")


def test_nesting_limit():
    assert "levels of nesting" in opendocument("<t:section>" * 300 + "</t:section>" * 300).problem


def package(body, styles="", kind="text"):
    content = part(f"<o:automatic-styles>{styles}</o:automatic-styles><o:body>{body}</o:body>")
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def cell(text="", **counts):
    given = " ".join(f'b:number-{name.replace("_", "-")}="{count}"' for name, count in counts.items())
    return f"<b:table-cell {given}>{text and f'<t:p>{text}</t:p>'}</b:table-cell>"


def test_values_stay_in_their_columns():
    rows = [
        cell("wide", columns_spanned=2) + "<b:covered-table-cell/>" + cell("1"),
        cell(columns_repeated=2) + cell("7", columns_repeated=3) + cell("450"),
    ]
    data = package(
        f"<b:table>{''.join(f'<b:table-row>{row}</b:table-row>' for row in rows)}</b:table>", "", "spreadsheet"
    )
    assert blocks(read(data)) == ["wide\t\t1", "\t\t7\t7\t7\t450"]
    assert tree(data)[0].startswith("Table(Row(Cell=2([wide])Cell([1]))Row(Cell()Cell()Cell([7])")


def test_endless_repeats_are_cut_and_named():
    row = f'<b:table-row b:number-rows-repeated="999999999">{cell("7", columns_repeated=999999999)}</b:table-row>'
    document = opendocument(f"<b:table>{row}</b:table>", "spreadsheet")
    assert (blocks(document), "repeated cells" in document.problem) == (["7\t7"] * 2, True)


def test_lists_code_and_exponents():
    styles = (
        '<t:list-style x:name="L"><t:list-level-style-number t:level="1" x:num-format="1" t:start-value="3"/>'
        '</t:list-style><x:style x:name="up" x:family="text"><x:text-properties x:text-position="super 58%"/></x:style>'
    )
    inner = "<t:list><t:list-item><t:p>b</t:p></t:list-item></t:list>"
    body = (
        f'<t:list t:style-name="L"><t:list-item><t:p>a</t:p>{inner}</t:list-item></t:list>'
        '<t:p t:style-name="Preformatted_20_Text">x</t:p><t:p t:style-name="Preformatted_20_Text"><t:s/>y</t:p>'
        '<t:p>2<t:span t:style-name="up">31</t:span></t:p>'
    )
    assert blocks(read(package(body, styles))) == ["a", "b", "x\n y", "2^31"]
    assert tree(package(body, styles)) == [
        "ItemList=3(Item([a]ItemList(Item([b]))))",
        "CodeBlock(x\n y)",
        "[2Superscript(31)]",
    ]


def test_the_footer_of_a_master_slide_is_read():
    master = '<x:master-page><d:frame x:class="footer"><t:p>Internal use</t:p></d:frame></x:master-page>'
    document = opendocument("", "presentation", {"styles.xml": f"<o:master-styles>{master}</o:master-styles>"})
    assert blocks(document) == ["Internal use"]


def test_marks_that_carry_meaning():
    styles = (
        '<o:automatic-styles><x:style x:name="S" x:family="text"><x:text-properties x:text-line-through-style="solid"/>'
        '</x:style><t:list-style x:name="L"><t:list-level-style-number t:level="1" x:num-format="a" x:num-suffix=")"/>'
        "</t:list-style></o:automatic-styles>"
    )
    body = (
        '<t:list t:style-name="L"><t:list-item><t:p><t:span t:style-name="S">2</t:span> '
        '<d:frame><d:object x:href="./Object 1"/></d:frame> m</t:p></t:list-item></t:list>'
    )
    members = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": part(f"{styles}<o:body>{body}</o:body>"),
        "Object 1/content.xml": '<math xmlns="http://www.w3.org/1998/Math/MathML"><msqrt><mn>2</mn></msqrt></math>',
    }
    assert tree(zipped(members)) == [r"ItemList=1(Item=a)([Struck(2) Formula=\sqrt{2}($\sqrt{2}$) m]))"]


def test_a_cell_that_its_style_strikes_out():
    style = '<x:style x:name="s" x:family="table-cell"><x:text-properties x:text-line-through-style="solid"/></x:style>'
    cells = '<b:table-cell b:style-name="s"><t:p>old</t:p></b:table-cell><b:table-cell><t:p>new</t:p></b:table-cell>'
    body = f'<b:table b:name="S"><b:table-row>{cells}</b:table-row></b:table>'
    document = opendocument(body, "spreadsheet", {"styles.xml": f"<o:styles>{style}</o:styles>"})
    assert blocks(document) == ["S", "~~old~~\tnew"]
