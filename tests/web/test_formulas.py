import pytest
from lxml import html

from wfind_index.web.formulas import drawn


def test_a_root_and_aligned_lines_are_drawn():
    assert drawn(r"\sqrt{2}", False) == "<math><msqrt><mn>2</mn></msqrt></math>"
    assert drawn(r"1, \ldots, n", False).count(">.<") == 3
    lines = html.fromstring(drawn(r"\begin{split}a &= \mbox{one} \\ b &= 2\end{split}", True))
    assert [cell.get("class") for cell in lines.iter("mtd")] == ["right", "left"] * 2


def test_text_in_a_formula_stays_text():
    assert drawn(r"\text{<img src=x>}", False).count("<") == 4


@pytest.mark.parametrize("tex", [r"\ownmacro{x}", r"\frac{a", "{" * 1999, "x" * 2001, r"\def\a{{{{\a}}}}\a"])
def test_what_cannot_be_drawn_faithfully_is_not_drawn(tex):
    assert drawn(tex, False) is None
