"""What stands for a local file's bytes, as an ETag does for a page's."""

import os
import time

_SECOND = 10**9
_TICK = _SECOND // 50  # of the clock by which a kernel dates files; some file systems have one of two seconds


def stamp(status: os.stat_result) -> str:
    """An unpacked or copied file gets whatever time its source had, but no program can set the time of change."""
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"


def is_settled(status: os.stat_result) -> bool:
    """If not, the file may be written again within the same tick, and keep its stamp."""
    tick = _TICK if status.st_ctime_ns % _SECOND else 2 * _SECOND
    return abs(time.time_ns() - status.st_ctime_ns) > tick
