"""What an OpenDocument paragraph, span or list is, by its style and the styles behind that."""

from collections.abc import Iterable, Iterator

from wfind_index.extract.container import Element, attribute, local_name
from wfind_index.extract.office.roles import is_fixed_width, role_of
from wfind_index.structure import nodes
from wfind_index.structure.notation import numeral

_MAX_INHERITANCE = 10


class Styles:
    def __init__(self, roots: Iterable[Element]) -> None:
        """Of two styles with one name, the later holds."""
        self._styles: dict[tuple[str, str], Element] = {}  # by family and name
        self._spans: dict[str, list[type[nodes.Inline]]] = {}
        self._struck: dict[tuple[str, str], bool] = {}
        self.language = ""
        for root in roots:
            for style in (*root.iterfind("{*}styles/*"), *root.iterfind("{*}automatic-styles/*")):
                family = "list" if local_name(style) == "list-style" else attribute(style, "family")
                self._styles[family, attribute(style, "name")] = style
                if local_name(style) == "default-style":
                    self.language = self.language or _language(style.find("{*}text-properties"))

    def _lineage(self, family: str, name: str) -> Iterator[tuple[str, Element | None]]:
        """The name and the text properties of a style, then of those it inherits from."""
        for _ in range(_MAX_INHERITANCE):
            if not name:
                return
            style = self._styles.get((family, name))
            yield name, None if style is None else style.find("{*}text-properties")
            name = attribute(style, "parent-style-name")

    def role(self, paragraph: Element) -> type[nodes.Node] | None:
        for name, properties in self._lineage("paragraph", attribute(paragraph, "style-name")):
            if role := role_of(name) or (nodes.CodeBlock if _is_typewritten(properties) else None):
                return role
        return None

    def is_title(self, paragraph: Element) -> bool:
        return any(name == "Title" for name, _ in self._lineage("paragraph", attribute(paragraph, "style-name")))

    def is_struck(self, element: Element, family: str = "paragraph") -> bool:
        key = (family, attribute(element, "style-name"))
        if key not in self._struck:
            self._struck[key] = nodes.Struck in self._looks(list(self._lineage(*key)))
        return self._struck[key]

    def span(self, span: Element) -> list[type[nodes.Inline]]:
        name = attribute(span, "style-name")
        if name not in self._spans:
            self._spans[name] = self._looks(list(self._lineage("text", name)))
        return self._spans[name]

    @staticmethod
    def _looks(lineage: list[tuple[str, Element | None]]) -> list[type[nodes.Inline]]:
        def value(key: str) -> str:
            return next((found for _, properties in lineage if (found := attribute(properties, key))), "")

        position = value("text-position").partition(" ")[0]
        looks = {
            nodes.Strong: value("font-weight") in ("bold", "600", "700", "800", "900"),
            nodes.Emphasis: value("font-style") in ("italic", "oblique"),
            nodes.Struck: value("text-line-through-style") not in ("", "none"),
            nodes.Code: any(role_of(name) is nodes.CodeBlock or _is_typewritten(given) for name, given in lineage),
            nodes.Subscript if position.startswith(("sub", "-")) else nodes.Superscript: position not in ("", "0%"),
        }
        return [look for look, given in looks.items() if given]

    def _numbering(self, list_style: str, depth: int) -> Element | None:
        style = self._styles.get(("list", list_style))
        levels = () if style is None else style.iterfind("{*}list-level-style-number")
        numbered = (level for level in levels if attribute(level, "num-format"))
        return next((level for level in numbered if attribute(level, "level") == str(depth + 1)), None)

    def first_number(self, list_style: str, depth: int) -> int | None:
        """None for bullets."""
        level = self._numbering(list_style, depth)
        start = attribute(level, "start-value")
        return None if level is None else int(start) if start.isdecimal() else 1

    def label(self, list_style: str, numbers: list[int]) -> str:
        """`numbers` are those of an item and of the items that it is in, outermost first."""
        levels = [self._numbering(list_style, depth) for depth in range(len(numbers))]
        written = [numeral(number, attribute(one, "num-format")) for number, one in zip(numbers, levels, strict=True)]
        shown = attribute(levels[-1], "display-levels")
        joined = ".".join(written[-int(shown[:2]) :] if shown.isdecimal() else written[-1:])
        return attribute(levels[-1], "num-prefix") + joined + (attribute(levels[-1], "num-suffix") or ".")


def _is_typewritten(properties: Element | None) -> bool:
    return is_fixed_width(attribute(properties, "font-name") or attribute(properties, "font-family"))


def _language(properties: Element | None) -> str:
    parts = [attribute(properties, key) for key in ("language", "country")]
    return "-".join(part for part in parts if part not in ("", "none", "zxx"))
