"""What earlier passes stored, and the crawl's rules now leave out, goes from the results into the history."""

from wfind_index.crawl.scope.rules import Scope, member_left_out
from wfind_index.store.records import frontier, members
from wfind_index.store.records.frontier import Frontier, SavedCrawl, Visit
from wfind_index.store.writing import Writer
from wfind_index.urls.files import folders_above

# These say that a document is not wanted. A limit such as -depth only says how far to look.
_UNWANTED = ("exclude", "gitignore", "installed", "symlinks")


class LeftOut:
    """What this pass has turned away, with all that lies below it."""

    def __init__(self, visits: Frontier) -> None:
        self._rules = {visit.url: rule for rule in _UNWANTED for visit in visits.visits("skipped", reason=rule)}

    def rule(self, url: str) -> str:
        folders = () if url.startswith("http") else folders_above(url)
        return next(filter(None, map(self._rules.get, (url, *folders))), "")


def let_go(writer: Writer, crawl: SavedCrawl, visits: Frontier, scope: Scope) -> None:
    store, left_out = writer.store, LeftOut(visits)
    for url, url_id in frontier.passed_over(store, crawl):
        if (rule := left_out.rule(url) or scope.forbidden(url)) in _UNWANTED:
            writer.retire(url_id)
            visits.put((visits.get(url) or Visit(url))._replace(state="skipped", reason=rule))
    for url, url_id, container in frontier.members_held(store, crawl):  # one that is unchanged was not opened
        if found := member_left_out(scope.settings, url, container):
            writer.retire(url_id)
            members.reopen(store, container)
            visits.put(Visit(found[0], parent=container, state="skipped", reason=found[1]))
