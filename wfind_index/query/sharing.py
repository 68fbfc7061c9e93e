"""When a long run of documents is shared with the other cores."""

import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeVar

from wfind_index.store.database import Store
from wfind_index.store.records.documents import Listed

if TYPE_CHECKING:
    from wfind_index.query.helpers import Helpers, Task

T = TypeVar("T")

TRIAL_SECONDS = 0.03  # of working alone, from which the rest is estimated
WORTH_HELP = 0.25  # seconds of work left


def shared(
    store: Store, rows: Sequence[Listed], work: Sequence[Listed], task: "Task[T]"
) -> Iterator[tuple[Listed, Iterator[T] | None]]:
    """Each row with a helper's report on it, or None if the caller must read it. `work` is the rows to get help with.

    The pace is the caller's own: the time that it spends on a row before it asks for the next.
    """
    helpers, spent, done = None, 0.0, 0
    try:
        for row in rows:
            began = time.thread_time()
            yield row, helpers.report_on(row.content_id) if helpers else None
            if helpers or done == len(work) or row is not work[done]:
                continue
            if done:  # the first also pays for imports
                spent += time.thread_time() - began
            done += 1
            if spent > TRIAL_SECONDS and spent / done * (len(work) - done) > WORTH_HELP:
                helpers = _call_helpers(store, task, work, done)
    finally:
        if helpers:
            helpers.stop()


def _call_helpers(store: Store, task: "Task[T]", work: Sequence[Listed], done: int) -> "Helpers[T]":
    from wfind_index.query.helpers import Helpers, spare_cores

    # A content that several URLs share takes the place of the first, or its report would seem to be the meeting.
    read = {row.content_id for row in work[:done]}
    unread = {row.content_id: row for row in work[done:] if row.content_id not in read}
    return Helpers(store, task, list(unread.values()), spare_cores())
