import os
import random
from unittest import mock

import pytest

from tests.query import random_queries
from tests.support.stores import SITE, fill, names
from wfind_index.language.commands.query import QUERY
from wfind_index.language.parser import parse
from wfind_index.query import expansion, plan, stored
from wfind_index.query.results import Account
from wfind_index.store.database import Store
from wfind_index.store.engines.engine import open_engine

SEEDS = int(os.environ.get("WFIND_TEST_SEEDS", 4))


@pytest.mark.parametrize("seed", range(SEEDS))
def test_both_engines_agree_with_a_scan(tmp_path, monkeypatch, seed):
    rng = random.Random(seed)
    if seed % 2:  # as if the vocabulary were huge
        monkeypatch.setattr(expansion, "MOST_ALTERNATIVES", 3)
        monkeypatch.setattr(plan, "_MOST_COMBINATIONS", 2)
    fill(tmp_path, random_queries.documents(rng, 10))
    fill(tmp_path, random_queries.documents(rng, 40))  # so that earlier versions are in the postings too
    telling = 0
    with Store(str(tmp_path)) as store:
        engines = {name: open_engine(store, name) for name in ("fts5", "whoosh")}
        with mock.patch.object(stored, "open_engine", lambda _, name: engines[name]):
            for _ in range(250):
                argv = random_queries.expression(rng, rng.randint(0, 3)) + rng.choice([[], [], ["-pessimistic"]])
                scanned = names(store, [*argv, "-scan"])
                telling += 0 < len(scanned) < 43
                for engine in engines:
                    assert names(store, [*argv, "-engine", engine]) == scanned, (engine, argv)
                batches = stored.url_batches([store], parse(QUERY, argv).sections, Account())
                assert [url.removeprefix(SITE) for urls in batches for url in urls] == scanned, argv
    assert telling > 100
