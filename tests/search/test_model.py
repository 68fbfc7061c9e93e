"""How a model is fetched, found and run."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.server import Reply
from wfind_index import Index
from wfind_index.meaning import files, model

TEXT = "Young dogs eat kibble."


@pytest.fixture
def variant(with_model, tmp_path):
    """The default model, with files that say how to use it."""

    def make(name, settings):
        folder = Path(shutil.copytree(with_model, tmp_path / name, copy_function=os.symlink))
        for file, content in settings.items():
            (folder / file).parent.mkdir(exist_ok=True)
            (folder / file).write_text(json.dumps(content))
        return str(folder)

    return make


@pytest.fixture
def hub(with_model, cli, site, monkeypatch):
    """Runs `embed` against a stand-in for Hugging Face, as a user who is logged in there."""

    def serve(name, **others):
        bodies = {file: Path(with_model, file).read_bytes() for file in (files.TOKENIZER, files.NETWORKS[0])} | others
        for number, (file, body) in enumerate(bodies.items()):
            headers = {"ETag": f'"{number}"', "X-Repo-Commit": "a" * 40}
            site.pages[f"/{name}/resolve/main/{file}"] = Reply(200, headers, body)

    def embed(*arguments):
        process = cli.start("embed", *arguments, prelude="import time; time.sleep = lambda _: None;")
        return process.communicate()[1], process.returncode

    for name in [name for name in os.environ if name.startswith(("HF_", "XDG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HF_ENDPOINT", site.url)
    monkeypatch.setenv("HF_TOKEN", "hf_madeup")
    return serve, embed


def test_download_fetches_two_files_anonymously_and_makes_no_index(hub, site, cli):
    serve, embed = hub
    serve(files.DEFAULT_MODEL)
    assert model.on_this_machine() is None
    assert embed("-download")[1] == 0
    assert {seen.path for seen in site.log} == set(site.pages)
    assert not any(seen.headers["Authorization"] for seen in site.log)
    assert model.on_this_machine() and not cli.index.exists()


def test_a_download_that_breaks_off_is_an_error_and_leaves_no_model(hub, site):
    serve, embed = hub
    serve("some/model", **{files.POOLING: '{"pooling_mode_cls_token": true}'})
    whole = site.pages[path := f"/some/model/resolve/main/{files.POOLING}"]
    site.pages[path] = Reply(200, whole.headers | {"Content-Length": 1000}, "{")
    said, status = embed("-download", "-model", "some/model")
    assert status == 2 and "could not be downloaded" in said.splitlines()[-1] and "Traceback" not in said
    assert model.on_this_machine("some/model") is None
    site.pages[path] = whole
    assert embed("-download", "-model", "some/model")[1] == 0
    assert model.load("some/model").usage.pooling == ("cls",)


def test_the_cache_is_where_its_library_has_it(cli, monkeypatch):
    pytest.importorskip("huggingface_hub", reason="the extra `meaning` is not installed")
    prelude = "from huggingface_hub.constants import HF_HUB_CACHE as it; print(it); raise SystemExit;"
    monkeypatch.delenv("HF_HUB_CACHE")
    for variable in "XDG_CACHE_HOME", "HF_HOME":
        monkeypatch.setenv(variable, f"~/{variable}")
        assert cli.start(prelude=prelude).communicate()[0].strip() == files.cache_folder()


def test_loading_a_model_turns_telemetry_off_first(with_model, cli, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    prelude = (
        "import os, sys; sys.addaudithook(lambda event, about: event == 'import' and about[0] == 'onnxruntime'"
        " and print(os.environ.get('ORT_DISABLE_TELEMETRY'), flush=True));"
    )
    assert cli.start("embed", "-download", prelude=prelude).communicate()[0].split() == ["1"]


def test_pooling_prefixes_and_length_are_the_models_own(variant):
    plain = model.on_this_machine()
    first = model.load(variant("first", {files.POOLING: {"pooling_mode_cls_token": True}}))
    assert first.question_vector(TEXT) @ plain.question_vector(TEXT) < 0.9
    prompted = model.load(variant("prompted", {files.PROMPTS: {"prompts": {"query": "ask: ", "document": "say: "}}}))
    assert (prompted.question_vector(TEXT) == plain.question_vector(f"ask: {TEXT}")).all()
    assert (prompted.passage_vectors([TEXT])[0] == plain.question_vector(f"say: {TEXT}")).all()
    short = model.load(variant("short", {files.LENGTH: {"max_seq_length": 128}}))
    endings = [f"{'word ' * 150}{ending}" for ending in (TEXT, "Trains leave at noon.")]
    assert short.question_vector(endings[0]) @ short.question_vector(endings[1]) == pytest.approx(1)
    assert plain.question_vector(endings[0]) @ plain.question_vector(endings[1]) < 0.99
    assert len({plain.fingerprint, first.fingerprint, prompted.fingerprint}) == 3


def test_a_model_that_needs_a_step_which_its_network_lacks_is_refused(variant):
    with pytest.raises(files.ModelError, match="lacks Dense"):
        model.load(variant("dense", {files.MODULES: [{"type": "sentence_transformers.models.Dense"}]}))


def test_vectors_that_saw_less_of_their_passages_serve_until_embed_renews_them(variant, cli):
    folder = variant("short", {files.LENGTH: {"max_seq_length": 128}})
    cli("crawl", cli.folder({"a.txt": TEXT, "b.txt": "The train leaves at noon."}))
    cli("embed", "-model", folder)
    os.remove(f"{folder}/{files.LENGTH}")
    done = cli("search", "what should I feed my puppy", "-json")
    assert done.json[0]["url"].endswith("a.txt") and not done.err
    assert [Index().embed().passages for _ in range(2)] == [2, 0]
    with Index().sessions.reading_one() as store:
        assert store.value("SELECT count(*) FROM vectors") == 2
