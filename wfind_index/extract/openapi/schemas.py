"""Finding one's way in an API description, in which any part may be missing, of the wrong type, or a reference."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple
from urllib.parse import unquote

Mapping = dict[str, Any]

_MAX_DEPTH = 12  # of schemas within a schema, and of references to references
_COMBINERS = {"allOf": " and ", "oneOf": " or ", "anyOf": " or "}
# Keywords that hold schemas, with how a field's name shows which. {} is the key or the place of each.
_NAMED = {
    "properties": "{}", "patternProperties": "/{}/", "prefixItems": "[{}]", "$defs": "$defs/{}",
    "definitions": "definitions/{}", "dependentSchemas": "(with {})",
}  # fmt: skip
_CONDITIONS = ("if", "then", "else", "not", "contains", "propertyNames", "contentSchema")
_FOR_THE_REST = ("items", "additionalProperties", "unevaluatedItems", "unevaluatedProperties")
# These are written in other places, or say how a parameter is sent. Any other keyword is a fact of the values.
_NO_FACTS = frozenset({
    *_COMBINERS, *_NAMED, *_CONDITIONS, "type", "format", "title", "summary", "description", "required", "enum", "$ref",
    "deprecated", "name", "in", "schema", "content", "xml",
})  # fmt: skip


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
        if parts := [type_of(part, depth + 1) or _constant(part) for part in map(mapping, items(schema.get(combiner)))]:
            return word.join(dict.fromkeys(filter(None, parts)))
    if inner := type_of(mapping(schema.get("items")), depth + 1) if "items" in schema else "":
        return f"array of {inner}"
    if values := mapping(schema.get("additionalProperties")):
        return f"map of {type_of(values, depth + 1) or 'anything'}"
    kind = " or ".join(map(words, items(schema.get("type")))) or words(schema.get("type"))
    kind = kind or ("object" if "properties" in schema else "")
    return f"{kind} ({words(schema['format'])})" if "format" in schema else kind


def _constant(schema: Mapping) -> str:
    return _literal(schema["const"]) if "const" in schema else ""


def facts(schema: Mapping, depth: int = 0) -> str:
    """What a schema says of the values, with what its parts and the schema of its items say."""
    found = ["deprecated"] * is_true(schema.get("deprecated"))
    if choices := items(schema.get("enum")):
        found.append("one of: " + ", ".join(map(_literal, choices)))
    spelled = mapping(schema.get("properties"))
    if needed := [words(name) for name in items(schema.get("required")) if words(name) not in spelled]:
        found.append("requires: " + ", ".join(needed))
    found += [f"{key}: {_literal(value)}" for key, value in schema.items() if _is_fact(key, value)]
    for alternatives in _parts(schema) if depth < _MAX_DEPTH else ():
        said = [some for part in alternatives if (some := facts(part, depth + 1))]
        found += [" or ".join(f"({some})" for some in said)] if len(said) > 1 else said
    return "; ".join(dict.fromkeys(found))


def _literal(value: Any) -> str:
    return words(value) or json.dumps(value)  # null, or the empty string


def _is_fact(key: str, value: Any) -> bool:
    is_written_apart = key in (*_FOR_THE_REST, "examples") and isinstance(value, dict)
    return not (key in _NO_FACTS or key.startswith("x-") or is_written_apart)


def _parts(schema: Mapping) -> Iterator[list[Mapping]]:
    """The schemas without a name that describe the same value or its items. Those of one list are alternatives."""
    for part in (*items(schema.get("allOf")), *map(schema.get, _FOR_THE_REST)):
        if mapping(part):
            yield [mapping(part)]
    for key in ("oneOf", "anyOf"):
        yield list(map(mapping, items(schema.get(key))))


def with_parts(schema: Mapping, depth: int = 0) -> Iterator[Mapping]:
    yield schema
    for part in chain.from_iterable(_parts(schema)) if depth < _MAX_DEPTH else ():
        yield from with_parts(part, depth + 1)


def fields_of(schema: Mapping, prefix: str = "", depth: int = 0) -> Iterator[Field]:
    """The properties and other schemas that are spelled out here, with those within them."""
    if depth > 2 * _MAX_DEPTH:
        return
    for name, value in _named(schema):
        yield Field(prefix + name, mapping(value), name in items(schema.get("required")))
        yield from fields_of(mapping(value), f"{prefix}{name}.", depth + 2)
    for alternatives in _parts(schema):
        are_rivals = sum(part.get("type") != "null" for part in alternatives) > 1
        for place, part in enumerate(alternatives, 1):
            yield from fields_of(part, prefix + f"(option {place})." * are_rivals, depth + 1)


def _named(schema: Mapping) -> Iterator[tuple[str, Any]]:
    for key, value in schema.items():
        if key in _NAMED:
            for name, inner in enumerate(value) if isinstance(value, list) else mapping(value).items():
                yield _NAMED[key].format(name), inner
        elif key in _CONDITIONS:
            yield f"({key})", value
