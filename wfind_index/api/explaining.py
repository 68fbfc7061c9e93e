"""How a URL was reached, or why it is missing."""

import os

from wfind_index.api.documents import stored_url
from wfind_index.api.session import Sessions
from wfind_index.crawl.why import Explanation, explain


def why(sessions: Sessions, typed: str) -> Explanation:
    """Of several indexes, the one that came closest to the URL answers."""
    with sessions.reading() as stores:
        explanations = [explain(store, stored_url(stores, typed)) for store in stores]
    found = max(explanations, key=lambda one: (one.stored, bool(one.chain)))
    if "://" not in typed and not (found.stored or found.chain or os.path.lexists(typed) or os.path.isabs(typed)):
        found.reasons.append("there is no such file or folder; a site's URL begins with http:// or https://")
    return found
