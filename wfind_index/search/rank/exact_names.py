"""The tier of exact names: its weight is more than all the others together, so these pages come first."""

from wfind_index.search.retrieve.definitions import owner_and_member
from wfind_index.search.retrieve.matches import Matches
from wfind_index.store.content.profiles import EDGE, unnumbered
from wfind_index.text.words import words

_MOSTLY_LINKS = 50  # percent
_OFTEN = 4  # times


def exact(matches: Matches) -> dict[int, float]:
    """2 for the page that defines the option of a command line; 1 for the exact text, or a member of a class."""
    request, catalog = matches.request, matches.catalog
    found = set(_with_the_text(matches))
    owners, member = owner_and_member(request.name)
    if owners and (owner := tuple(words(owners[-1]))) and (last := tuple(words(member))):
        labels = ("anchors", (*last, EDGE)), ("terms", (*last, EDGE)), ("headings", (EDGE, *last))
        defining = (catalog.labelled(column, [label]) for column, label in labels)
        found |= catalog.labelled("title", [owner]) & set().union(*defining)
    return dict.fromkeys(found, 1.0) | dict.fromkeys(request.definitions, 2.0)


def exact_often(matches: Matches) -> dict[int, float]:
    """Within the tier, it has the text many times."""
    return {one: count / (count + _OFTEN) for one, count in _with_the_text(matches).items()}


def _with_the_text(matches: Matches) -> dict[int, int]:
    """An index that has it only points to the page that is wanted, unless that text is its title."""
    request, catalog = matches.request, matches.catalog
    if not request.exact or request.question or not (found := catalog.occurrences(request.exact)):
        return {}
    titled = catalog.labelled("title", [(EDGE, *words(unnumbered(request.text)), EDGE)])
    kept = (one for one in catalog.entries(found) if one.link_share < _MOSTLY_LINKS or one.content_id in titled)
    return {entry.content_id: found[entry.content_id] for entry in kept}
