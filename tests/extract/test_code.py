import pytest

from tests.support.trees import structured, tree
from wfind_index.api.outlines import Outline
from wfind_index.extract.code import reader

PYTHON = '''"""Gears, à la carte."""
import os

LIMIT = 3
#: Teeth of the smallest.
SMALL = 11


# Sits on the hub.
@final
class Gear:
    # How many.
    teeth: int
    ratio = 1.0
    """Front over rear."""

    @overload
    def shift(self, steps: int): ...
    @overload
    def shift(self): ...

    async def oil(self):
        """Add a drop."""
        def helper(): ...

if os.name == "nt":
    def ring(): ...
'''
TYPESCRIPT = """// Licence

/** Sits on the hub. */
export declare class Gear {
  /**
   * Move the chain.
   */
  shift(steps: number): void;
  shift(): void;
  size: number; // not of oil
  @logged
  oil() {}
}
declare module "bike" {
  interface Options {
    /** In bar. */
    pressure?: number;
  }
}
export type Bell = { /** Loud. */ ring(): void };
export const pump = async (bar) => bar, spare = 1;
const hidden = 2;
"""
JAVASCRIPT = """(function () {
  /** Turns. */
  function Wheel() {}
  Wheel.prototype.spin = Wheel.prototype.turn = function () {};
  exports.stop = () => <b />;
  module.exports = { coast() {} };
})();
"""


def sections(text, name):
    document = structured(text, name)
    assert (document.type, document.text, document.problem) == ("text/plain", text, "")
    return {one.anchor: text[one.start : one.end] for one in Outline(document).sections}


def test_python():
    found = sections(PYTHON, "gears.pyi")
    assert list(found) == ["SMALL", "Gear", "Gear.teeth", "Gear.ratio", "Gear.shift", "Gear.oil", "ring"]
    assert found["Gear"].startswith("# Sits on the hub.\n@final\n")
    assert found["Gear.teeth"] == "    # How many.\n    teeth: int"
    assert found["Gear.ratio"].endswith('over rear."""')
    assert found["Gear.shift"].count("@overload") == 2


def test_typescript():
    found = sections(TYPESCRIPT, "gears.d.ts")
    assert list(found) == [
        "Gear", "Gear.shift", "Gear.oil", "bike", "Options", "Options.pressure", "Bell", "Bell.ring", "pump",
    ]  # fmt: skip
    assert found["Gear"].startswith("/** Sits")
    assert found["Gear.shift"].startswith("  /**\n   * Move") and found["Gear.shift"].endswith("shift(): void")
    assert found["Gear.oil"] == "  @logged\n  oil() {}"


def test_javascript():
    assert list(sections(JAVASCRIPT, "wheel.jsx")) == ["Wheel", "Wheel.spin", "stop", "coast"]


def test_a_heading_is_the_line_that_names_the_definition():
    entries = Outline(structured(TYPESCRIPT, "a.ts")).entries("", 0, 100)
    assert [entry.heading for entry in entries] == ["export declare class Gear", "shift"]


def test_a_long_union_is_not_deep():
    assert list(sections("type Name =" + "\n | 'a'" * 2000, "a.ts")) == ["Name"]


def test_the_tree_is_code():
    assert tree("a = 1\n", "a.py") == ["CodeBlock=python(a = 1)"]


@pytest.mark.parametrize(
    "text, cause",
    [
        ("def kettle(:\n  ))) $\n  ? [\n", "does not parse as python"),
        ("".join(" " * depth + "if kettle:\n" for depth in range(450)) + " " * 450 + "pass\n", "limit on nesting"),
        ("kettle = 1\n" * 20_000, "limit of 200,000 characters"),
    ],
    ids=["wrong", "deep", "long"],
)
def test_code_that_is_refused_keeps_its_text_and_is_named(monkeypatch, text, cause):
    monkeypatch.setattr(reader, "MAX_PARSED", 200_000)
    document = structured(text, "a.py")
    assert document.text == text and cause in document.problem


@pytest.mark.parametrize(
    "wrapper",
    [
        "(function (root, make) { root.x = make(); })(this, function () {\n%s});",
        ";(function () {\n%s}.call(this));",
        "!function () {\n%s}();",
        "define(['a'], (a) => {\n%s});",
    ],
)
def test_a_module_that_is_wrapped_in_a_function(wrapper):
    module = "var Gear = (function () {\n  Gear.prototype.shift = function () {};\n})();\nfunction oil() {}\n"
    assert list(sections(wrapper % module, "a.js")) == ["Gear", "Gear.shift", "oil"]


def test_a_function_that_is_only_passed_on_is_no_module():
    assert list(sections("export const Bell = memo(() => {\n  function ring() {}\n});\n", "a.js")) == ["Bell"]


@pytest.mark.parametrize(
    "text, name", [("def a(): pass\ndef b(:\n    pass\n", "a.py"), ("function a() {}\nf(1 2);\n", "a.js")]
)
def test_a_small_fault_is_named_and_costs_no_other_section(text, name):
    document = structured(text, name)
    assert "line 2 does not parse" in document.problem and document.anchors[0] == ("a", 0)
