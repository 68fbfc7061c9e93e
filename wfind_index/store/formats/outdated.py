"""Copies that an older release read. Their stored text lacks what readers have learnt since."""

import warnings

from wfind_index.errors import WfindWarning
from wfind_index.extract.model import EXTRACTOR_VERSION
from wfind_index.store.base.connection import Connection


def warn_if_outdated(store: Connection) -> None:
    """Python shows a warning from one place once."""
    if store.value(
        "SELECT 1 FROM contents WHERE CAST(reader AS INTEGER) BETWEEN 1 AND ? AND readable"
        " AND EXISTS (SELECT 1 FROM documents WHERE content_id = contents.id)",
        EXTRACTOR_VERSION - 1,
    ):
        warnings.warn(
            "an older release read documents of this index; `wfind-index reindex` reads them again, offline, for better"
            " text, sections and main content",
            WfindWarning,
            stacklevel=1,
        )
