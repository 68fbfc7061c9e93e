"""Prefixes, as `urls/prefixes.py` defines them, against what is stored."""

import os
from collections.abc import Sequence

from wfind_index.store.base.connection import Connection
from wfind_index.urls.files import file_path, is_local
from wfind_index.urls.prefixes import ranges, stem

_MOST_RANGES = 200  # SQLite refuses an expression of a thousand terms


def settled(stores: Sequence[Connection], prefixes: Sequence[str]) -> list[str]:
    """One that names no folder or document becomes the beginning of a name. Call it once, for all the indexes."""
    return [_settled(stores, prefix) for prefix in prefixes]


def _settled(stores: Sequence[Connection], prefix: str) -> str:
    if "?" in prefix and not any_under(stores, stem(prefix) + "*"):
        from wfind_index.urls.tokens import without_tokens

        prefix = without_tokens(prefix)
    return prefix if prefix.endswith(("*", "/")) or _names_something(stores, prefix) else prefix + "*"


def _names_something(stores: Sequence[Connection], prefix: str) -> bool:
    """What has gone counts too, or to repeat a `remove` would take the neighbours."""
    if is_local(prefix) and os.path.lexists(file_path(prefix)):
        return True
    return any(any_under(stores, prefix, table) for table in ("documents", "versions", "erasures"))


def any_under(stores: Sequence[Connection], prefix: str, table: str = "documents") -> bool:
    under, bounds = condition("url", [prefix])
    select = f"SELECT 1 FROM urls JOIN {table} ON url_id = urls.id WHERE {under} LIMIT 1"
    return any(store.value(select, *bounds) for store in stores)


def condition(column: str, prefixes: Sequence[str]) -> tuple[str, list[str]]:
    """SQL that is true where the prefixes hold the URL in `column`, and its parameters."""
    spans = ranges(prefixes)
    if len(spans) <= _MOST_RANGES:
        alternatives = " OR ".join([f"{column} >= ? AND {column} < ?"] * len(spans))
        return f"({alternatives or 1})", [bound for span in spans for bound in span]
    import json

    held = (  # as from a shell's wildcard
        "SELECT held.url FROM json_each(?) CROSS JOIN urls AS held"
        " ON held.url >= json_extract(value, '$[0]') AND held.url < json_extract(value, '$[1]')"
    )
    return f"{column} IN ({held})", [json.dumps(spans)]
