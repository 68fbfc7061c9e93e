"""Random edits, walls, cut pages, refreshes, merges, kills and clock jumps, against a simple model of two indexes."""

import os
import random
import time
from concurrent.futures import Future
from contextlib import suppress
from itertools import count, pairwise
from typing import NamedTuple
from urllib.parse import quote

import pytest

from tests.support.server import Reply, page, redirect
from wfind_index import FetchError, Index
from wfind_index.crawl.workers.pool import Workers
from wfind_index.store.base import connection
from wfind_index.store.base.connection import Connection
from wfind_index.store.history import past
from wfind_index.store.records import documents
from wfind_index.store.upkeep import room

SEQUENCES = int(os.environ.get("WFIND_TEST_SEQUENCES", "8"))
STEPS = 12
PATHS = "/a", "/b", "/c", "/d"
LENGTH = 12  # words, of a page that is no merger of others


class Period(NamedTuple):
    text: str
    since: float
    seen: float
    until: float | None = None
    lost: bool = False  # the next one was seen to lack most of its words


def sighted(periods, at, text, lost=False):
    """The periods after the page was seen with this text, or seen to be gone."""
    if periods and periods[-1].until is None:
        if periods[-1].text == text:
            return [*periods[:-1], periods[-1]._replace(seen=at, lost=lost or periods[-1].lost)]
        periods = [*periods[:-1], periods[-1]._replace(until=at)]
    return [*periods, Period(text, at, at, lost=lost)] if text else periods


def text_at(periods, when):
    """What the last event that was dated no later left there."""
    events = [event for one in periods for event in ((one.since, one.text), (one.until, None)) if event[0]]
    return next((text for at, text in reversed(events) if at <= when), None)


def judged(periods):
    for one, following in pairwise([*periods, None]):
        words = set(one.text.split())
        lost = following and 2 * len(words & set(following.text.split())) < len(words)
        yield one._replace(lost=bool(one.lost or lost))


def last_good(periods):
    losses = [one for one in periods if one.lost]
    longest = max((len(one.text.split()) for one in losses), default=0)
    return losses[-1:] + [one for one in losses if 2 * len(one.text.split()) >= longest][-1:]


class Model:
    def __init__(self, keep):
        self.keep, self.pages, self.gone = keep, {path: [] for path in PATHS}, {}
        self.pruned = {path: [] for path in PATHS}

    def put(self, path, periods):
        if periods and periods[-1].until:
            self.gone[path] = periods[-1].until
        elif periods:
            periods = [*periods[:-1], periods[-1]._replace(lost=False)]
        surplus = max(sum(one.until is not None for one in periods) - self.keep, 0)
        periods = list(judged(periods)) if surplus else periods
        dropped = [one for one in periods[:surplus] if one not in last_good(periods)]
        self.pages[path] = [one for one in periods if one not in dropped]
        self.pruned[path] += dropped

    def current(self, path):
        return next((one.text for one in self.pages[path] if one.until is None), None)

    def sightings(self, path):
        if not self.pages[path]:
            return [(self.gone[path], None, False)] if path in self.gone else []
        ends = [(one.until, None, False) for one in self.pages[path] if one.until not in (None, *self.starts(path))]
        return ends + [(at, one.text, one.lost) for one in self.pages[path] for at in (one.since, one.seen)]

    def starts(self, path):
        return [one.since for one in self.pages[path]]

    def merge(self, other):
        for path in PATHS:
            periods = []
            for at, text, lost in sorted({*self.sightings(path), *other.sightings(path)}, key=lambda seen: seen[0]):
                periods = sighted(periods, at, text, lost)
                if not text:
                    self.gone[path] = at
            self.pruned[path] += other.pruned[path]
            self.put(path, periods)


def to_login(seen):
    return redirect(f"/login{seen.path}", 301)


class Killed(BaseException):
    pass


class Sequence:
    def __init__(self, seed, site, folder, monkeypatch):
        self.rng, self.site, self.folder, self.monkeypatch = random.Random(seed), site, folder, monkeypatch
        self.serial, self.now, self.times = count(1), 1_700_000_000.0, []
        self.jumps, self.jumped = seed % 2, False
        self.texts = {path: [self.words(LENGTH)] for path in PATHS}
        monkeypatch.setattr(time, "time", lambda: self.now)
        self.indexes, self.models = [], []
        for _ in range(2):
            self.models.append(Model(self.rng.choice([0, 1, 3, 50])))
            self.indexes.append(Index(folder / str(next(self.serial))))
            self.serve()
            self.indexes[-1].crawl(f"{site.url}/", keep=self.models[-1].keep, tries=1, robots=False)
            self.saw(self.models[-1], PATHS)
            self.tick()

    def words(self, number):
        return " ".join("".join(self.rng.choices("ghjklmnpqrstvwxz", k=7)) for _ in range(number))

    def tick(self):
        self.times.append(self.now)
        self.now += 1000

    def serve(self):
        """The markup is never the same twice."""
        self.site.pages = {"/": page("home", *PATHS)} | {
            path: f"{page(texts[-1])}<!-- {next(self.serial)} -->" if texts[-1] else Reply(404)
            for path, texts in self.texts.items()
        }

    def saw(self, model, paths):
        for path in paths:
            model.put(path, sighted(model.pages[path], self.now, self.texts[path][-1]))

    def edit(self, _):
        for path in self.rng.sample(PATHS, 2):
            own = [text for text in self.texts[path] if text and len(text.split()) <= LENGTH]
            edited = (self.texts[path][-1] or own[-1]).rpartition(" ")[0] + " " + self.words(1)
            self.texts[path].append(self.rng.choice([edited, edited, self.words(LENGTH), self.rng.choice(own), None]))

    def converge(self, _):
        """Three pages or more become one, and each keeps all its words but the last."""
        paths = [path for path in PATHS if self.texts[path][-1]]
        if len(paths) < 3:
            return
        self.refresh_both()
        common = " ".join(dict.fromkeys(word for path in paths for word in self.texts[path][-1].split()[:-1]))
        last = self.words(1)
        for texts in map(self.texts.get, paths):
            texts.append(f"{common} {last}")
        self.refresh_both()

    def refresh_both(self):
        for which in range(2):
            self.refresh(which)
            self.tick()

    def lone_wall(self, which):
        """Nothing tells it from a rewrite, so it is taken, and differs each time. The page stays in the history."""
        path, wall = self.rng.choice(PATHS), self.words(3)
        good = self.models[which].current(path)
        for _ in range(min(self.models[which].keep, 3) + 2):
            self.texts[path].append(f"{wall} {self.words(1)}")
            self.refresh(which)
            self.tick()
        assert good is None or good in [one.text for one in self.models[which].pages[path]]

    def cut(self, which):
        model = self.models[which]
        broken = [path for path in self.rng.sample(PATHS, 2) if model.current(path)]
        self.serve()
        for path in broken:
            whole = page(text := model.current(path))
            self.site.pages[path] = whole[: whole.index(text) + self.rng.randrange(text.rindex(" "))]
        self.indexes[which].refresh()
        self.saw(model, [path for path in PATHS if path not in broken])

    def refresh(self, which):
        self.serve()
        self.indexes[which].refresh()
        self.saw(self.models[which], PATHS)

    def outage(self, which):
        stored = ["/", *filter(self.models[which].current, PATHS)]
        notice = "Wir bauen um und sind gleich wieder da"
        walls = [
            Reply(500),
            "",
            lambda seen: page(f"Kennwort für {seen.path} <input type=password>"),
            lambda seen: f'<meta http-equiv=refresh content="0;url=/tor?zu={quote(seen.path, safe="")}">',
            to_login,
            # These two are known only by comparing pages.
            lambda _: page(f"{notice}. Anfrage {next(self.serial)}"),
            lambda seen: page(f"{notice} {quote(seen.path, safe='')} {'bitte' * (next(self.serial) % 2)}"),
        ]
        wall = self.rng.choice(walls if len(stored) > 1 else walls[:-2])
        self.site.pages = dict.fromkeys(PATHS, Reply(503)) | dict.fromkeys(stored, wall)
        if wall is to_login:
            self.site.pages["/"] = page("home", *PATHS)
            self.site.pages |= {f"/login{path}": page(f"Wer will {path} lesen?") for path in PATHS}
        with suppress(FetchError):
            self.indexes[which].refresh()

    def killed(self, work):
        """Each document is committed by itself, and from some statement on nothing more is written."""
        left = count(self.rng.randrange(120), -1)

        def mortal(method):
            def call(*arguments):
                if next(left) <= 0:
                    raise Killed
                return method(*arguments)

            return call

        with self.monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(connection, "COMMIT_SECONDS", 0)
            for name in ("write", "commit"):
                patch.setattr(Connection, name, mortal(getattr(Connection, name)))
            work()

    def kill(self, which):
        """Each page is as it was or as it is now, and the next refresh does the rest."""
        index, model = self.indexes[which], self.models[which]
        self.serve()
        self.killed(index.refresh)
        with index.sessions.reading() as [store]:
            left = self.history(store)
        for path, texts in left.items():
            assert texts[0] in (model.current(path), self.texts[path][-1])
        self.refresh(which)

    def merge(self, which):
        """Two histories have no common order once the clock has gone back. One is then merged into a new index."""
        source, model = self.indexes[1 - which], self.models[1 - which]
        if self.jumped:
            self.indexes[which], self.models[which] = Index(self.folder / str(next(self.serial))), Model(model.keep)
            self.models[which].pages = dict(model.pages)
            self.models[which].pruned = {path: list(some) for path, some in model.pruned.items()}
        else:
            self.models[which].merge(model)
        options = {"keep": model.keep} if self.jumped else {}
        if self.rng.random() < 0.3:
            self.killed(lambda: self.indexes[which].merge(source.name, **options))
        self.indexes[which].merge(source.name, **options)

    def jump(self, _):
        if self.jumps:
            self.jumped = True
            self.now += self.rng.choice([-90_000, -3000, 90_000]) + next(self.serial) % 400 + self.rng.random()

    def history(self, store):
        """For each page its current text, or None, and then the earlier ones."""
        urls = {path: self.site.url + path for path in PATHS}
        copies = {
            path: (documents.find(store, url), *documents.earlier_versions(store, url)) for path, url in urls.items()
        }
        return {path: [copy and copy.text.strip() for copy in copies[path]] for path in PATHS}

    def check(self, index, model):
        when = self.rng.choice(self.times) + 0.25
        with index.sessions.reading() as [store]:
            assert self.history(store) == {
                path: [model.current(path), *(one.text for one in reversed(periods) if one.until)]
                for path, periods in model.pages.items()
            }
            past.look_back(store, when)
            for path, (text, *_) in self.history(store).items():
                assert text == text_at(model.pages[path], when)
                is_spared = any(one.lost and one.since <= when < one.until for one in model.pages[path])
                if not is_spared and any(one.since <= when < one.until for one in model.pruned[path]):
                    assert self.site.url + path in past.pruned_at(store, when)

    def run(self):
        steps = [*[self.edit, self.refresh] * 3, self.kill, self.merge, self.merge, self.jump]
        steps += [self.outage, self.outage, self.lone_wall, self.cut, self.converge]
        for _ in range(STEPS):
            step, which = self.rng.choice(steps), self.rng.randrange(2)
            print(step.__name__, which, self.now)
            step(which)
            self.tick()
            self.check(self.indexes[which], self.models[which])
        assert not [problem for index in self.indexes for problem in index.verify()]


def in_this_process(_, function, *arguments):
    future = Future()
    future.set_result(function(*arguments))
    return future


@pytest.mark.parametrize("seed", range(SEQUENCES))
def test_the_index_agrees_with_the_model(cli, site, monkeypatch, seed):
    monkeypatch.setattr(Workers, "submit", in_this_process)
    monkeypatch.setattr(room, "RESERVE_BYTES", 0)
    Sequence(seed, site, cli.root, monkeypatch).run()
