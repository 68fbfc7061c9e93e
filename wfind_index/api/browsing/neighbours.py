"""The pages that a document itself names as the next, the previous and the one above."""

import re
from collections.abc import Collection

from wfind_index.api.browsing.listings import ContentsEntry, Listings
from wfind_index.api.browsing.targets import Finder, Target
from wfind_index.store.records.documents import Document

_WORDS = {"previous": "prev(?:ious)?", "next": "next", "up": "up"}
_UNIT = "(?: (?:page|chapter|section|topic))?"
STEP = re.compile(rf"\W*(?:prev(?:ious)?|next){_UNIT}\W*", re.IGNORECASE)


class Neighbours:
    def __init__(self, finder: Finder, document: Document, listings: Listings) -> None:
        self._finder, self._document, self._listings = finder, document, listings

    def named(self, direction: str, listed: Collection[ContentsEntry] = ()) -> Target | None:
        """By `rel`, or else by a link's words. An entry that is `listed`, such as "Next steps", only looks like one."""
        word, links = _WORDS[direction], [link for link in self._document.links if not link.href.startswith("#")]
        by_rel, bare = re.compile(rf"(?:^| ){word}(?: |$)"), re.compile(rf"\W*{word}{_UNIT}[^\w(]*", re.IGNORECASE)
        hrefs = [link.href for link in links if link.rel and by_rel.search(link.rel)]
        hrefs = hrefs or [link.href for link in links if "#" not in link.href and bare.fullmatch(link.text)]
        found = list(self._finder.targets(self._document, hrefs).values())
        if not found and direction != "up":
            found = self._with_title(word, {entry.label for entry in listed})
        return next((target for target in reversed(found) if target.url != self._document.url), None)

    def _with_title(self, word: str, labels: set[str]) -> list[Target]:
        """As in "Next: Loops", or "Next pageLoops" where only a style parts the two."""
        leading = re.compile(rf"\W*(?i:{word}{_UNIT})(?![a-z.(_])")
        links = self._listings.menu_links
        return [link.target for link in links if link.target and leading.match(link.label) and link.label not in labels]
