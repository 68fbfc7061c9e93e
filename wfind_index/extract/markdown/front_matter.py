"""The YAML or TOML with which a page of a site generator begins."""

import re
from collections.abc import Iterator
from typing import Any

_FENCED = re.compile(
    r"\n*(?:---[ \t]*\n(.*?)^(?:---|\.\.\.)|\+\+\+[ \t]*\n(.*?)^\+\+\+)[ \t]*$", re.DOTALL | re.MULTILINE
)
_FIELD = re.compile(r"""^([A-Za-z][\w-]*)(?::|[ \t]*=)[ \t]+["']?(.*[^"'\s])""", re.MULTILINE)


def front_matter(text: str) -> tuple[list[tuple[str, str]], int]:
    """Its keys and values, and where it ends. A list gives its key once for each item."""
    fenced = _FENCED.match(text)
    if not fenced:
        return [], 0
    source = fenced[1] or fenced[2] or ""
    try:
        fields = _toml(source) if fenced[2] else _yaml(source)
    except ValueError:
        # Hand-written fields such as "title: Part 1: Boiling" are not YAML, but their meaning is plain.
        fields = dict(_FIELD.findall(source)) or source
    if fields is not None and not isinstance(fields, dict):  # text between two rules
        return [], 0
    return list(_pairs(fields or {})), fenced.end()


def _toml(source: str) -> Any:
    import tomllib

    return tomllib.loads(source)


def _yaml(source: str) -> Any:
    from wfind_index.extract.text.yaml_strings import load_yaml

    return load_yaml(source)


def _pairs(fields: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in fields.items():
        for item in value if isinstance(value, list) else [value]:
            if isinstance(item, dict):
                if not prefix:
                    yield from _pairs(item, key + ".")
            elif not isinstance(item, list):
                yield prefix + key, str(item).lower() if isinstance(item, bool) else str(item)
