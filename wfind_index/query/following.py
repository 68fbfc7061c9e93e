"""Which of a document's links are followed. Crawls and pipe sections share these rules."""

import os
from collections.abc import Sequence

from wfind_index.arguments.option import Settings
from wfind_index.language import options
from wfind_index.query.evaluate import holds_for_text, urls_in_text
from wfind_index.store.records.documents import Document
from wfind_index.text.reading import Reading
from wfind_index.urls.files import file_path, is_local

# What these lead to is part of the page that holds them: it costs no depth and no hold-off.
EMBEDDING_TAGS = frozenset({"frame.src", "iframe.src", "layer.src", "ilayer.src", "meta.content"})
REMOTE_SCHEMES = ("http:", "https:", "ftp:", "ftps:")
PLAIN = "text"  # stands for the tag of a URL in running text


def links_to_follow(document: Document, settings: Settings) -> list[tuple[str, str]]:
    """URL and tag of each link that -follow, -linktext and -plainurls choose."""
    tags, linktext = settings[options.FOLLOW], settings[options.LINKTEXT]
    chosen = [
        (url, link.tag)
        for url, link in document.resolved_links
        if link.tag in tags
        and (linktext is None or link.tag in EMBEDDING_TAGS or holds_for_text(linktext, Reading.of(link.text)))
    ]
    if settings[options.PLAINURLS]:
        chosen += [(url, PLAIN) for url in urls_in_text(document)]
    return list(dict.fromkeys(chosen))


def keeps_to_domain(settings: Settings, starts: Sequence[str]) -> bool:
    """-samedomain for the first section: unless given, it is on except for a search engine's results."""
    from wfind_index.urls.domains import is_search_engine

    given = settings[options.SAMEDOMAIN]
    return 2 * sum(map(is_search_engine, starts)) <= len(starts) if given is None else given


def is_folder(url: str) -> bool:
    return url.endswith("/") and url.startswith(("file:", "ftp:", "ftps:"))


def is_symlink_loop(url: str) -> bool:
    """Whether a symbolic link to a folder leads to one that we are already inside. For FTP there is no telling."""
    if not is_local(url):
        return False
    path = file_path(url).rstrip("/")
    target = os.path.realpath(path)
    while path != (parent := os.path.dirname(path)):
        path = parent
        if os.path.realpath(path) == target:
            return True
    return False
