import os
import queue

import pytest

from tests.support.server import Site
from wfind_index.fetch import sites
from wfind_index.fetch.fetcher import Fetcher
from wfind_index.fetch.model import Request
from wfind_index.fetch.policy import Policy


class Client:
    """A fetcher whose answers can be waited for."""

    def __init__(self, **policy):
        self.answers = queue.SimpleQueue()
        self.fetcher = Fetcher(Policy(**policy), lambda _, response: self.answers.put(response))
        self.trust = self.fetcher.trust

    def submit(self, url, robots=False, **request):
        self.fetcher.submit(Request(url, robots=robots, **request))

    def next(self):
        return self.answers.get(timeout=20)

    def get(self, url, **request):
        self.submit(url, **request)
        return self.next()

    def all(self, urls, **request):
        """The responses, in the order of the URLs."""
        for url in urls:
            self.submit(url, **request)
        return sorted((self.next() for _ in urls), key=lambda response: urls.index(response.url))


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name == "NETRC":
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sites, "FIRST_BACKOFF", 0.01)
    return tmp_path


@pytest.fixture
def client():
    """Makes clients. They ask for no robots.txt unless `robots=True`."""
    made = []

    def make(robots=False, **policy):
        made.append(Client(robots=robots, **policy))
        return made[-1]

    yield make
    for each in made:
        each.fetcher.close()
        assert each.answers.empty(), "a request was answered twice"


@pytest.fixture
def site():
    with Site() as site:
        yield site


@pytest.fixture
def other_site():
    with Site() as site:
        yield site
