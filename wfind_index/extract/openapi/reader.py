"""OpenAPI 3 and Swagger 2 descriptions, in JSON or YAML: a section for each operation and each schema."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from wfind_index.extract import sniff
from wfind_index.extract.layout.flow import BLOCK
from wfind_index.extract.layout.prose import Prose
from wfind_index.extract.markdown.reader import read_markdown
from wfind_index.extract.model import Extracted
from wfind_index.extract.openapi.schemas import (
    Mapping,
    facts,
    fields_of,
    is_true,
    items,
    mapping,
    resolved,
    type_of,
    with_parts,
    words,
)
from wfind_index.extract.source import Source, Unreadable
from wfind_index.extract.text import plain
from wfind_index.structure.anchors import github_anchor

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")


def read(source: Source) -> Extracted:
    return plain.read_with(source, _described)


def _described(text: str, structured: bool) -> Extracted:
    try:
        root = mapping(_parse(text))
    except ValueError as error:
        raise Unreadable(f"it is not a valid API description: {error}") from error
    if not (root.keys() & {"openapi", "swagger"} and root.keys() & {"paths", "webhooks", "components", "definitions"}):
        return plain.as_lines(text, structured)
    prose = Prose(structured)
    _Writer(root, prose).write(text)
    info = mapping(root.get("info"))
    properties = [(key, words(info.get(key))) for key in ("title", "version")]
    return prose.finish(sniff.OPENAPI, properties)


def _parse(text: str) -> Any:
    if text.lstrip().startswith("{"):
        return json.loads(text, strict=False)
    from wfind_index.extract.text.yaml_strings import load_yaml

    return load_yaml(text)


def _one_line(*values: Any) -> str:
    return " ".join(" ".join(map(words, values)).split())


class _Writer:
    def __init__(self, root: Mapping, prose: Prose) -> None:
        self._root = root
        self._prose = prose
        self._components = mapping(root.get("components"))

    def write(self, source_text: str) -> None:
        root, prose = self._root, self._prose
        self._introduction(mapping(root.get("info")))
        for group in ("paths", "webhooks"):
            for path, item in mapping(root.get(group)).items():
                self._path(path, resolved(root, item))
        for name, schema in mapping(self._components.get("schemas") or root.get("definitions")).items():
            self._prose.block(name, heading=2, anchor=f"model-{name}")
            self._schema(mapping(schema))
        self._unused_components(source_text)
        if schemes := mapping(self._components.get("securitySchemes") or root.get("securityDefinitions")):
            prose.block("Security schemes", heading=2)
            for name, scheme in schemes.items():
                self._security_scheme(name, resolved(root, scheme))

    def _unused_components(self, source_text: str) -> None:
        """The others are read where they are used. These may be there for other files."""
        for kind in ("parameters", "headers", "requestBodies", "responses", "pathItems"):
            for name, part in mapping(self._components.get(kind) or self._root.get(kind)).items():
                if f"/{kind}/{name}" in source_text:
                    continue
                self._prose.block(name, heading=2, anchor=f"{kind}-{name}")
                if kind in ("parameters", "headers"):
                    self._parameters([{"name": name} | mapping(part)])
                elif kind == "pathItems":
                    self._path(name, mapping(part))
                else:
                    self._message("Response" if kind == "responses" else "Request body", mapping(part))

    def _introduction(self, info: Mapping) -> None:
        root = self._root
        self._prose.block(_one_line(info.get("title")), heading=1)
        self._fact("Version", info.get("version"))
        self._described(info)
        self._fact("Terms of service", info.get("termsOfService"))
        for key in ("contact", "license"):
            self._fact(key.capitalize(), *mapping(info.get(key)).values())
        self._fact("Server", words(root.get("host")) + words(root.get("basePath")))
        self._servers(root)
        self._described(root)
        for tag in map(mapping, items(root.get("tags"))):
            self._fact("Tag", tag.get("name"))
            self._described(tag)

    def _path(self, path: str, item: Mapping) -> None:
        if "$ref" in item:
            self._fact(path, item["$ref"])
        for method, operation in item.items():
            if method in _METHODS:
                self._operation(f"{method.upper()} {path}", mapping(operation), item)

    def _operation(self, request: str, operation: Mapping, item: Mapping) -> None:
        summary = _one_line(operation.get("summary") or item.get("summary"))
        anchor = words(operation.get("operationId")) or github_anchor(request.replace(" /", " ").replace("/", " "))
        self._prose.block(f"{request}: {summary}" if summary else request, heading=2, anchor=anchor)
        self._prose.block("Deprecated." if is_true(operation.get("deprecated")) else "")
        self._markdown(item.get("description"))
        self._markdown(operation.get("description") if _one_line(operation.get("description")) != summary else "")
        self._link(mapping(operation.get("externalDocs")))
        self._servers(item | operation)
        self._fact("Operation", operation.get("operationId"))
        self._fact("Tags", ", ".join(map(words, items(operation.get("tags")))))
        ways = map(mapping, items(operation.get("security", self._root.get("security"))))
        self._fact("Security", " or ".join(filter(None, map(_requirement, ways))))
        for key in ("consumes", "produces"):
            self._fact(key.capitalize(), ", ".join(map(words, items(operation.get(key)))))
        self._parameters([*items(item.get("parameters")), *items(operation.get("parameters"))])
        if body := resolved(self._root, operation.get("requestBody")):
            self._message("Request body (required)" if is_true(body.get("required")) else "Request body", body)
        for status, response in mapping(operation.get("responses")).items():
            self._message(f"Response {status}", resolved(self._root, response))
        for name, callback in mapping(operation.get("callbacks")).items():
            for address, calls in resolved(self._root, callback).items():
                self._fact("Callback", name)
                self._path(address, {key: mapping(call) | {"callbacks": None} for key, call in mapping(calls).items()})

    def _parameters(self, given: list[Any]) -> None:
        """An operation's own parameter replaces the path's of the same name and place."""
        found = [resolved(self._root, parameter) for parameter in given]
        named = {(words(each.get("name") or each.get("$ref")), words(each.get("in"))): each for each in found}
        rows = []
        for (name, place), parameter in named.items():
            contents = [mapping(content).get("schema") for content in mapping(parameter.get("content")).values()]
            schema = mapping(parameter.get("schema") or next(iter(contents), parameter))
            rows.append([name, place, *_cells(schema | parameter, schema, is_true(parameter.get("required")))])
            for inner in fields_of(schema, name + "."):
                rows.append([inner.name, place, *_cells(inner.schema, inner.schema, inner.required)])
        self._table(["Parameter", "In", "Type", "Description"], rows)
        for parameter in named.values():
            self._examples({"examples": parameter.get("examples")})

    def _message(self, label: str, message: Mapping) -> None:
        """A request's body or a response. Its media types mostly share one schema, which is then given once."""
        self._markdown(f"{label}: {words(message.get('description') or message.get('$ref'))}".removesuffix(": "))
        shared: list[tuple[Mapping, list[str]]] = []
        contents = mapping(message.get("content")) or ({"": message} if "schema" in message else {})
        for media_type, content in contents.items():
            schema = mapping(mapping(content).get("schema"))
            if not shared or shared[-1][0] != schema:
                shared.append((schema, []))
            shared[-1][1].append(media_type)
        for schema, media_types in shared:
            self._schema(schema, ", ".join(media_types))
        for content in map(mapping, contents.values() or [message]):
            self._examples(content)
        headers = {name: resolved(self._root, each) for name, each in mapping(message.get("headers")).items()}
        rows = [
            [name, *_cells(mapping(each.get("schema")) | each, mapping(each.get("schema", each)), False)]
            for name, each in headers.items()
        ]
        self._table(["Header", "Type", "Description"], rows)
        for header in headers.values():
            self._examples({"examples": header.get("examples")})

    def _examples(self, part: Mapping) -> None:
        self._prose.code(words(part.get("example")))
        for given in mapping(part.get("examples")).values():
            example = resolved(self._root, given)
            self._described(example)
            # Version 2 gives the value itself.
            self._prose.code(words(example.get("value", example.get("externalValue", given))))

    def _servers(self, part: Mapping) -> None:
        for server in map(mapping, items(part.get("servers"))):
            self._fact("Server", server.get("url"), server.get("description"))
            for name, variable in mapping(server.get("variables")).items():
                self._fact(name, mapping(variable).get("description"), facts(mapping(variable)))

    def _schema(self, schema: Mapping, label: str = "") -> None:
        self._prose.block(": ".join(filter(None, (label, type_of(schema)))))
        for part in with_parts(schema):
            self._prose.block(_one_line(part.get("title")))
            self._described(part)
        self._prose.block(facts({key: value for key, value in schema.items() if key != "externalDocs"}))
        rows = ([name, *_cells(inner, inner, required)] for name, inner, required in fields_of(schema))
        self._table(["Property", "Type", "Description"], rows)

    def _security_scheme(self, name: str, scheme: Mapping) -> None:
        details = (scheme.get(key) for key in ("type", "scheme", "bearerFormat", "in", "name", "openIdConnectUrl"))
        self._fact(name, *details)
        self._described(scheme)
        for flow_name, flow in (*mapping(scheme.get("flows")).items(), (scheme.get("flow"), scheme)):
            flow = mapping(flow)
            self._fact("Flow", flow_name, flow.get("authorizationUrl"), flow.get("tokenUrl"))
            scopes = mapping(flow.get("scopes"))
            self._table(["Scope", "Description"], ([scope, _one_line(text)] for scope, text in scopes.items()))

    def _fact(self, label: str, *values: Any) -> None:
        if text := _one_line(*values):
            self._prose.block(f"{label}: {text}")

    def _described(self, part: Mapping) -> None:
        self._markdown(part.get("summary"))
        self._markdown(part.get("description"))
        self._link(mapping(part.get("externalDocs")))

    def _link(self, documentation: Mapping) -> None:
        start = self._prose.mark()
        self._prose.write(_one_line(documentation.get("description"), documentation.get("url")))
        self._prose.link(words(documentation.get("url")), start)
        self._prose.gap(BLOCK)

    def _markdown(self, value: Any) -> None:
        if text := plain.own_lines(words(value)).strip():
            document = read_markdown(text, self._prose.structured)
            # A description's own headings must not end the section that it stands in.
            self._prose.embed(document, deeper=2)
            self._prose.links += document.links

    def _table(self, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        table = None
        for row in rows:
            if table is None:
                self._prose.gap(BLOCK)
                table = self._prose.open()
                self._prose.text_row(header)
            self._prose.text_row(row)
        if table is not None:
            self._prose.table(table, headed=True)


def _cells(described: Mapping, schema: Mapping, required: bool) -> list[str]:
    kind = ", ".join(filter(None, (type_of(schema), "required" if required else "")))
    texts = (part.get(key) for part in with_parts(described) for key in ("title", "description"))
    notes = facts(described)
    return [kind, _one_line(*texts, notes and f"({notes})")]


def _requirement(schemes: Mapping) -> str:
    return " and ".join(_one_line(name, *items(scopes)) for name, scopes in schemes.items())
