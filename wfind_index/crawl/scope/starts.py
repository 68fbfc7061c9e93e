"""What the page at a start says of where its crawl should go."""

import re
from collections.abc import Sequence

from wfind_index.query.following import REMOTE_SCHEMES
from wfind_index.store.database import Store
from wfind_index.store.records import documents
from wfind_index.store.records.documents import Document
from wfind_index.urls.folders import folder_taken

MOST_REFRESH_SECONDS = 30  # a longer wait ends a session or reloads the news
MOST_SIGNPOST_WORDS = 200

_DELAY = re.compile(r"\s*(\d{1,9})")


def folder_of_start(store: Store, way: Sequence[str]) -> str:
    """`way` is a remote start and each URL that it led to."""
    document = None if way[-1].endswith("/") else documents.find(store, way[-1])
    return folder_taken(way, [url for url, link in document.resolved_links if link.tag == "a.href"] if document else ())


def refreshes_to(document: Document) -> str:
    """Where a web page soon sends its reader on to, or ""."""
    content = next((value for name, value in document.details.headers if name == "refresh"), "")
    delay = _DELAY.match(content)
    if not delay or int(delay[1]) > MOST_REFRESH_SECONDS or not document.url.startswith("http"):
        return ""
    target = next((url for url, link in document.resolved_links if link.tag == "meta.content"), "")
    return target if target.startswith(REMOTE_SCHEMES) and target != document.url else ""


def is_signpost(document: Document) -> bool:
    """Whether a page that refreshes has nothing else to say. A full one may do so only for want of JavaScript."""
    return document.record.words <= MOST_SIGNPOST_WORDS
