"""Runs the real commands, each test with a home and a working folder of its own."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from wfind_index.cli import main


class Done(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return self.out.splitlines()

    @property
    def names(self):
        """The last path segment of each result, sorted."""
        return sorted(line.rsplit("/", 1)[-1] for line in self.lines)

    @property
    def json(self):
        return [json.loads(line) for line in self.lines]


class Commands:
    """`cli("crawl", folder)` and `cli.wfind(...)` run in this process, which is quick. `start` makes a real one."""

    def __init__(self, root):
        self.root, self.home, self.cwd = root, root / "home", root / "cwd"
        self.home.mkdir()
        self.cwd.mkdir()
        self.index = self.home / ".wfind/indexes/default"

    def __call__(self, *argv, ok=(0,), stdin=b""):
        return self._run(main.wfind_index, argv, ok, stdin)

    def wfind(self, *argv, ok=(0, 1), stdin=b""):
        return self._run(main.wfind, argv, ok, stdin)

    def query(self, *argv):
        return self("query", *argv, ok=(0, 1)).names

    def start(self, *argv, program="wfind_index", prelude="", **options):
        code = f"{prelude}import sys; from wfind_index.cli.main import {program}; sys.exit({program}())"
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        return subprocess.Popen([sys.executable, "-c", code, *map(str, argv)], **options)

    def folder(self, files, name="docs"):
        (self.root / name).mkdir(parents=True, exist_ok=True)
        for relative, content in files.items():
            path = self.root / name / relative
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.root / name

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())

    def _run(self, entry, argv, ok, stdin):
        out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", newline="") for _ in range(2))
        with (
            mock.patch.object(sys, "argv", ["wfind", *map(str, argv)]),
            mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(os.fsencode(stdin)))),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            status = entry()
        done = Done(status, *(os.fsdecode(stream.detach().getvalue()) for stream in (out, err)))
        assert status in ok, f"exit {status}: {done.err}"
        return done
