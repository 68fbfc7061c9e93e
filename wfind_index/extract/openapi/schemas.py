"""Finding one's way in an API description, in which any part may be missing, of the wrong type, or a reference."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

Mapping = dict[str, Any]

_MAX_DEPTH = 12  # of schemas within a schema, and of references to references
_COMBINERS = {"allOf": " and ", "oneOf": " or ", "anyOf": " or "}
_CONSTRAINTS = (
    "const", "default", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength",
    "maxLength", "pattern", "minItems", "maxItems", "uniqueItems", "nullable", "readOnly", "writeOnly", "example",
)  # fmt: skip


class Field(NamedTuple):
    name: str  # with the names of the objects around it: owner.address.city
    schema: Mapping
    required: bool


def mapping(value: Any) -> Mapping:
    if not isinstance(value, dict):
        return {}
    if "<<" not in value:
        return value
    merged: Mapping = {}  # YAML's merge key, which a loader of plain strings leaves as it is
    for part in reversed(items(value["<<"]) or [value["<<"]]):
        merged |= mapping(part)
    return merged | {key: each for key, each in value.items() if key != "<<"}


def items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def words(value: Any) -> str:
    """A value as it would be written in a request."""
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def is_true(value: Any) -> bool:
    return words(value).lower() == "true"


def resolved(root: Mapping, value: Any) -> Mapping:
    """What a reference within the file leads to. One to another file stays as it is."""
    found = mapping(value)
    for _ in range(_MAX_DEPTH):
        pointer = words(found.get("$ref"))
        if not pointer.startswith("#/"):
            break
        target: Any = root
        for step in unquote(pointer[2:]).split("/"):
            name = step.replace("~1", "/").replace("~0", "~")
            target = {str(at): each for at, each in enumerate(target)} if isinstance(target, list) else target
            target = mapping(target).get(name)
        if not isinstance(target, dict):
            break
        found = target | {key: each for key, each in found.items() if key != "$ref"}
    return found


def type_of(schema: Mapping, depth: int = 0) -> str:
    """In a few words, such as "array of Pet". A schema that has a name has a section of its own."""
    if depth > _MAX_DEPTH:
        return ""
    if "$ref" in schema:
        return words(schema["$ref"]).rpartition("/")[2]
    for combiner, word in _COMBINERS.items():
        if parts := [type_of(mapping(part), depth + 1) for part in items(schema.get(combiner))]:
            return word.join(dict.fromkeys(filter(None, parts)))
    if inner := type_of(mapping(schema.get("items")), depth + 1) if "items" in schema else "":
        return f"array of {inner}"
    if values := mapping(schema.get("additionalProperties")):
        return f"map of {type_of(values, depth + 1) or 'anything'}"
    kind = " or ".join(map(words, items(schema.get("type")))) or words(schema.get("type"))
    kind = kind or ("object" if "properties" in schema else "")
    return f"{kind} ({words(schema['format'])})" if "format" in schema else kind


def facts(schema: Mapping) -> str:
    """What a schema, or the schema of its items, says of the values."""
    given = mapping(schema.get("items")) | schema
    found = ["deprecated"] if is_true(given.get("deprecated")) else []
    if choices := items(given.get("enum")):
        found.append("one of: " + ", ".join(map(words, choices)))
    return "; ".join([*found, *(f"{key}: {words(given[key])}" for key in _CONSTRAINTS if key in given)])


def parts_of(schema: Mapping) -> list[Mapping]:
    return [mapping(part) for combiner in _COMBINERS for part in items(schema.get(combiner))]


def fields_of(schema: Mapping, prefix: str = "", depth: int = 0) -> Iterator[Field]:
    """The properties that are spelled out here, with those of objects within them."""
    if depth > _MAX_DEPTH:
        return
    for name, value in mapping(schema.get("properties")).items():
        yield Field(prefix + name, mapping(value), name in items(schema.get("required")))
        yield from fields_of(mapping(value), f"{prefix}{name}.", depth + 1)
    for inner in (mapping(schema.get("items")), mapping(schema.get("additionalProperties")), *parts_of(schema)):
        if inner:
            yield from fields_of(inner, prefix, depth + 1)
