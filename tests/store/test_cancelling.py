import itertools
import threading
import time

import pytest

from tests.support.stores import fill, names
from wfind_index import CancelledError, Index
from wfind_index.store.database import Store

ENDLESS = "WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT max(n) FROM numbers"


def test_another_thread_ends_a_running_statement(tmp_path):
    stop = threading.Event()
    with pytest.raises(CancelledError), Store(fill(tmp_path, {"a": "text"}), cancelled=stop.is_set) as store:
        threading.Timer(0.05, stop.set).start()
        store.db.execute(ENDLESS).fetchone()


def test_a_scan_ends_between_documents(tmp_path):
    folder, polls = fill(tmp_path, {str(number): f"text {number}" for number in range(50)}), itertools.count()
    with pytest.raises(CancelledError), Store(folder, cancelled=lambda: next(polls) >= 10) as store:
        names(store, ["/absent/", "-scan"])
    assert next(polls) == 11


@pytest.mark.parametrize("method, argument", [("query", ["/^(x|xx)+$/"]), ("grep", "^(x|xx)+$")])
def test_a_runaway_pattern_is_cancelled_before_its_limit(tmp_path, method, argument):
    began = time.thread_time()
    index = Index(fill(tmp_path, {"a": "x" * 60 + "!"}), cancelled=lambda: time.thread_time() - began > 0.3)
    with pytest.raises(CancelledError):
        list(getattr(index, method)(argument))
