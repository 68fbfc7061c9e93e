import threading
import time
from concurrent.futures import ThreadPoolExecutor

from wfind_index.fetch import room
from wfind_index.fetch.room import Room


def test_of_many_large_bodies_only_one_passes_the_shared_room(monkeypatch):
    monkeypatch.setattr(room, "SMALL", 10)
    monkeypatch.setattr(room, "SHARED", 100)
    shared, sizes, totals, together = Room(), [0] * 8, [], threading.Barrier(8)

    def read(number):
        together.wait()
        for chunk in shared.admit([b"x" * 10] * 50, lambda: None):
            sizes[number] += len(chunk)
            totals.append(sum(sizes))
            time.sleep(0.0001)
            sizes[number] %= 500

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(read, range(8)))
    assert len(totals) == 400 and max(totals) <= 500 + 100 + 8 * 10
