import shlex
import sys
from importlib import metadata
from pathlib import Path

import pytest

from wfind_index.extras import needs_extra

METADATA = """Name: wfind-index
Requires-Dist: lxml>=6.0
Requires-Dist: mcp<3,>=2.4.1; extra == 'mcp'
Requires-Dist: playwright>=1.45; extra == 'render'
"""


def command():
    return shlex.split(needs_extra("mcp", "mcp").removeprefix("mcp needs the extra `mcp`: "))


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"INSTALLER": "pip\n"}, [sys.executable, "-m", "pip", "install"]),
        ({"INSTALLER": "uv"}, ["uv", "pip", "install", "--python", sys.executable]),
        ({"INSTALLER": "pip\n", "pipx_metadata.json": "{}"}, ["pipx", "inject", "my tool"]),
    ],
)
def test_the_command_suits_the_installer_and_fetches_only_the_extras_packages(tmp_path, monkeypatch, files, expected):
    (folder := tmp_path / "my tool").mkdir()
    for name, text in {"METADATA": METADATA, **files}.items():
        (folder / name).write_text(text)
    monkeypatch.setattr(sys, "prefix", str(folder))
    monkeypatch.setattr(metadata, "distribution", lambda _: metadata.Distribution.at(folder))
    assert command() == [*expected, "mcp<3,>=2.4.1"]


def test_a_checkout_that_is_not_installed_names_its_folder(monkeypatch):
    monkeypatch.setattr(metadata.Distribution, "discover", lambda **_: iter(()))
    assert Path(command()[-1].removesuffix("[mcp]"), "pyproject.toml").is_file()
