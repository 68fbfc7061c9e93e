"""Queues, pacing and retries. Gaps are only ever checked from below, so a slow machine cannot fail them."""

import random
import socket
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest

from tests.support import server
from tests.support.server import Reply, in_turn
from wfind_index.fetch import sites
from wfind_index.fetch.attempt import Attempt
from wfind_index.fetch.fetcher import Fetcher
from wfind_index.fetch.model import Request, Response
from wfind_index.fetch.policy import Policy

NEVER = {"holdoff": 3000, "holdoff_given": True}  # a request that waits for this is never answered


def urls(site, count):
    return [f"{site.url}/{n}" for n in range(count)]


def until(condition):
    for _ in range(2000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("it never happened")


def test_each_request_is_answered_once(client, site, other_site):
    rng = random.Random(3)
    kinds = ["ok", Reply(404), Reply(503), server.reset(), server.short_body(), server.redirect_loop()]
    for each in (site, other_site):
        each.pages = {f"/{n}": in_turn(*rng.choices(kinds, k=3)) for n in range(100)}
    wanted = urls(site, 100) + urls(other_site, 100)
    assert [response.url for response in client(robots=True).all(wanted, robots=True)] == wanted


@pytest.mark.parametrize("jobs", [0, 1])
def test_one_job_keeps_the_order(client, site, jobs):
    client(jobs=jobs).all(urls(site, 20))
    assert site.gets() == [f"/{n}" for n in range(20)]


def test_jobs_run_together_and_no_more(client, site):
    together = threading.Barrier(3, timeout=20)
    site.fallback = lambda _: str(together.wait())
    assert {response.outcome for response in client(jobs=3).all(urls(site, 9))} == {"ok"}
    assert len({seen.port for seen in site.log}) == 3


def test_stalled_host_holds_up_no_other(client, site, other_site):
    site.fallback, other_site.fallback = server.stall(), "quick"
    web = client(jobs=3, timeout=1000)
    for url in urls(site, 10):
        web.submit(url)
    until(lambda: len(site.log) == 3)
    assert [response.body for response in web.all(urls(other_site, 5))] == [b"quick"] * 5
    assert len(site.log) == 3


def test_holdoff_spaces_the_requests(client, site):
    before = time.monotonic()
    client(holdoff=0.1, holdoff_given=True).all(urls(site, 4))
    assert all(seen.at - before >= 0.1 * n for n, seen in enumerate(site.log))


def test_what_the_holdoff_spares(client, site):
    site.fallback = "x"
    assert len(client(holdoff=3000).all(urls(site, 3))) == 3  # loopback, and none was given
    web = client(**NEVER)
    web.get(f"{site.url}/first")
    web.submit(f"{site.url}/held")
    assert web.get(f"{site.url}/head", head=True).url.endswith("/head")
    assert web.get(f"{site.url}/frame", paced=False).url.endswith("/frame")
    assert web.get(f"http://localhost:{site.port}/elsewhere").url.endswith("/elsewhere")
    assert "/held" not in site.gets()


@pytest.mark.parametrize(("sign", "shared"), [("+", True), ("-", False), ("", False)])
def test_plus_shares_the_holdoff_between_protocols(client, site, monkeypatch, sign, shared):
    monkeypatch.setenv("ftp_proxy", site.url)
    web = client(holdoff_sign=sign, **NEVER)
    web.get(f"{site.url}/")
    web.submit(ftp := f"ftp://127.0.0.1:{site.port}/")
    web.submit(f"{ftp}last", paced=False)
    answered = {web.next().url for _ in range(1 if shared else 2)}
    assert (ftp in answered) != shared


def test_transient_failures_are_tried_again(client, site):
    site.pages["/"] = in_turn(Reply(503), server.reset(), server.short_body(), "whole")
    assert client(tries=4).get(f"{site.url}/").body == b"whole"
    assert site.log[3].at - site.log[2].at >= 4 * sites.FIRST_BACKOFF


def test_retry_after_pauses_the_whole_host(client, site):
    site.fallback = in_turn(Reply(429, {"Retry-After": "0.3"}), "late")
    assert [response.body for response in client(jobs=1).all(urls(site, 2))] == [b"late", b"late"]
    assert site.log[1].at - site.log[0].at >= 0.3


@pytest.mark.parametrize("headers", [{"Retry-After": 3600}, {"Retry-After": formatdate(3600), "Date": formatdate(0)}])
@pytest.mark.parametrize("robots", [False, True])
def test_long_retry_after_defers_the_host(client, site, other_site, headers, robots):
    site.fallback = Reply(503, headers)
    web = client(jobs=1, robots=robots)
    for response in [*web.all(urls(site, 5), robots=True), web.get(f"{site.url}/later", robots=True)]:
        assert response.outcome == "deferred" and "3600 s" in response.cause
    assert len(site.log) == 1
    assert web.get(f"{other_site.url}/").outcome == "gone"


def test_dead_host_fails_its_queue(client):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        wanted = [f"http://127.0.0.1:{unlistening.getsockname()[1]}/{n}" for n in range(50)]
        responses = client(jobs=1, tries=1).all(wanted)
    assert all(r.outcome == "failed" and r.unreachable and "refused" in r.cause for r in responses)
    assert sum(r.cause.startswith("not tried") for r in responses) == 47


def test_silent_host_fails_its_queue(client, site):
    site.fallback = server.stall()
    responses = client(timeout=0.1, tries=1).all(urls(site, 100))
    assert all("-timeout" in response.cause for response in responses) and len(site.log) < 30


def test_stalled_pages_do_not_condemn_a_live_host(client, site):
    site.pages = {f"/{n}": server.stall() for n in range(8)}
    site.fallback = "fine"
    assert [response.body for response in client(timeout=0.3, tries=2).all(urls(site, 30))[8:]] == [b"fine"] * 22


def test_dead_host_gets_another_chance():
    site = sites.Site("http://h", Policy(robots=False, tries=1), sites.Clock(), 0, sites.Pause())
    for n in range(5):
        site.add(sites.Job(Request(f"http://h/{n}"), n))
    for _ in range(3):
        site.finish(site.take(0, 1), Attempt(Response("", "failed"), silence="unreachable"), 0)
    assert site.take(1, 1).answer.outcome == "failed"
    assert site.take(sites.DEAD_SECONDS, 1).answer is None


def test_other_schemes_are_refused(client):
    response = client().get("mailto:ann@example.org")
    assert (response.outcome, response.cause) == ("refused", "mailto: URLs cannot be fetched")


def test_close_does_not_wait_for_a_stalled_request(site):
    site.fallback = server.stall()
    answers = []
    with Fetcher(Policy(robots=False, timeout=1000), lambda *answer: answers.append(answer)) as fetcher:
        fetcher.submit(Request(f"{site.url}/"))
        until(lambda: site.log)
    assert answers == []


def test_local_files_load_no_network_library(tmp_path):
    script = f"""
import sys
from wfind_index.fetch.fetcher import Fetcher, Policy, Request
Fetcher(Policy(), lambda _, response: print(response.outcome)).submit(Request("{tmp_path.as_uri()}/"))
print(*{{"requests", "protego", "ssl", "ftplib"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["folder"]
