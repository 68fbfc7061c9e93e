import os

import pytest

from tests.support.commands import Commands
from tests.support.server import Site


@pytest.fixture
def cli(tmp_path, monkeypatch):
    commands = Commands(tmp_path)
    for name in [name for name in os.environ if name.startswith("WFIND") or name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(commands.home))
    monkeypatch.chdir(commands.cwd)
    return commands


@pytest.fixture
def site():
    with Site() as server:
        yield server


@pytest.fixture
def other_site():
    """Another host, as far as scope, domains and secrets go."""
    with Site("127.0.0.2") as server:
        yield server
