import random

import pytest

from tests.support.trees import anchored, structured, tree

MAN, MDOC = ".TH DEMO 1\n", ".Dd\n.Dt DEMO 1\n"


@pytest.mark.parametrize(
    "page, expected",
    [
        (
            MAN + ".TP\n\\-a\nAll.\n.IP\nMore.\n.TP\nb\nBee.\n.PP\nafter",
            ["Definitions(Term(-a)Description([All.][More.])Term(b)Description([Bee.]))", "[after]"],
        ),
        (MAN + ".PP\n\\-a\n.RS 4\nAll.\n.RE\nafter", ["Definitions(Term(-a)Description([All.]))", "[after]"]),
        (MAN + ".PP\nLike this:\n.RS\n.nf\na\n.PP\n b\n.fi\n.RE", ["[Like this:]", "CodeBlock(a\n\n b)"]),
        (MAN + ".IP 3.\na\n.RS\n.IP \\(bu\nb\n.RE\n.IP 4.\nc", ["ItemList=3(Item([a]ItemList(Item([b])))Item([c]))"]),
        (
            MAN + ".TS\nl s l\nl l l.\na\t1\nb\t\t2\n.TE",
            ["Table(Row(Cell=2([a])Cell([1]))Row(Cell([b])Cell()Cell([2])))"],
        ),
        (
            MDOC + ".Bl -tag\n.It Fl a\nAll.\n.Bl -enum\n.It\none\n.El\n.El\n.Dl ls",
            ["Definitions(Term(-a)Description([All.]ItemList=1(Item([one]))))", "CodeBlock(ls)"],
        ),
        (MDOC + ".Bl -column\n.It a Ta Ta 2\n.El", ["Table(Row(Cell([a])Cell()Cell([2])))"]),
    ],
)
def test_tree(page, expected):
    assert tree(page + "\n")[1:] == expected


def test_sections_and_options_have_anchors():
    document = structured(MAN + ".SH SEE ALSO\n.TP\n\\-w, \\-\\-width=N\n.TQ\n\\-W\nWide.\n.TP\nHOME dir\nYours.\n")
    assert [name for name, _ in anchored(document)] == ["see-also", "--width", "-w", "-W", "HOME"]
    described = [document.text[start:end] for _, start, _, end in document.definitions]
    assert described == ["-w, --width=N\n-W\nWide.", "-W\nWide.", "HOME dir\nYours."]


def test_any_order_of_macros_gives_a_sound_tree():
    macros = [
        ".SH a",
        ".TP",
        ".TQ",
        ".IP x",
        ".IP *",
        ".PP",
        ".RS",
        ".RE",
        ".nf",
        ".fi",
        ".TS\nl l.",
        ".TE",
        "T{",
        "T}",
    ]
    macros += [".Sh b", ".Bl -tag", ".Bl -column", ".Bl -enum", ".It c", ".It Xo", ".Xc", ".El", ".Dl d", ".Ta"]
    macros += [".UR u", ".UE", "", "text", "one\ttwo", "join\\c"]
    generator = random.Random(1)
    for _ in range(300):
        page = MAN + "\n".join(generator.choices(macros, k=15)) + "\n.PP\n"
        assert structured(page).type == "text/troff", page
