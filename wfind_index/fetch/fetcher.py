"""Fetches many URLs at once, taking turns among their hosts."""

import itertools
import math
import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from wfind_index.fetch.attempt import Attempt
from wfind_index.fetch.files import fetch_file
from wfind_index.fetch.logins import Logins
from wfind_index.fetch.model import Request, Response, failure
from wfind_index.fetch.policy import SCHEMES, Policy
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.robots import Robots, fetch_robots
from wfind_index.fetch.sites import Clock, Job, Pause, Site
from wfind_index.urls.files import is_local
from wfind_index.urls.normalize import host, origin

if TYPE_CHECKING:
    from wfind_index.fetch.network import Network

MAX_TIMEOUT = 86_400  # also what -timeout 0 means


class Fetcher:
    """`deliver` gets each request's response once, from any thread, perhaps inside `submit`.

    Requests that are open at `close` are dropped. Fetchers that follow one another can share their `pauses`, by origin.
    """

    def __init__(
        self, policy: Policy, deliver: Callable[[Request, Response], None], pauses: dict[str, Pause] | None = None
    ) -> None:
        timeout = policy.timeout if 0 < policy.timeout < MAX_TIMEOUT else MAX_TIMEOUT
        self._policy = policy._replace(jobs=max(policy.jobs, 1), timeout=timeout)
        self._deliver = deliver
        self._logins = Logins(policy)
        self._changed = threading.Condition(threading.Lock())
        self._sites: dict[str, Site] = {}
        self._busy: dict[str, Site] = {}  # those with work, the longest unserved first
        self._clocks: dict[tuple[str, bool], Clock] = {}
        self._pauses = {} if pauses is None else pauses
        self._numbers = itertools.count()
        self._workers = self._waiting = self._active = 0
        self._closed = False
        self._loaded: Network | None = None
        if policy.cookies or policy.cacert:
            self._network()  # so that a bad file is an error now

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def trust(self, url_as_typed: str) -> None:
        """Let a start's origin have the added headers, and the login in its URL."""
        self._logins.trust(url_as_typed)

    def submit(self, request: Request) -> None:
        if self._policy.public_only and not request.url.startswith(("http:", "https:")):
            self._deliver(request, failure(request.url, Reason.NOT_PUBLIC, request.url))
        elif is_local(request.url):
            self._deliver(request, fetch_file(request, self._policy))
        elif not request.url.startswith(SCHEMES):
            self._deliver(request, failure(request.url, Reason.SCHEME, request.url.partition(":")[0]))
        else:
            with self._changed:
                self._network()
                site = self._site(origin(request.url))
                site.add(Job(request, next(self._numbers)))
                self._busy[site.origin] = site
                self._rouse()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if self._loaded:
            self._loaded.close()

    def _network(self) -> "Network":
        if self._loaded is None:
            from wfind_index.fetch.network import Network

            self._loaded = Network(self._policy, self._logins)
        return self._loaded

    def _site(self, name: str) -> Site:
        if name not in self._sites:
            from wfind_index.fetch.addresses import is_loopback

            policy = self._policy
            server = host(name), policy.holdoff_sign != "+" and name.startswith("ftp")
            holdoff = policy.holdoff if policy.holdoff_given or not is_loopback(server[0]) else 0
            clock, pause = self._clocks.setdefault(server, Clock()), self._pauses.setdefault(name, Pause())
            self._sites[name] = Site(name, policy, clock, holdoff, pause)
        return self._sites[name]

    def _rouse(self) -> None:
        """Have one more worker look at the queues."""
        spare = self._policy.jobs > 1 and len(self._busy) > 1
        if self._waiting:
            self._changed.notify()
        elif self._workers < self._policy.jobs + spare and not self._closed:
            self._workers += 1
            threading.Thread(target=self._work, name="fetcher", daemon=True).start()

    def _work(self) -> None:
        try:
            while turn := self._next():
                self._run(*turn)
        finally:
            with self._changed:
                self._workers -= 1
                self._rouse()  # if `deliver` raised, the other requests still get their answers

    def _next(self) -> tuple[Site, Job] | None:
        with self._changed:
            while not self._closed:
                now, soonest = time.monotonic(), math.inf
                share = self._share()
                for site in self._busy.values():
                    job = site.take(now, share)
                    if isinstance(job, Job):
                        site.active += 1
                        self._active += 1
                        self._busy[site.origin] = self._busy.pop(site.origin)
                        if len(self._busy) > 1 or site.has_queue():
                            self._rouse()
                        return site, job
                    soonest = min(soonest, job)
                self._waiting += 1
                self._changed.wait(min(soonest - now, 3600))
                self._waiting -= 1
        return None

    def _share(self) -> int:
        """How many requests each site may have open now."""
        jobs = self._policy.jobs
        if self._active < jobs:
            return max(jobs // max(len(self._busy), 1), 1)
        # A site that took every job while it was alone must not make a newcomer wait for it.
        return int(self._active == jobs > 1 and any(site.active == jobs for site in self._busy.values()))

    def _run(self, site: Site, job: Job) -> None:
        robots = None
        try:
            if job.answer:
                attempt = Attempt(job.answer)
            elif job.for_robots:
                attempt = fetch_robots(job.request, self._network().fetch)
            else:
                attempt = self._network().fetch(job.request, self._policy.maxsize)
            if job.for_robots:
                robots = Robots(attempt.response, self._logins.uagent)
        except Exception as error:  # whatever a server provokes in a library costs only this request
            attempt = Attempt(failure(job.request.url, Reason.UNEXPECTED, type(error).__name__))
        with self._changed:
            site.active -= 1
            self._active -= 1
            response = site.finish(job, attempt, time.monotonic())
            if response and job.for_robots:
                site.learn(job, response, robots or Robots(response, self._logins.uagent))
            if not site.active and not site.has_queue():
                del self._busy[site.origin]
            if self._busy and self._waiting:
                self._changed.notify()  # `deliver` may keep this thread for a while
        if response and not job.for_robots and not self._closed:
            self._deliver(job.request, response)
