"""Marks that carry meaning, as each view writes them."""

import pytest

from wfind_index.extract.model import Extracted
from wfind_index.structure import nodes
from wfind_index.structure.markdown import markdown
from wfind_index.structure.notation import formula_text, numeral
from wfind_index.structure.terminal import laid_out


def views(text, *blocks, start=0):
    document = Extracted("text/html", 0, text, blocks=blocks)
    return markdown(document, "http://h/", start), laid_out(document, start, None, 60, False).rstrip()


def line(text, *inline):
    return views(text, nodes.Paragraph(0, len(text), list(inline)))


def test_a_formula_is_its_tex_whatever_the_text_spells():
    assert line(r"so :math:`\sqrt{a_1}`", nodes.Formula(3, 21, tex=r"\sqrt{a_1}")) == (r"so $\sqrt{a_1}$",) * 2


def test_a_formula_makes_no_tag_or_link():
    written, _ = line("f", nodes.Formula(0, 1, tex="<img src=x>[a](b)", displayed=True))
    assert written == "$$< img src=x>[a] (b)$$"


def test_a_comment_in_a_formula_ends_with_its_line():
    assert formula_text("a % first\n + 5\\% \\\\ b") == r"$a + 5\% \\ b$"


def test_struck_text_and_ticks():
    struck = nodes.Struck(7, 14, [nodes.Sign(7, 9), nodes.Sign(12, 14)])
    assert line("[x] is ~~not~~ on", nodes.Tick(0, 3, checked=True), struck) == ("[x] is ~~not~~ on",) * 2
    assert line("a(b)c", nodes.Struck(1, 4))[0] == "a<del>(b)</del>c"


def test_direction():
    assert line("a bc", nodes.Directed(2, 4, direction="rtl", forced=True)) == ('a <bdo dir="rtl">bc</bdo>', "a bc")


def test_an_item_keeps_its_own_label():
    items = [nodes.Item(0, 1, label="a."), nodes.Item(2, 3, label="7."), nodes.Item(4, 5)]
    assert views("x\ny\nz", nodes.ItemList(0, 5, items, first=1)) == ("- a. x\n7. y\n3. z", "a. x\n7. y\n3. z")


def test_part_of_a_panel_has_its_title_and_its_end():
    panel = nodes.Panel(0, 13, [nodes.Title(0, 5), nodes.Paragraph(6, 9), nodes.Paragraph(10, 13)], kind="tab")
    assert views("Don't\none\ntwo\nafter", panel, nodes.Paragraph(14, 19), start=10) == (
        "> **Don't**\n>\n> two\n\nafter",
        "Don't\n    two\n\nafter",
    )


@pytest.mark.parametrize(
    "number, style, written", [(2, "a", "b"), (27, "A", "AA"), (1994, "I", "MCMXCIV"), (0, "i", "0"), (-3, "a", "-3")]
)
def test_numerals(number, style, written):
    assert numeral(number, style) == written
