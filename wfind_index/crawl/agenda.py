"""Which URL comes next. The frontier is in the store; this keeps only what is under way, and a bounded memory."""

from collections import Counter
from collections.abc import Callable, Iterable

from wfind_index.crawl.scope.rules import REDIRECT, ROLES, Scope
from wfind_index.language import options
from wfind_index.store.records.frontier import Frontier, Visit
from wfind_index.urls.normalize import origin

RELINK = "relink "  # followed by the state and reason that the visit had

_STORED_ALIKE = {"image", "leaf", "page"}  # roles that differ only in what is done after the fetch
_OPEN_PER_SITE = 256
_OPEN_IN_ALL = 20_000
_MOST_REMEMBERED = 100_000


class Agenda:
    def __init__(self, frontier: Frontier, scope: Scope) -> None:
        self._frontier, self._scope = frontier, scope
        self._most_pages, self._dfs = scope.settings[options.MAXPAGES], scope.settings[options.DFS]
        # Depth first, a long queue would fix the order before the deeper links are known.
        self._per_site = max(scope.settings[options.SLAVES], 1) if self._dfs else _OPEN_PER_SITE
        self._taken: dict[str, Visit] = {}
        self._open: Counter[str] = Counter()  # taken, by origin
        self._sites = dict.fromkeys(frontier.recover())  # origins that may have visits waiting
        self._judged: dict[tuple[str, str], dict[str, int]] = {}  # by way and origin: URL, and its parent's depth
        self._remembered = 0
        self._open_starts: set[str] = set()
        counts = frontier.counts()
        self.resumed = bool(counts)
        self.known = sum(count for (state, _), count in counts.items() if state != "skipped")
        self.done = self.known - sum(count for (state, _), count in counts.items() if state == "waiting")
        self.stored = sum(
            count for (state, why), count in counts.items() if f"{RELINK}stored" in why or state == "stored"
        )

    @property
    def full(self) -> bool:
        return self._most_pages is not None and self.stored >= self._most_pages

    def begin(self, starts: Iterable[str]) -> None:
        for visit in self._frontier.visits():
            if visit.state != "skipped":
                self._scope.count(visit.url)
            if visit.role == "start" and visit.state == "waiting":
                self._open_starts.add(visit.url)
        for url in starts:
            self.offer(Visit(url, "start"))

    def end(self) -> None:
        for visit in list(self._frontier.visits(state="waiting")):
            if visit.reason.startswith(RELINK):
                self._frontier.mark(visit.url, *visit.reason.split(" ")[1:])
        self._frontier.skip_waiting("maxpages")

    def take(self) -> list[Visit]:
        """Each site has a share of its own, so a slow one holds up no other."""
        visits: list[Visit] = []
        for site in list(self._sites):
            room = _OPEN_IN_ALL if self._most_pages is None else self._most_pages - self.stored
            count = min(self._per_site - self._open[site], room - len(self._taken))
            if count <= 0 or self._open[site] > self._per_site * 3 // 4:
                continue
            some = self._frontier.take(site, count, self._dfs)
            if len(some) < count:
                del self._sites[site]
            self._open[site] += len(some)
            self._taken |= {visit.url: visit._replace(state="taken") for visit in some}
            visits += some
        return visits

    def taken(self, url: str) -> Visit:
        """As it stands now: a shorter way may have turned up since it was taken."""
        return self._taken[url]

    def settle(self, visit: Visit, state: str, reason: str, only_probed: bool) -> None:
        latest = self._release(visit.url)
        if latest.state == "waiting" or (only_probed and latest.role != "probe"):
            self._wait(latest._replace(state="waiting", reason=""))
            return
        self._frontier.mark(visit.url, state, reason)
        self.done += 1
        self.stored += state == "stored"
        if visit.url in self._open_starts:
            self._open_starts.remove(visit.url)
            if not self._open_starts:
                self._judge_again()

    def restore(self, visit: Visit) -> None:
        self._release(visit.url)
        self._frontier.mark(visit.url, *visit.reason.split(" ")[1:])

    def _release(self, url: str) -> Visit:
        self._open[origin(url)] -= 1
        return self._taken.pop(url)

    def _judge_again(self) -> None:
        """The scope is whole only once every start has come to the end of its redirects."""
        self._judged.clear()
        inside = [visit for visit in self._frontier.visits(reason="scope") if self._scope.contains(visit.url)]
        for visit in inside:
            reason = self._scope.unwanted(visit.url) or self._scope.past_limit(visit)
            self._frontier.put(visit._replace(reason=reason))
            if not reason:
                self.offer(visit._replace(state="waiting", reason=""))

    def follow(self, parent: Visit, urls: Iterable[str], way: str) -> None:
        """Most links lead where many have led before, and cost one look in a dictionary."""
        if self._remembered > _MOST_REMEMBERED:
            self._judged.clear()
            self._remembered = 0
        judged = self._judged.setdefault((way, origin(parent.url)), {})
        depth = parent.depth
        for url in [url for url in urls if judged.get(url, depth + 1) > depth]:
            visit = self._scope.judge(parent, url, way)
            self.offer(visit)
            if way != REDIRECT and (visit is None or visit.reason != "maxchain"):
                judged[url] = depth
                self._remembered += 1

    def redirect(self, source: Visit, url: str, loops: bool) -> None:
        """A loop goes round until it meets the limit: some sites lead back to a page once they have set a cookie."""
        visit = self._scope.judge(source, url, REDIRECT)
        old = self._frontier.get(url)
        if not (loops and visit and old and visit.state == "waiting"):
            self.offer(visit)
        elif url in self._taken:
            self._taken[url] = self._taken[url]._replace(redirects=visit.redirects, state="waiting")
        else:
            self.known += old.state != "waiting"
            self._wait(old._replace(redirects=visit.redirects, state="waiting", reason=""))

    def offer(self, new: Visit | None) -> None:
        """Add a visit, or improve on the one that is there: a shorter way, or a greater role."""
        if new is None:
            return
        old = self._frontier.get(new.url)
        if new.state == "skipped":
            if old is None or (old.state == "skipped" and new.depth < old.depth):
                self._frontier.put(new)
        elif old is None or old.state == "skipped":
            self.known += 1
            self._scope.count(new.url)
            self._wait(new)
        elif new.depth < old.depth or ROLES.index(new.role) > ROLES.index(old.role):
            best = new if new.depth < old.depth or new.role == "start" else old
            self._improve(old, best._replace(role=max(old.role, new.role, key=ROLES.index)))

    def _improve(self, old: Visit, new: Visit) -> None:
        if old.state == "taken":
            self._taken[new.url] = new._replace(state="taken", reason=old.reason)
            self._frontier.put(self._taken[new.url])
        elif new.role != old.role and not {old.role, new.role} <= _STORED_ALIKE:  # it must be fetched anew
            self.known += old.state != "waiting"
            self.stored -= old.state == "stored" or f"{RELINK}stored" in old.reason
            self._wait(new._replace(state="waiting", reason=""))
        elif old.state == "waiting":
            self._wait(new._replace(state="waiting", reason=old.reason))
        elif new.role != old.role or not self._dfs or self._scope.settings[options.DEPTH] is not None:
            self._wait(new._replace(state="waiting", reason=f"{RELINK}{old.state} {old.reason}"))

    def _wait(self, visit: Visit) -> None:
        self._frontier.put(visit)
        self._sites[origin(visit.url)] = None
        if visit.role == "start":
            self._open_starts.add(visit.url)

    def add_unreached(self, former: Scope, left_out: Callable[[str], str]) -> None:
        """Stored documents to which no link led this time. Only their source can say whether they are gone."""
        for visit in self._frontier.not_reached(sorted(self._scope.folders)):
            if (self._scope.contains(visit.url) or former.contains(visit.url)) and not (
                self._scope.unwanted(visit.url) or self._scope.past_limit(visit) or left_out(visit.url)
            ):
                self.offer(visit._replace(role="leaf", state="waiting", reason="", redirects=0))
