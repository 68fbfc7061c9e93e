"""Where the cells of a Word or PowerPoint table stand, and what they span."""

from collections.abc import Iterator
from dataclasses import dataclass

from wfind_index.extract.container import Element, attribute, local_name

_MAX_SPAN = 1000
_ON = ("1", "true", "on")
_WRAPPERS = ("sdt", "sdtContent", "customXml")


@dataclass
class Place:
    content: Element | None  # None before the first cell of a row that starts late
    width: int = 1  # the columns that it takes up in the text
    columns: int = 1
    rows: int = 1
    covered: bool = False  # by a cell that spans it


def rows_of(table: Element) -> list[list[Place]]:
    """Word leaves out the places that a wide cell covers, where PowerPoint lists them. Both list those below one."""
    rows = []
    above: dict[int, Place] = {}
    for row in _parts(table, "tr"):
        if row.find("{*}trPr/{*}del") is not None:
            continue
        places = [Place(None) for _ in range(_count(attribute(row.find("{*}trPr/{*}gridBefore"), "val"), 0))]
        column = len(places)
        for cell in _parts(row, "tc"):
            width = _count(attribute(cell.find("{*}tcPr/{*}gridSpan"), "val"))
            place = Place(cell, width, _count(cell.get("gridSpan", ""), width), _count(cell.get("rowSpan", "")))
            place.covered = cell.get("hMerge") in _ON or cell.get("vMerge") in _ON
            merge = cell.find("{*}tcPr/{*}vMerge")
            if merge is not None and attribute(merge, "val") != "restart" and column in above:
                above[column].rows += 1
                place.covered = True
            else:
                above[column] = place
            places.append(place)
            column += width
        rows.append(places)
    return rows


def is_headed(table: Element) -> bool | None:
    """None if the table does not say."""
    if table.find("{*}tr/{*}trPr/{*}tblHeader") is not None or attribute(table.find("{*}tblPr"), "firstRow") in _ON:
        return True
    # Word sets this for every new table, so only its absence tells anything.
    look = table.find("{*}tblPr/{*}tblLook")
    return False if attribute(look, "firstRow") in ("0", "false") else None


def _parts(parent: Element, name: str) -> Iterator[Element]:
    for child in parent:
        if local_name(child) == name:
            yield child
        elif local_name(child) in _WRAPPERS:
            yield from _parts(child, name)


def _count(value: str, default: int = 1) -> int:
    return min(int(value), _MAX_SPAN) or default if value.isdecimal() else default
