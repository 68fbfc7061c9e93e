import random

import pytest

from tests.support.reading import headings, links
from tests.support.trees import anchored, structured, tree
from wfind_index.api.outlines import Outline

PAGE = """\
:author: Ada

.. _workshop:

************
The ``shop``
************

.. module:: bike

Chain
=====

.. class:: Gear(teeth)

   .. method:: shift(steps)
               shift()

      Moves it. See `the guide <https://example.org/>`_, Python_ and :ref:`top <workshop>`.

.. c:function:: int* ring(void)

.. _Python: https://python.example/

Oil
---

Saddle
======
"""


@pytest.mark.parametrize("name", ["a.rst", "a.rst.txt"])
def test_sections_anchors_and_links(name):
    document = structured(PAGE.replace("\n", "\r\n"), name)
    assert (document.type, document.text, document.title) == ("text/x-rst", PAGE, "The shop")
    assert ("author", "Ada") in document.headers
    assert headings(document) == [(1, "The ``shop``"), (2, "Chain"), (3, "Oil"), (2, "Saddle")]
    assert [(entry.anchor, entry.depth) for entry in Outline(document).entries("", 0, len(PAGE))] == [
        ("the-shop", 0), ("chain", 1), ("bike.Gear", 2), ("bike.Gear.shift", 3), ("c.ring", 2), ("oil", 2),
        ("saddle", 1),
    ]  # fmt: skip
    assert ("workshop", "The ``shop``") in anchored(document)
    assert Outline(document).entries("", 0, len(PAGE))[0].heading == "The shop"
    assert links(document) == [
        ("https://example.org/", "the guide"), ("https://python.example/", "Python"), ("#workshop", "top"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    "source, expected",
    [
        ("*a* **b**\n``c *d*`` 2 * 3 * 4 from_", ["[Emphasis(a) Strong(b) Code(c *d*) 2 * 3 * 4 from_]"]),
        (":func:`~os.path.join`, :pep:`8`, H\\ :sub:`2`\\ O", ["[Code(join), PEP 8, HSubscript(2)O]"]),
        (":math:`\\sqrt{2}`", ["[Formula=\\sqrt{2}(:math:`\\sqrt{2}`)]"]),
        (".. function:: f(\\*a)\n\n   *\\*a*", ["Definitions(Term(Code(f(*a)))Description([Emphasis(*a)]))"]),
        ("|it|\n\n.. |it| replace:: *Tea*", ["[Tea]"]),
        ("So::\n\n\tif a:\n\t    b\n\nEnd", ["[So:]", "CodeBlock(if a:\n    b)", "[End]"]),
        (".. code-block:: c\n   :linenos:\n\n   *a*\n   ====", ["CodeBlock=c(*a*\n====)"]),
        (".. warning:: Hot\n   water.\n\n   More.\n\nEnd", ["Panel(Title(Warning)[Hot water.][More.])", "[End]"]),
        (".. versionadded:: 3.2\n   Tea.", ["Panel(Title(Added in version 3.2)[Tea.])"]),
        (".. a comment\n   goes on\n\n.. raw:: html\n\n   <b>\n\nEnd", ["[End]"]),
        ("a) x\nb) y\n\n   - z", ["ItemList=1(Item=a)([x])Item=b)([y]ItemList(Item([z]))))"]),
        ("A. Smith wrote\nthis.", ["[A. Smith wrote this.]"]),
        ("term\n   meaning", ["Definitions(Term(term)Description([meaning]))"]),
        ("-v, --loud  Say more.", ["Definitions(Term(-v, --loud)Description([Say more.]))"]),
        (
            "+----+---+\n| 日 | b |\n+====+===+\n| c  | d |\n| e  | f |\n+----+---+\n| g      |\n+--------+",
            ["Table(Row(Cell=True([日])Cell=True([b]))Row(Cell([c e])Cell([d f]))Row(Cell=2([g])))"],
        ),
        ("== ==\na  b\n== ==\nc  d\n== ==", ["Table(Row(Cell=True([a])Cell=True([b]))Row(Cell([c])Cell([d])))"]),
        ("+---+\n| a  |\n+--+", ["CodeBlock(+---+\n| a  |\n+--+)"]),
        (".. list-table::\n\n   * - a\n     - b", ["Table(Row(Cell([a])Cell([b])))"]),
        ('.. csv-table::\n   :header: h\n\n   "a, b"', ["Table(Row(Cell=True([h]))Row(Cell([a, b])))"]),
        (".. figure:: a.png\n   :alt: Owl\n\n   Wise.", ["Figure([Image=a.png=Owl()][Wise.])"]),
    ],
)
def test_tree(source, expected):
    assert tree(source + "\n", "a.rst") == expected


def test_nothing_that_it_names_is_opened(tmp_path):
    (secret := tmp_path / "secret").write_text("walrus")
    source = f".. include:: {secret}\n\n.. csv-table::\n   :file: {secret}\n"
    assert tree(source, "a.rst") == [f"Panel(Title(include: {secret}))"]


def test_any_mixture_of_syntax_gives_a_sound_tree():
    pieces = [
        "\n",
        "\n",
        "\n\n",
        "\n   ",
        "\n\n   ",
        "\t",
        " ",
        "word",
        "é",
        "====",
        "== ==",
        "+---+",
        "| a |",
        "- ",
        "1. ",
    ]
    pieces += ["*", "``", "`", "`_", "_", "|", ":a:", "::", ".. ", ".. _a:", "[1]", "\\", "<b>", ">>> "]
    names = "note class image math table list-table csv-table glossary toctree code deprecated rubric option x"
    pieces += [f"\n\n.. {name}:: " for name in names.split()]
    generator = random.Random(1)
    for _ in range(500):
        text = "".join(generator.choices(pieces, k=30))
        assert structured(text, "a.rst").type == "text/x-rst", text


def test_nesting_past_the_limit_leaves_plain_text():
    document = structured("".join(" " * depth + "deep\n\n" for depth in range(900)), "a.rst")
    assert document.text.count("deep") == 900 and document.problem == "read as plain text: past the limit on nesting"


@pytest.mark.parametrize(
    "source, expected",
    [
        (".. code-tab:: c Plain C\n\n   a;", "Panel=tab(Title(Plain C)CodeBlock=c(a;))"),
        (":file:`~/.a.cfg` :code:`!a` :func:`~a.b`", "[Code(~/.a.cfg) Code(!a) Code(b)]"),
        (
            "=  =======\na  ===  =\n   b    c\n   ===  =\n\nd  e\n=  =======",
            "Table(Row(Cell([a])Cell(Table(Row(Cell([b])Cell([c])))))Row(Cell([d])Cell([e])))",
        ),
        (".. only:: windows\n\n   Go.", "Panel(Title(only: windows)[Go.])"),
        (".. raw:: html\n\n   <style>p {}</style><p>Go <b>on</b></p>", "[Go on]"),
        (
            ".. confval:: size\n   :no-index:\n   :default: 3\n\n   Wide.",
            "Definitions(Term(Code(size))Description(Definitions(Term(default)Description([3]))[Wide.]))",
        ),
    ],
)
def test_labels_conditions_and_options_that_a_reader_needs(source, expected):
    assert tree(source + "\n", "a.rst") == [expected]
