import os

import pytest

from tests.support.commands import Commands
from tests.support.server import Site
from wfind_index.meaning import files


@pytest.fixture(scope="session", autouse=True)
def default_model(tmp_path_factory):
    """Its folder, or None. The tests do not see it otherwise, so that they rank alike on every machine."""
    folder = files.folder_of(files.DEFAULT_MODEL)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HF_HUB_CACHE", str(tmp_path_factory.mktemp("models")))
        yield folder


@pytest.fixture
def with_model(default_model, monkeypatch):
    """Puts the default model on the machine, and gives its folder."""
    pytest.importorskip("tokenizers", reason="the extra `meaning` is not installed")
    if not default_model:
        pytest.skip(f"{files.DEFAULT_MODEL} is not downloaded; `wfind-index embed -download` does that")
    monkeypatch.setenv("HF_HUB_CACHE", os.path.normpath(f"{default_model}/../../.."))
    return default_model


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
