import os

import pytest

from tests.support.projects import Project


@pytest.fixture
def project(cli, monkeypatch):
    """No environment is active, and no registry is set but a test's own."""
    for name in list(os.environ):
        if name.upper().startswith(("VIRTUAL_ENV", "CONDA_", "UV_", "PIP_", "NPM_", "XDG_CONFIG")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_CONFIG_DIRS", str(cli.home))
    monkeypatch.setenv("PATH", str(cli.home / "bin"))
    return Project(cli)
