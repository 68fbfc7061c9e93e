import json

import pytest
import yaml

from tests.support.reading import blocks, headings, read
from tests.support.trees import structured
from wfind_index.extract.openapi.schemas import facts, fields_of, type_of

PET = {
    "required": ["name"],
    "properties": {
        "name": {"type": "string", "description": "What it answers to"},
        "friends": {"type": "array", "items": {"$ref": "#/definitions/Pet"}},
        "home": {"properties": {"country": {"type": "string", "enum": ["no", "se"]}}},
    },
}
UPLOAD = {"summary": "Uploads an image", "operationId": "upload", "description": "# Limits\n\nOne *MiB*."}
VERSION_3 = {
    "openapi": "3.1.0",
    "info": {"title": "Pets", "version": "1.10"},
    "paths": {
        "/pet/{id}": {
            "parameters": [{"$ref": "#/components/parameters/Id"}],
            "post": {**UPLOAD, "responses": {"200": {"$ref": "#/components/responses/Done"}}},
            "get": {},
        }
    },
    "components": {
        "parameters": {"Id": {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}},
        "responses": {"Done": {"description": "Stored"}},
        "schemas": {"Pet": PET},
    },
}
VERSION_2 = {
    "swagger": "2.0",
    "info": VERSION_3["info"],
    "paths": {
        "/pet/{id}": {
            "parameters": [{"name": "id", "in": "path", "required": True, "type": "integer"}],
            "post": {**UPLOAD, "responses": {200: {"description": "Stored"}}},
            "get": {},
        }
    },
    "definitions": {"Pet": PET},
}
PARAMETERS = ["Parameter\tIn\tType\tDescription", "id\tpath\tinteger, required"]


@pytest.mark.parametrize("description", [VERSION_2, VERSION_3], ids=["2", "3"])
@pytest.mark.parametrize(
    "write",
    [json.dumps, lambda root: "# Pets\n---\n" + yaml.dump(root, sort_keys=False).replace("\n", "\r\n")],
    ids=["json", "yaml"],
)
def test_each_operation_and_schema_is_a_section(description, write):
    document = structured(write(description))
    assert (document.type, document.title) == ("application/openapi", "Pets")
    assert blocks(document) == [
        *("Pets", "Version: 1.10"),
        *("POST /pet/{id}: Uploads an image", "# Limits", "One *MiB*.", "Operation: upload", *PARAMETERS),
        "Response 200: Stored",
        *("GET /pet/{id}", *PARAMETERS),
        *("Pet", "object", "Property\tType\tDescription", "name\tstring, required\tWhat it answers to"),
        *("friends\tarray of Pet", "home\tobject", "home.country\tstring\t(one of: no, se)"),
    ]
    assert [level for level, _ in headings(document)] == [1, 2, 3, 2, 2]
    assert {"upload", "get-pet-id", "model-Pet"} <= dict(document.anchors).keys()


def test_sorted_keys_put_the_version_far_from_the_start():
    long = {**VERSION_3, "info": {"title": "Pets", "description": "word " * 3000}}
    assert read(json.dumps(long, sort_keys=True)).type == read(yaml.dump(long)).type == "application/openapi"


def test_references_in_a_circle_and_parts_of_the_wrong_type():
    paths = {"/a": {"$ref": "#/paths/~1a"}, "/b": {"get": {"parameters": 3, "responses": [1], "tags": {}}}, "/c": None}
    assert headings(structured(json.dumps({"openapi": "3.0.0", "paths": paths}))) == [(2, "GET /b")]


def test_what_is_no_description_keeps_its_own_lines():
    broken = read("openapi: 3.0.0\npaths: [\n")
    assert (broken.text, "not a valid API description" in broken.problem) == ("openapi: 3.0.0\npaths: [\n", True)
    settings = read('{"info": {"openapi": "3.0.0"}}')
    assert (settings.type, settings.problem) == ("text/plain", "")


def test_merge_keys():
    source = "openapi: 3.0.0\nx: &all {summary: Shared, operationId: a}\n"
    source += "paths:\n /a:\n  get: {<<: *all, operationId: b}"
    assert blocks(read(source)) == ["GET /a: Shared", "Operation: b"]


def test_a_page_that_quotes_a_description_is_markdown():
    page = read("---\ntags: api\n---\nStart so:\n\n```yaml\nopenapi: 3.0.0\n```\n", name="a.md")
    assert (page.type, page.problem) == ("text/markdown", "")


@pytest.mark.parametrize(
    "schema",
    [
        {"anyOf": [{"type": "array", "items": {"enum": ["simmer"]}}, {"type": "null"}]},
        {"oneOf": [{"const": "simmer"}]},
        {"examples": ["simmer"]},
        {"$ref": "#/components/schemas/Other", "description": "simmer"},
        {"prefixItems": [{"description": "simmer"}]},
        {"patternProperties": {"^simmer": True}},
        {"additionalProperties": {"description": "simmer"}},
        {"$defs": {"Mode": {"title": "simmer"}}},
        {"if": {"properties": {"a": {"const": 1}}}, "then": {"required": ["simmer"]}},
        {"not": {"pattern": "simmer"}},
        {"dependentRequired": {"a": ["simmer"]}},
        {"contentMediaType": "text/simmer"},
        {"discriminator": {"propertyName": "simmer"}},
    ],
)
def test_no_keyword_of_a_schema_is_lost(schema):
    for given in (schema, {"properties": {"mode": schema}}):
        parameter = {"name": "p", "in": "query", "schema": given}
        for root in ({"components": {"schemas": {"A": given}}}, {"paths": {"/": {"get": {"parameters": [parameter]}}}}):
            document = read(json.dumps({"openapi": "3.1.0", **root}))
            assert document.type == "application/openapi" and "simmer" in document.text


def test_alternatives_do_not_read_as_if_all_held():
    assert facts({"oneOf": [{"required": ["a"]}, {"required": ["b"]}], "default": ""}) == (
        'default: ""; (requires: a) or (requires: b)'
    )
    assert type_of({"anyOf": [{"const": 1}, {"type": "null"}]}) == "1 or null"
    shapes = {"oneOf": [{"properties": {name: {}}, "required": [name]} for name in ("radius", "side")]}
    assert [field.name for field in fields_of(shapes)] == ["(option 1).radius", "(option 2).side"]
