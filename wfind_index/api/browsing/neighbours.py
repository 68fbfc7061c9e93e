"""The pages that a document itself names as the next, the previous and the one above."""

import re
from collections.abc import Collection, Iterable

from wfind_index.api.browsing.listings import ContentsEntry, Listings
from wfind_index.api.browsing.targets import Finder, Target
from wfind_index.store.records.documents import Document
from wfind_index.urls.normalize import origin

_WORDS = {"previous": "prev(?:ious)?", "next": "next", "up": "up"}
_UNIT = "(?: (?:page|chapter|section|topic))?"
STEP = re.compile(rf"\W*(?:prev(?:ious)?|next){_UNIT}\W*", re.IGNORECASE)


class Neighbours:
    def __init__(self, finder: Finder, document: Document, listings: Listings) -> None:
        self._finder, self._document, self._listings = finder, document, listings
        self._links = [link for link in listings.content.links if not link.href.startswith("#")]

    def named(self, direction: str, listed: Collection[ContentsEntry] = ()) -> Target | None:
        """By `rel`, or else by a link's words. An entry that is `listed`, such as "Next steps", only looks like one."""
        word, links = _WORDS[direction], self._links
        by_rel, bare = re.compile(rf"(?:^| ){word}(?: |$)"), re.compile(rf"\W*{word}{_UNIT}[^\w(]*", re.IGNORECASE)
        hrefs = [link.href for link in links if link.rel and by_rel.search(link.rel)]
        hrefs = hrefs or [link.href for link in links if "#" not in link.href and bare.fullmatch(link.text)]
        found = self._own(self._finder.targets(self._document, hrefs).values())
        if not found and direction != "up":
            found = self._own(self._with_title(word, {entry.label for entry in listed}))
        return found[-1] if found else None

    def _own(self, targets: Iterable[Target]) -> list[Target]:
        """The other pages of its site."""
        url = self._document.url
        return [target for target in targets if target.url != url and origin(target.url) == origin(url)]

    def _with_title(self, word: str, labels: set[str]) -> list[Target]:
        """As in "Next: Loops", or "Next pageLoops" where only a style parts the two."""
        leading = re.compile(rf"\W*(?i:{word}{_UNIT})(?![a-z.(_])")
        links = self._listings.menu_links
        return [link.target for link in links if link.target and leading.match(link.label) and link.label not in labels]
