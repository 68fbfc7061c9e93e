"""The output formats, ours and those that other packages add."""

import os
from collections.abc import Callable
from importlib.metadata import entry_points

from wfind_index.arguments.values import suggestion
from wfind_index.errors import UsageError
from wfind_index.tools.feeds import page_output, records, sitenews, xml_output
from wfind_index.tools.feeds.model import Feed

OUTPUT_GROUP = "wfind_index.feed_outputs"

Output = Callable[[Feed], bytes]

_BUILT_IN: dict[str, Output] = {
    "rss": xml_output.rss,
    "atom": xml_output.atom,
    "json": records.write,
    "html": page_output.html,
    "sitenews": sitenews.write,
    "twiki": page_output.twiki,
}


def find_output(name: str) -> Output:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    added = {entry.name.lower(): entry for entry in entry_points(group=OUTPUT_GROUP)}
    if name not in added:
        known = [*_BUILT_IN, *added]
        raise UsageError(f"-format: expected one of {', '.join(known)}, not '{name}'{suggestion(name, known)}")

    def write(feed: Feed) -> bytes:
        try:
            return bytes(added[name].load()(feed))
        except Exception as error:  # another package's fault
            raise UsageError(f"the output format {name} ({added[name].value}) failed: {error}") from error

    return write


def output_for_file(path: str) -> Output:
    suffix = os.path.splitext(path)[1][1:].lower()
    if suffix not in _BUILT_IN:
        raise UsageError(f"the name {path} does not tell the format; add -format {'|'.join(_BUILT_IN)} or -template")
    return _BUILT_IN[suffix]
