import pytest

from tests.support.reading import blocks, headings, links, read
from tests.support.trees import tree


def rtf(body):
    return read(rb"{\rtf1\ansi " + body.encode("latin-1") + b"}")


@pytest.mark.parametrize(
    "body, expected",
    [
        ("tea{\\b p\r\not}\\par a\\tab b\\line c\\_d\\-e \\{\\\\\\}", ["teapot", "a\tb\nc-de {\\}"]),
        ("one\\\ntwo", ["one", "two"]),
        (r"caf\'e9 " + "cr\xeape", ["café crêpe"]),
        (r"\ansicpg1251 \'ea\'ee\'f2", ["кот"]),
        (r"\ansicpg99999 caf\'e9", ["café"]),
        (r"\deff1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset128 B;}}\'83e\'83\\ {\f0 \'e9}", ["テソ é"]),
        (r"\u1082?\u1086\'3f{\uc0\u1090 }\uc2\u-10240??\u-8398??!", ["кот𐌲!"]),
        (r"\trowd oak\cell elm\cell\row ash\cell\row", ["oak\telm", "ash"]),
        (r"{\header top\par}one{\footnote note} two{\footerf bottom}", ["one two", "top", "note", "bottom"]),
        (r"a{\*\atnid X}{\*\annotation remark}b", ["ab", "remark"]),
        (r"a{\shp{\*\shpinst{\sp{\sn fill}{\sv 1}}{\shptxt box}}{\shprslt{\*\do{\dptxbxtext box}}}}b", ["ab", "box"]),
        (r"re{\deleted old}{\revised new}al", ["renewal"]),
        (r"{\stylesheet{\s1 Normal;}}{\*\unknown junk}{\pict\bin3 }}} 0aff}kept", ["kept"]),
        (r"{\fonttbl{\f1\fcharset2 Symbol;}}x {\f1\'a3} 10 {\f1 m}g {\f1\u-3999?}", ["x ≤ 10 μg α"]),
        (r"{\fonttbl{\f1\fcharset0 Segoe UI Symbol;}}{\f1 m}g", ["mg"]),
        (r'5 {\field{\*\fldinst SYMBOL 109 \\f "Symbol" \\s 12}{\fldrslt\f3}}g', ["5 μg"]),
        (r"{\upr{cat}{\*\ud{\u1082?}}}", ["к"]),
    ],
)
def test_text(body, expected):
    document = rtf(body)
    assert (blocks(document), document.problem, document.type) == (expected, "", "application/rtf")


def test_links_headings_and_properties():
    document = rtf(
        r"{\info{\upr{\title ?}{\*\ud{\title \u1082?}}}{\author Growers}{\creatim\yr2001}}"
        r'\outlinelevel1 Pears\par\pard see {\field{\*\fldinst{HYPERLINK "http://a.test/"}}{\fldrslt{\ul this}}}'
        r'{\footer{\field{\*\fldinst HYPERLINK "b.html"}{\fldrslt that}}}'
    )
    assert blocks(document) == ["Pears", "see this", "that"]
    assert links(document) == [("http://a.test/", "this"), ("b.html", "that")]
    assert headings(document) == [(2, "Pears")]
    assert document.headers == [("title", "к"), ("author", "Growers")]


def test_cut_file_keeps_its_text_and_says_so():
    document = read(rb"{\rtf1 {\b kept")
    assert (blocks(document), document.problem) == (["kept"], "damaged: it is cut short")


def test_nesting_limit():
    assert "levels of nesting" in rtf("{" * 20_000).problem


def test_tables_and_exponents():
    source = r"{\rtf1 2{\super 31}\par\trowd\intbl refund\cell\cell 450\cell\row\intbl\cell x\cell\row\pard after\par}"
    assert blocks(read(source)) == ["2^31", "refund\t\t450", "\tx", "after"]
    assert tree(source) == [
        "[2Superscript(31)]",
        "Table(Row(Cell([refund])Cell()Cell([450]))Row(Cell()Cell([x])))",
        "[after]",
    ]


@pytest.mark.parametrize(
    "body, expected",
    [
        (r"is {\strike not} on", ["[is Struck(not) on]"]),
        (
            r"{\listtext a)\tab}x\par{\listtext\'b7\tab}\ilvl1 y\par\pard{\listtext b)\tab}z\par w",
            ["ItemList=1(Item=a)([x]ItemList(Item([y])))Item=b)([z]))", "[w]"],
        ),
        (
            r"So {\mmath{\*\moMath{\mf{\mfPr{\mctrlPr\f3 }}{\mnum{\mr\mscr0 a}}{\mden{\mr b}}}}{\pict 00}}.",
            [r"[So Formula=\frac{a}{b}($\frac{a}{b}$).]"],
        ),
    ],
)
def test_marks_that_carry_meaning(body, expected):
    assert tree(r"{\rtf1\ansi " + body + "}") == expected
