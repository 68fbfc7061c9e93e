"""Other views of a page join its hit: its source, and pages that print it with others. Only their words tell them."""

from collections.abc import Collection
from functools import cache
from itertools import chain, islice

from wfind_index.search.present.copies import Group
from wfind_index.search.retrieve.catalog import Catalog
from wfind_index.store.content.profiles import EDGE, title_parts, unnumbered
from wfind_index.store.content.tokens import Words
from wfind_index.store.signals import Entry
from wfind_index.structure.sections import main_spans, main_text
from wfind_index.text.words import words
from wfind_index.urls.addresses import address_of

_FIRST_PAGE = 10  # hits
_REACH = 6  # places; an all-in-one page that is further above its chapter stays, for it may have been shown by then
_MOST_NAMESAKES = 50
_SAMPLES, _SAMPLE_WORDS = 10, 5
_IN_SOURCE = 0.4  # the share of a page's phrases that its source has, with markup breaking the rest
_IN_ALL_IN_ONE = 0.8
_ALL_IN_ONE_SIZE = 1.5


def fold_views(catalog: Catalog, groups: list[Group], depth: int = 0) -> list[Group]:
    """The first `depth` hits at least are final, and are the same whatever the depth. The order stays."""
    if len(groups) < 2:
        return groups
    views = _Views(catalog, groups)
    done: dict[int, Group] = {}  # by the content that had the place
    for own in list(views.open):
        if (ahead := max(depth, _FIRST_PAGE) + _REACH - len(done)) <= 0:
            break
        if own in views.open:
            group = views.with_twins(own)
            recent = {one: done[one] for one in list(done)[-_REACH:]}
            larger = [
                (done if one in done else views.open).pop(one)
                for one in views.all_in_one(group, recent, ahead + _REACH)
            ]
            done[own] = _joined(group, larger)
    return [*done.values(), *views.open.values()]


def _joined(page: Group, views: list[Group]) -> Group:
    return page._replace(copies=page.copies + [one for view in views for one in (view.entry, *view.copies)])


class _Views:
    def __init__(self, catalog: Catalog, groups: list[Group]) -> None:
        self._catalog = catalog
        # Those not yet looked at, best first. Documents with no text may share a content and still be apart.
        self.open = {group.entry.content_id: group for group in groups}
        if len(self.open) < len(groups):
            self.open = {}
            for place, group in enumerate(groups, 1):
                self.open[-place if group.entry.content_id in self.open else group.entry.content_id] = group
        self._samples = cache(lambda page: _samples(catalog, page))

    def with_twins(self, own: int) -> Group:
        """Takes a group, and the page or the sources that it has further down."""
        group = self.open.pop(own)
        address = address_of(group.entry.url)
        named = self._catalog.named([name]) if (name := tuple(words(address.name))) else set()
        others = sorted(named & self.open.keys(), key=lambda one: (-self.open[one].score, one))[:_MOST_NAMESAKES]
        if not (others := [one for one in others if address_of(self.open[one].entry.url).name == address.name]):
            return group
        types = {one: it.type for one, it in self._catalog.identities([group.entry.content_id, *others]).items()}

        def may_be_source(source: Entry, page: Entry) -> bool:
            own_type, is_beside = types[source.content_id], _folder(source) == _folder(page)
            return "html" in types[page.content_id] and "html" not in own_type and (is_beside or "text/" in own_type)

        for one in others:
            page = self.open[one].entry
            if may_be_source(group.entry, page) and self._holding(page, [group.entry.content_id], _IN_SOURCE):
                group = _joined(self.open.pop(one)._replace(score=group.score), [group])
                break
        sources = [one for one in others if one in self.open and may_be_source(self.open[one].entry, group.entry)]
        return _joined(group, [self.open.pop(one) for one in self._holding(group.entry, sources, _IN_SOURCE)])

    def all_in_one(self, group: Group, recent: dict[int, Group], ahead: int) -> list[int]:
        """Far larger pages in its folder or above, with its heading and text: recent ones, or of the next few."""
        page = group.entry
        larger = {
            one
            for one, other in chain(recent.items(), islice(self.open.items(), min(ahead, len(self.open))))
            if other.entry.title_key != page.title_key and other.entry.words >= _ALL_IN_ONE_SIZE * page.words
            if page.url.startswith(other.entry.url.removesuffix("/index.html").rstrip("/").rpartition("/")[0])
        }
        if not larger or not (heading := _own_heading(self._catalog, page)):
            return []
        return self._holding(
            page, larger & self._catalog.labelled("headings", [(EDGE, *heading, EDGE)]), _IN_ALL_IN_ONE
        )

    def _holding(self, page: Entry, among: Collection[int], share: float) -> list[int]:
        samples = self._samples(page) if among else []
        misses = dict.fromkeys(among if samples else (), 0)
        for phrase in samples:
            holders = self._catalog.holders_among(phrase, misses)
            misses = {one: count + (one not in holders) for one, count in misses.items()}
            misses = {one: count for one, count in misses.items() if count <= (1 - share) * len(samples) + 1e-9}
        return sorted(misses)


def _folder(entry: Entry) -> list[str]:
    return address_of(entry.url).folders


def _own_heading(catalog: Catalog, page: Entry) -> list[str]:
    """The words of its first heading, or of an early one that its title repeats."""
    document = catalog.document(page)
    if not document.record.readable:
        return []
    main = main_spans(document.details, len(document.text))
    spans = [(start, end) for _, start, end in document.details.headings[:12] if any(a <= start < b for a, b in main)]
    headings = [words(unnumbered(document.text[start:end])) for start, end in spans[:3]]
    title = words(unnumbered(title_parts(document.record.title)[0]))
    return title if title in headings else next(iter(headings), [])


def _samples(catalog: Catalog, page: Entry) -> list[Words]:
    """Phrases from all over its main content, the title aside."""
    document = catalog.document(page)
    text = main_text(document.text, document.details).removeprefix(document.record.title)
    lines = list(dict.fromkeys(line for line in text.split("\n") if line.count(" ") >= 2))
    step = max(len(lines) / _SAMPLES, 1)
    chosen = [words(lines[int((number + 0.5) * step)]) for number in range(min(len(lines), _SAMPLES))]
    phrases = [line[:_SAMPLE_WORDS] for line in chosen]
    if len(lines) < _SAMPLES:
        phrases += [line[-_SAMPLE_WORDS:] for line in chosen]
    return list(dict.fromkeys(tuple(phrase) for phrase in phrases if phrase))
