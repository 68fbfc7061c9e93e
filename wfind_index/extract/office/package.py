"""Open Packaging Conventions: the parts of a docx, xlsx or pptx file, and what points to what."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from wfind_index.extract.container import Container, Element, attribute, local_name, resolve, text_of

_APPLICATION_PROPERTIES = ("Application", "Company", "Manager")


class Relation(NamedTuple):
    kind: str  # the last word of its type: "header", "hyperlink", ...
    target: str  # a part's name or, if external, an address as written
    external: bool


Relations = dict[str, Relation]


def relations(container: Container, part: str) -> Relations:
    """What a part points to, by id. The part "" is the package itself."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", name + ".rels")
    found = {}
    for entry in container.xml(listing).iterfind("{*}Relationship") if listing in container else ():
        kind, target = entry.get("Type", "").rpartition("/")[2], entry.get("Target", "")
        external = entry.get("TargetMode") == "External" or kind == "hyperlink"
        found[entry.get("Id", "")] = Relation(kind, target if external else resolve(part, target), external)
    return found


def parts(related: Relations, *kinds: str) -> list[str]:
    """The related parts, in the order of `kinds`."""
    return [each.target for kind in kinds for each in related.values() if each.kind == kind and not each.external]


def target(element: Element, related: Relations) -> str:
    """What the element's r:id points to. A slide's entry has a plain id as well."""
    for key, value in element.items():
        if str(key).endswith("relationships}id") and value in related:
            return related[str(value)].target
    return ""


def content_type(container: Container, part: str) -> str:
    types = container.xml("[Content_Types].xml")
    for entry in types.iterfind("{*}Override"):
        if entry.get("PartName", "").lstrip("/").lower() == part.lower():
            return entry.get("ContentType", "")
    for entry in types.iterfind("{*}Default"):
        if entry.get("Extension", "").lower() == part.rpartition(".")[2].lower():
            return entry.get("ContentType", "")
    return ""


def properties(container: Container) -> Iterator[tuple[str, str]]:
    related = relations(container, "")
    for kind in ("core-properties", "extended-properties", "extendedProperties", "custom-properties"):
        for part in parts(related, kind):
            for entry in container.xml(part).iterfind("*") if part in container else ():
                name = attribute(entry, "name") or local_name(entry)
                if not kind.startswith("extended") or name in _APPLICATION_PROPERTIES:
                    yield name, text_of(entry)
