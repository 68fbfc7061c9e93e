"""The equations of Office and OpenDocument as TeX, by way of MathML."""

from html import escape

from wfind_index.extract.container import Element, attribute, check_depth, local_name, text_of
from wfind_index.extract.html.mathml import tex_of
from wfind_index.extract.html.parsing import select

# Each construct of Office's markup in MathML. Braces hold the names of its parts and properties.
_TEMPLATES = {
    "f": "<mfrac>{num}{den}</mfrac>",
    "sSub": "<msub>{e}{sub}</msub>",
    "sSup": "<msup>{e}{sup}</msup>",
    "sSubSup": "<msubsup>{e}{sub}{sup}</msubsup>",
    "sPre": "<mmultiscripts>{e}<mprescripts></mprescripts>{sub}{sup}</mmultiscripts>",
    "limLow": "<munder>{e}{lim}</munder>",
    "limUpp": "<mover>{e}{lim}</mover>",
    "func": "{fName}<mspace></mspace>{e}",
    "borderBox": "<menclose>{e}</menclose>",
    "phant": "<mphantom>{e}</mphantom>",
}
_PARTS = ("e", "num", "den", "sub", "sup", "deg", "lim", "fName")
_EMPTY = "<mrow></mrow>"


def tex_of_office(equation: Element) -> str:
    return _tex(_row(equation, 0))


def tex_of_mathml(math: Element) -> str:
    return _tex("".join(_unprefixed(child, 0) for child in math))


def _tex(mathml: str) -> str:
    return tex_of(select(f"<math>{mathml}</math>", "math")[0])


def _unprefixed(element: Element, depth: int) -> str:
    """As an HTML parser takes it."""
    check_depth(depth)
    if not (name := local_name(element)):
        return ""
    attributes = "".join(f' {str(key).rpartition("}")[2]}="{escape(str(value))}"' for key, value in element.items())
    inside = "".join(_unprefixed(child, depth + 1) for child in element)
    return f"<{name}{attributes}>{escape(element.text or '')}{inside}</{name}>"


def _row(parent: Element, depth: int) -> str:
    check_depth(depth)
    return f"<mrow>{''.join(_construct(child, depth + 1) for child in parent)}</mrow>"


def _construct(element: Element, depth: int) -> str:
    name = local_name(element)
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    if name == "r":
        return _run(element)
    if name == "m":
        return _table([[_row(cell, depth) for cell in row] for row in element.iterfind("{*}mr")])
    children = [(local_name(child), _row(child, depth)) for child in element if local_name(child) in _PARTS]
    if not children:
        return _row(element, depth)
    rows = [row for part, row in children if part == "e"]
    if name == "eqArr":
        return _table([[row] for row in rows])
    if name == "d":
        opening, between, closing = (
            _sign(element, key, default) for key, default in (("begChr", "("), ("sepChr", "|"), ("endChr", ")"))
        )
        return f"<mrow>{opening}{between.join(rows)}{closing}</mrow>"
    parts = dict.fromkeys(_PARTS, _EMPTY) | dict(children)
    return _shaped(name, element, parts)


def _shaped(name: str, element: Element, parts: dict[str, str]) -> str:
    base = parts["e"]
    if name == "f" and _property(element, "type", "") == "noBar":
        return f'<mfrac linethickness="0">{parts["num"]}{parts["den"]}</mfrac>'
    if name == "rad":
        return f"<msqrt>{base}</msqrt>" if parts["deg"] == _EMPTY else f"<mroot>{base}{parts['deg']}</mroot>"
    if name == "nary":
        given = [limit for limit in ("sub", "sup") if parts[limit] != _EMPTY]
        tag = "m" + ("".join(given) or "row")
        return f"<{tag}>{_sign(element, 'chr', '∫')}{''.join(map(parts.__getitem__, given))}</{tag}>{base}"
    if name in ("acc", "bar", "groupChr"):
        tag = "mover" if name == "acc" or _property(element, "pos", "") == "top" else "munder"
        return f"<{tag}>{base}{_sign(element, 'chr', {'acc': '^', 'bar': '¯', 'groupChr': '⏟'}[name])}</{tag}>"
    return _TEMPLATES.get(name, "{e}").format_map(parts)


def _run(run: Element) -> str:
    text = "".join(map(text_of, run.iter("{*}t"))) or run.text or ""
    if run.find("{*}rPr/{*}nor") is not None:
        return f"<mtext>{escape(text)}</mtext>"
    is_upright = attribute(run.find("{*}rPr/{*}sty"), "val") == "p"
    is_name = text.isalpha() and (is_upright or any(local_name(part) == "fName" for part in run.iterancestors()))
    return "".join(f"<mi>{escape(token)}</mi>" for token in ([text] if is_name else text))


def _table(rows: list[list[str]]) -> str:
    return "<mtable>" + "".join(f"<mtr>{''.join(cells)}</mtr>" for cells in rows) + "</mtable>"


def _property(element: Element, name: str, default: str) -> str:
    found = element.find(f"{{*}}{local_name(element)}Pr/{{*}}{name}")
    return default if found is None else attribute(found, "val") or found.text or ""


def _sign(element: Element, name: str, default: str) -> str:
    return f"<mo>{escape(_property(element, name, default))}</mo>"
