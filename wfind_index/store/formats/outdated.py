"""Copies that the first release read. Their stored text lacks empty cells, definitions and most of their menus."""

import warnings

from wfind_index.errors import WfindWarning
from wfind_index.store.base.connection import Connection


def warn_if_outdated(store: Connection) -> None:
    """Python shows a warning from one place once."""
    if store.value(
        "SELECT 1 FROM contents WHERE (reader = '1' OR reader GLOB '1 *') AND readable AND type != 'text/plain'"
        " AND EXISTS (SELECT 1 FROM documents WHERE content_id = contents.id)"
    ):
        warnings.warn(
            "an older release read documents of this index; `wfind-index reindex` reads them again, offline, for better"
            " tables, sections and main content",
            WfindWarning,
            stacklevel=1,
        )
