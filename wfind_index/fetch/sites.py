"""The queue of one origin, and the rules for when its next request may start. The fetcher's lock guards it all."""

import heapq
import math
from collections import deque

from wfind_index.fetch.attempt import Attempt
from wfind_index.fetch.model import Request, Response, failure
from wfind_index.fetch.policy import Policy
from wfind_index.fetch.reasons import Reason
from wfind_index.fetch.robots import Robots

MAX_WAIT = 60  # seconds of Retry-After or Crawl-delay that are waited out
FIRST_BACKOFF = 0.25
MAX_BACKOFF = 8
DEAD_AFTER = {"unreachable": 3, "stalled": 12}  # different URLs in a row without any answer
DEAD_SECONDS = 60
MAX_FTP_CONNECTIONS = 2  # FTP servers commonly turn away a client that opens more


class Job:
    __slots__ = ("answer", "for_robots", "number", "paced", "request", "tries")

    def __init__(self, request: Request, number: int, for_robots: bool = False) -> None:
        self.request = request
        self.number = number
        self.for_robots = for_robots
        self.paced = request.paced and not request.head and not for_robots
        self.tries = 0
        self.answer: Response | None = None  # set when the network is not needed


class Clock:
    """When a server was last asked for a document. Its origins share it."""

    def __init__(self) -> None:
        self.started = -math.inf


class Pause:
    """What an origin has asked for with Retry-After. It may outlive the fetcher that was told."""

    def __init__(self) -> None:
        self.until = -math.inf  # of a pause that is waited out
        self.deferral: tuple[float, Response] | None = None  # the end of a longer one, and the answer until then


class Site:
    def __init__(self, origin: str, policy: Policy, clock: Clock, holdoff: float, pause: Pause) -> None:
        self.origin = origin
        self.active = 0
        self._policy = policy
        self._clock = clock
        self._holdoff = holdoff
        self._has_robots = policy.robots and origin.startswith("http")
        self._robots: Robots | None = None
        self._before_robots: deque[Job] = deque()
        self._answered: deque[Job] = deque()
        self._paced: deque[Job] = deque()
        self._unpaced: deque[Job] = deque()
        self._retries: list[tuple[float, int, Job]] = []
        self._pause = pause
        self._shut = pause.deferral  # until when every request gets this answer
        self._silent: set[str] = set()

    def has_queue(self) -> bool:
        return bool(self._paced or self._unpaced or self._answered or self._retries)

    def add(self, job: Job) -> None:
        uses_delay = job.paced and self._policy.holdoff_sign == "-"
        if self._has_robots and (job.request.robots or uses_delay):
            if self._robots is None:
                if not self._before_robots:
                    self._ask_for_robots(job)
                self._before_robots.append(job)
                return
            if job.request.robots:
                job.answer = self._robots.objection(job.request.url)
            if uses_delay and (delay := self._robots.delay or 0) > self._holdoff and not job.answer:
                self._defer(job, delay)
        queue = self._answered if job.answer else self._paced if job.paced else self._unpaced
        if job.request.for_browser:
            queue.appendleft(job)
        else:
            queue.append(job)

    def take(self, now: float, share: int) -> Job | float:
        """The job to start now, or else the time to ask again. The site may have `share` requests open."""
        if self._answered:
            return self._answered.popleft()
        shut = self._shut[1] if self._shut and now < self._shut[0] else None
        while self._retries and (shut or self._retries[0][0] <= now):
            job = heapq.heappop(self._retries)[2]
            (self._paced if job.paced else self._unpaced).appendleft(job)
        if shut and (queue := self._unpaced or self._paced):
            job = queue.popleft()
            job.answer = shut._replace(url=job.request.url)
            return job
        if self.active >= share or (self.active >= MAX_FTP_CONNECTIONS and self.origin.startswith("ftp")):
            return math.inf
        later = self._retries[0][0] if self._retries else math.inf
        if not self._paced and not self._unpaced:
            return later
        if now < self._pause.until:
            return self._pause.until
        due = self._clock.started + self._holdoff
        if self._paced and due <= now and not (self._unpaced and self._unpaced[0].number < self._paced[0].number):
            job = self._paced.popleft()
        elif self._unpaced:
            job = self._unpaced.popleft()
        else:
            return min(due, later)
        if not job.request.head and not job.for_robots:
            self._clock.started = now
        return job

    def finish(self, job: Job, attempt: Attempt, now: float) -> Response | None:
        """The job's last word, or None if it will be tried again."""
        response = attempt.response
        if job.answer:
            return response
        job.tries += 1
        if attempt.silence:
            self._silent.add(job.request.url)
        elif response.outcome != "refused":
            self._silent.clear()
        if (wait := attempt.retry_after) is not None:
            if wait > MAX_WAIT:
                details = response.cause, f"{wait:.0f}", MAX_WAIT
                self._shut = self._pause.deferral = now + wait, failure("", Reason.RETRY_AFTER, *details)
                return response.because(Reason.RETRY_AFTER, *details)
            self._pause.until = max(self._pause.until, now + wait)
        if attempt.transient and job.tries < self._policy.tries:
            backoff = min(FIRST_BACKOFF * 2 ** min(job.tries - 1, 16), MAX_BACKOFF)
            heapq.heappush(self._retries, (now + backoff, id(job), job))
            return None
        if attempt.silence and len(self._silent) >= DEAD_AFTER[attempt.silence]:
            self._shut = now + DEAD_SECONDS, failure("", Reason.HOST_SILENT, response.cause)._replace(unreachable=True)
        return response

    def learn(self, job: Job, answer: Response, robots: Robots) -> None:
        """Take the outcome of asking for robots.txt, and release the jobs that waited for it."""
        if answer.outcome == "refused" and answer.url == job.request.url and not answer.status:
            # The guard stopped this referrer, which says nothing of the site: the next job asks for itself.
            refused = self._before_robots.popleft()
            refused.answer = answer._replace(url=refused.request.url)
            self._answered.append(refused)
            if self._before_robots:
                self._ask_for_robots(self._before_robots[0])
            return
        waiting, self._before_robots = self._before_robots, deque()
        if answer.reason is Reason.RETRY_AFTER and self._shut:
            for deferred in waiting:
                deferred.answer = self._shut[1]._replace(url=deferred.request.url)
            self._answered += waiting
            return
        self._robots = robots
        delay = robots.delay
        if self._policy.holdoff_sign == "-" and delay is not None and delay <= max(MAX_WAIT, self._holdoff):
            self._holdoff = delay
        for released in waiting:
            self.add(released)

    def _ask_for_robots(self, job: Job) -> None:
        request = Request(f"{self.origin}/robots.txt", referrer=job.request.referrer)
        self._unpaced.append(Job(request, job.number, for_robots=True))

    @staticmethod
    def _defer(job: Job, delay: float) -> None:
        if job.request.robots:
            job.answer = failure(job.request.url, Reason.CRAWL_DELAY, f"{delay:g}", MAX_WAIT)
