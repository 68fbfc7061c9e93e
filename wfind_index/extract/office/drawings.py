"""What the shapes, paragraphs and runs of a slide or drawing are."""

from wfind_index.extract.container import Element, attribute, local_name
from wfind_index.extract.office.roles import ListItem, is_fixed_width
from wfind_index.structure import nodes
from wfind_index.structure.notation import numeral

_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_PUNCTUATION = {"ParenBoth": "({})", "ParenR": "{})", "Plain": "{}"}


def placeholder(shape: Element) -> str | None:
    """The type of placeholder that a shape is, if it is one."""
    found = shape.find("*/{*}nvPr/{*}ph")
    return None if found is None else found.get("type", "obj")


def is_title(kind: str | None) -> bool:
    return kind in ("title", "ctrTitle")


def run_styles(properties: Element) -> list[type[nodes.Inline]]:
    baseline = properties.get("baseline", "0").rstrip("%")
    looks = {
        nodes.Strong: properties.get("b") in ("1", "true"),
        nodes.Emphasis: properties.get("i") in ("1", "true"),
        nodes.Struck: properties.get("strike") in ("sngStrike", "dblStrike"),
        nodes.Code: is_fixed_width(attribute(properties.find("{*}latin"), "typeface")),
        nodes.Subscript if baseline.startswith("-") else nodes.Superscript: baseline != "0",
    }
    return [look for look, given in looks.items() if given]


class Bullets:
    """The list in one shape. A slide's content has bullets unless a paragraph turns them off."""

    def __init__(self, shape: Element | None) -> None:
        self._by_default = shape is not None and placeholder(shape) == "obj"
        self._counts: dict[int, int] = {}

    def item(self, paragraph: Element) -> ListItem | None:
        level = attribute(paragraph.find("{*}pPr"), "lvl")
        depth = min(int(level), 8) if level.isdecimal() else 0
        given = {local_name(entry): entry for entry in paragraph.iterfind("{*}pPr/*")}
        if "buAutoNum" in given and paragraph.find("{*}r") is not None:
            start = given["buAutoNum"].get("startAt", "")
            self._counts = {each: count for each, count in self._counts.items() if each <= depth}
            self._counts[depth] = self._counts.get(depth, int(start) - 1 if start.isdecimal() else 0) + 1
            return depth, self._counts[depth], _label(self._counts[depth], given["buAutoNum"].get("type", ""))
        self._counts = {each: count for each, count in self._counts.items() if each < depth}
        bulleted = "buChar" in given or "buBlip" in given or ((self._by_default or depth) and "buNone" not in given)
        return (depth, None, "") if bulleted else None


def _label(number: int, scheme: str) -> str:
    """A scheme has a name such as alphaLcParenR."""
    pattern = next((pattern for name, pattern in _PUNCTUATION.items() if scheme.endswith(name)), "{}.")
    return pattern.format(numeral(number, _NUMERALS.get(scheme[:7], "1")))
