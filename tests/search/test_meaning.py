import os
import shutil
from datetime import datetime

import pytest

from tests.support.searching import html
from wfind_index import Index

MODEL = "Xenova/all-MiniLM-L6-v2"
QUESTION = "what should I feed my puppy"
PAGES = {
    "dogs.html": html(
        "<h1>Dogs</h1><h2 id=walks>Walks</h2><p>Go out daily.<h2 id=meals>Meals</h2><p>Young dogs eat kibble.", "Dogs"
    ),
    "cars.html": html("<h1>Engines</h1><p>Change the oil every year.", "Engines"),
    "bread.html": html("<h1>Ovens</h1><p>Bake the loaf until it is brown.", "Ovens"),
}


@pytest.fixture
def downloaded(default_model):
    pytest.importorskip("tokenizers", reason="the extra `meaning` is not installed")
    return default_model or pytest.skip(f"{MODEL} is not downloaded; `wfind-index embed -download` does that")


@pytest.fixture
def model(downloaded, tmp_path):
    return shutil.copytree(downloaded, tmp_path / "model", copy_function=os.symlink)


@pytest.fixture
def docs(downloaded, cli, model):
    folder = cli.folder(PAGES)
    cli("crawl", folder)
    assert "4 passages of 3 documents" in cli("embed", "-model", model).err
    return folder


def links(done):
    return [hit["link"].rpartition("/")[2] for hit in done.json]


def test_a_question_finds_a_passage_that_has_none_of_its_words(cli, docs):
    assert links(cli("search", QUESTION, "-json")) == ["dogs.html#meals"]
    assert "kibble" in cli("search", QUESTION, "-passages").out
    for other in ([QUESTION, "-nomeaning"], [QUESTION, "-every"], ["how do I frobnicate the zorblax"]):
        cli("search", *other, ok=(1,))


def test_writers_keep_the_vectors_current_and_only_what_changed_is_embedded(cli, docs):
    (docs / "cats.html").write_text(html("<p>Kittens drink milk."))
    cli("refresh")
    assert links(cli("search", "what does a baby cat consume", "-json"))[0] == "cats.html"
    cli("reindex")
    assert Index().embed()[:2] == (0, 0)
    cli("remove", "kittens")
    with Index().sessions.reading_one() as store:
        assert store.value("SELECT count(*) FROM vectors") == 4
    cli("verify")


def test_remove_drops_the_vectors_of_a_page_and_of_its_earlier_version(cli, docs):
    def count():
        with Index().sessions.reading_one() as store:
            return store.value("SELECT count(*) FROM vectors")

    for text in ("Kittens drink milk.", "Cats drink water."):
        (docs / "cats.html").write_text(html(f"<p>{text}"))
        cli("refresh")
    cli("remove", "kittens")
    assert count() == 5
    cli("remove", "-in", docs / "dogs.html")
    assert count() == 3
    assert "dogs" not in cli("search", QUESTION, ok=(0, 1)).out


def test_an_interrupted_run_resumes(downloaded, cli, model, monkeypatch):
    def interrupt(progress):
        if progress.done == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr("wfind_index.store.base.connection.COMMIT_SECONDS", 0)
    cli("crawl", cli.folder(PAGES))
    with pytest.raises(KeyboardInterrupt):
        Index().embed(model, progress=interrupt)
    assert 0 < Index().embed().passages < 4


def test_without_its_model_an_index_works_by_words_and_says_so(cli, docs, model):
    moved = shutil.move(model, f"{model}-moved")
    (docs / "cars.html").write_text(PAGES["cars.html"] + "<h2>Tyres</h2><p>Check them.")
    cli("refresh")
    done = cli("search", "when do I change the oil", "-json")
    assert links(done) == ["cars.html"] and "by words alone" in done.err and str(model) in done.err
    assert cli("search", "oil").err == ""
    assert Index().embed(moved).passages == 1


def test_without_the_extra_too(cli, docs, monkeypatch):
    monkeypatch.setattr("wfind_index.meaning.model.find_spec", lambda name: None)
    assert "the extra `meaning`: " in cli("search", "when do I change the oil").err
    assert "the extra `meaning`: " in cli("embed", ok=(2,)).err


def test_the_model_weighs_the_best_passages_of_an_index_without_vectors(with_model, cli):
    body = "<h2 id=a>Walks</h2><p>A puppy needs a lead.<h2 id=b>Meals</h2><p>A puppy needs kibble and meat to eat."
    cli("crawl", cli.folder({"dogs.html": html(body)}))
    assert links(cli("search", QUESTION, "-json", "-nomeaning")) == ["dogs.html#a"]
    assert links(cli("search", QUESTION, "-json")) == ["dogs.html#b"]


def test_a_short_search_never_loads_the_model(cli, docs):
    prelude = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"
    _, modules = cli.start("search", "change oil", prelude=prelude).communicate()
    assert "wfind_index.search.finding" in modules and "onnxruntime" not in modules and "numpy" not in modules


def test_a_downloaded_model_is_used_by_name_with_no_request(with_model, cli, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    cli("crawl", cli.folder(PAGES))
    cli("embed")
    assert (Index().stats().model, links(cli("search", QUESTION, "-json"))) == (MODEL, ["dogs.html#meals"])
    cli("embed", "-drop")
    cli("search", QUESTION, ok=(1,))


def test_a_folder_that_is_no_model_is_refused_and_the_vectors_stay(cli, docs):
    broken = cli.folder({"tokenizer.json": "{}", "model.onnx": "nothing"}, "broken")
    assert "needs tokenizer.json" in cli("embed", "-model", docs, ok=(2,)).err
    assert "cannot be run" in cli("embed", "-model", broken, ok=(2,)).err
    assert links(cli("search", QUESTION, "-json")) == ["dogs.html#meals"]


def test_a_crawl_tells_how_far_its_vectors_are(cli, docs):
    (docs / "late.txt").write_text("Goats eat hay in the winter.")
    seen = []
    Index().crawl(docs, progress=seen.append)
    assert [(one.done, one.known) for one in seen if one.url == "embedding"] == [(0, 1), (1, 1)]


def test_merge_brings_the_vectors_or_says_that_it_does_not(cli, docs, monkeypatch):
    monkeypatch.setattr("wfind_index.meaning.model.Model.passage_vectors", None)  # none is made again
    cli("merge", "default", "-index", "new")
    assert Index("new").embed()[:2] == (0, 0) and Index("new").stats().model == Index().stats().model
    cli("crawl", cli.folder({"a.txt": "walrus"}, "more"), "-index", "other")
    assert "the vectors of default were left out" in cli("merge", "default", "-index", "other").err


def test_a_search_of_the_past_advises_no_embed(downloaded, cli, model):
    cli("crawl", cli.folder(PAGES))
    then = datetime.now()
    cli("crawl", cli.folder({"cars.html": html("<p>Check the tyres.")}))
    cli("embed", "-model", model)
    assert "embed" not in cli("search", "when do I change the oil", "-asof", then.isoformat()).err
