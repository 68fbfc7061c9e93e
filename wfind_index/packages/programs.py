"""Asking the user's own pip or npm for a default that no file of settings has."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from wfind_index.packages.model import Survey

_SECONDS = 30


def answer(survey: Survey, program: str, *arguments: str) -> str:
    """What a program prints; "" if it fails. Nothing of the project or of its environment is on its path."""
    avoided = [os.path.realpath(folder) + "/" for folder in (survey.folder, *survey.active.values())]

    def is_outside(folder: str) -> bool:
        real = os.path.realpath(folder) + "/"
        is_environment = "/node_modules/" in real or os.path.exists(f"{real}../pyvenv.cfg")
        return os.path.isabs(folder) and not is_environment and not real.startswith(tuple(avoided))

    path = os.pathsep.join(filter(is_outside, os.get_exec_path()))
    found = shutil.which(program, path=path)
    return _output((found, *arguments), path) if found and is_outside(os.path.dirname(found)) else ""


@cache
def _output(command: Sequence[str], path: str) -> str:
    kept = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "NODE_OPTIONS", "NODE_PATH")
    }
    environment = kept | {"PATH": path, "COLUMNS": "1000", "NO_UPDATE_NOTIFIER": "1"}
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.check_output(
            command, cwd="/", env=environment, timeout=_SECONDS, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ).decode(errors="replace")
    return ""
