"""The sources of an index, as `list` and `stats` show them."""

from collections.abc import Iterator, Sequence

from wfind_index import NamedSource
from wfind_index.urls.files import display


def source_lines(sources: Sequence[NamedSource]) -> Iterator[str]:
    width = max((len(source.label) for source in sources), default=0)
    for source in sources:
        first, *others = source.prefixes
        more = f" and {len(others):,} more" if others else ""
        yield f"{source.label:{width}}  {source.kind:7}  {source.documents:>7,}  {display(first)}{more}"
