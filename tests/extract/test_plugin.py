import re
from importlib import import_module
from pathlib import Path

import pytest

from wfind_index import plugin
from wfind_index.extract import registry
from wfind_index.extract.document import extract

GUIDE = (Path(__file__).parents[2] / "docs/formats.md").read_text().partition("## Adding a format")[2]


def test_the_example_reads_its_format(tmp_path, monkeypatch):
    (tmp_path / "wfind_subtitles.py").write_text(re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1])
    monkeypatch.syspath_prepend(tmp_path)
    added = import_module("wfind_subtitles").FORMAT
    monkeypatch.setattr(registry, "plugins", lambda: ((added,), ()))
    document = extract(plugin.Source(b"WEBVTT\n00:01.000 --> 00:02.000\nHello"))
    assert (document.type, document.text) == ("text/vtt", "Hello")


@pytest.mark.parametrize("name", plugin.__all__)
def test_each_name_is_described(name):
    assert f"| `{name}" in GUIDE


@pytest.mark.parametrize(
    "path",
    ["model.Extracted", "model.Link", "registry.Format", "source.Source", "source.Unreadable", "source.decode"],
)
def test_the_paths_of_earlier_plug_ins_lead_to_the_same_names(path):
    module, name = path.split(".")
    assert getattr(import_module(f"wfind_index.extract.{module}"), name) is getattr(plugin, name)
