import random

import pytest

from tests.support.reading import headings, links
from tests.support.trees import structured, tree
from wfind_index.structure.sections import sections

PAGE = """\
= The {thing} shop
:site: https://example.org
:description: Bicycles

[[chain]]
== Oiling the *chain*

See {site}/oil[the guide], <<_saddle,below>> and xref:other.adoc#top[].

----
== No heading
----

Saddle
------
"""


def test_sections_anchors_and_links():
    document = structured(":thing: bike\n" + PAGE, "a.adoc")
    assert (document.type, document.title) == ("text/asciidoc", "The bike shop")
    assert ("description", "Bicycles") in document.headers
    assert headings(document) == [(1, "The {thing} shop"), (2, "Oiling the *chain*"), (2, "Saddle")]
    assert [name for name, _ in document.anchors][2:] == ["chain", "saddle", "_saddle"]
    assert [href for href, _ in links(document)] == ["https://example.org/oil", "#_saddle", "other.adoc#top"]


@pytest.mark.parametrize(
    "source, expected",
    [
        ("*a _b_* `+c*+` snake_case_name 2^8^", ["[Strong(a Emphasis(b)) Code(c*) snake_case_name 2Superscript(8)]"]),
        ("is [.line-through]#not# on", ["[is Struck(not) on]"]),
        ("stem:[a_1]", ["[Formula=a_1(stem:[a_1])]"]),
        (".Run\n[source,ruby]\n----\n  a\n\n    b\n----", ["[Strong(Run)]", "CodeBlock=ruby(a\n\n  b)"]),
        ("NOTE: Wipe\nit.\n\nEnd", ["Panel(Title(Note)[Wipe it.])", "[End]"]),
        ("[WARNING]\n.Hot\n====\na\n\nb\n====", ["Panel(Title(Warning: Hot)[a][b])"]),
        ("// no\n////\nnor\n////\nifdef::x[]\n:a: b\nendif::[]\n{a}", ["[b]"]),
        ("ifdef::x[]\nyes\nendif::[]", ["[Code(ifdef::x[])]", "[yes Code(endif::[])]"]),
        ("[quote,Ann,Letters]\n____\nGo\n____", ["Quote([Go][— Ann, Letters])"]),
        ("icon:check[title=Yes] icon:times[]", ["[Yes [times]]"]),
        ("include::/etc/passwd[]", ["[Code(include::/etc/passwd[])]"]),
        (
            ". a\n+\n----\nb\n----\n* [x] c\n. d\n\ne",
            ["ItemList=1(Item([a]CodeBlock(b)ItemList(Item([Tick=True([x]) c])))Item([d]))", "[e]"],
        ),
        ("[upperroman]\n. a\n.. b", ["ItemList=1(Item=I.([a]ItemList=1(Item=a.([b]))))"]),
        ("-n::\n--dry::\n\tNo.", ["Definitions(Term(-n)Description()Term(--dry)Description([No.]))"]),
        (
            "|===\n|a |b\n\n|c\n|d\n2+|e\n|===",
            ["Table(Row(Cell=True([a])Cell=True([b]))Row(Cell([c])Cell([d]))Row(Cell=2([e])))"],
        ),
        ('[cols="2*"]\n|===\n|a\n|b\n|===', ["Table(Row(Cell([a])Cell([b])))"]),
        (',===\na,"b, c"\n,===', ["Table(Row(Cell([a])Cell([b, c])))"]),
        (":imagesdir: img\nimage::owl.png[An owl,200]", ["[Image=img/owl.png=An owl()]"]),
    ],
)
def test_tree(source, expected):
    assert tree(source + "\n", "a.adoc") == expected


def test_any_mixture_of_syntax_gives_a_sound_tree():
    pieces = [
        "\n",
        "\n",
        "\n\n",
        " ",
        "word",
        "é",
        "== ",
        "* ",
        ". ",
        "a:: ",
        "|",
        "2+|",
        "*",
        "_",
        "`",
        "#",
        "{a}",
        ",",
    ]
    pieces += ["NOTE: ", "<<a>>", "link:a[", "]", "[[a]]", "image::a[]", "stem:[a]", "[x] ", "//"]
    pieces += [f"\n{line}\n" for line in ("----", "====", "--", "|===", ",===", "+", "[NOTE]", "[stem]", ".T", ":a: b")]
    generator = random.Random(1)
    for _ in range(500):
        text = "".join(generator.choices(pieces, k=30))
        assert structured(text, "a.adoc").type == "text/asciidoc", text


def test_attributes_cannot_multiply_the_text():
    source = ":a: laugh\n" + ":a: {a}{a}\n" * 60 + "\n{a}\n"
    assert len(tree(source, "a.adoc")[0]) < 3000


def test_terms_are_sections_and_options_their_anchors():
    dry = "-n::\n`--[no-]dry-run`::\n\tOnly say.\n+\nifdef::x[]\nMore.\nendif::[]"
    document = structured(f"{dry}\n\n--mode=<m>:: One of\nfast;; Quick.\n\nThe end.\n", "a.adoc")
    found = [(one.depth, document.text[one.start : one.end]) for one in sections(document, len(document.text))]
    assert found == [(0, dry), (0, "--mode=<m>:: One of\nfast;; Quick."), (1, "fast;; Quick.")]
    assert [name for name, _ in document.anchors] == ["-n", "--dry-run", "--mode"]
