"""What the language means, on each engine and on a scan."""

import shlex

import pytest

from tests.support.stores import fill, names
from wfind_index.errors import LimitError
from wfind_index.extract.model import Extracted
from wfind_index.query import matching
from wfind_index.store.content import texts
from wfind_index.store.database import Store
from wfind_index.text.folding import LINE_HYPHEN

TEXTS = {
    "lock": "Hold the spin_lock while\nthe memory barrier runs.\n\nThreads are safe here.",
    "queue": "A thread safe queue, by Rupert. Use --no-wait (or C++).",
    "cafe": "Le CAFÉ de l’Œuvre — déjà fermé…",
    "mail": "We receive mail on 2024-03-09 at the café.",
    "han": "東京都に行きます",
    "pdf": f"a well{LINE_HYPHEN}known synchro{LINE_HYPHEN}nisation trick",
    "hash": f"key {'f0' * 20000} end",
    "empty": "",
    "photo": Extracted("image/jpeg", 5, readable=False, headers=[("author", "Ada")]),
}
READABLE = sorted(set(TEXTS) - {"photo"})


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with Store(fill(tmp_path_factory.mktemp("language"), TEXTS)) as opened:
        yield opened


@pytest.mark.parametrize("how", ["-engine fts5", "-engine whoosh", "-scan"])
@pytest.mark.parametrize(
    "expression, expected",
    [
        ("thread", "queue"),
        ("'thread*'", "lock queue"),
        ("'while the memory'", "lock"),
        ("'spin lock'", "lock"),
        ("'the * barrier'", "lock"),
        ("'*rrie?'", "lock"),
        ("cafe", "cafe mail"),
        ("=CAFE=I", "cafe"),
        ("oeuvre deja", "cafe"),
        ('"/l\'oeuvre - deja ferme\\.{3}/"', "cafe"),
        ("/café/Iv", "mail"),
        ("/cafe/v", ""),
        ("'/ile the mem/'", "lock"),
        (r"'/\b\d{4}-\d\d-\d\d\b/'", "mail"),
        ("-literal --no-wait", "queue"),
        ("'=( or c ++)=v'", "queue"),
        ("-literal c#", ""),
        ("~barier", "lock"),
        ("~recieve", ""),
        ("-fuzzy recieve", "mail"),
        ("'$robert'", "queue"),
        ("京都", "han"),
        ("京東", ""),
        ("synchronisation", "pdf"),
        ("'well known'", "pdf"),
        ("/well-known/", "pdf"),
        ("'key * end'", "hash"),
        ("'*0f0'", "hash"),
        ("f0" * 20000, "hash"),
        ("f0" * 19999, ""),
        ("f0" * 100, ""),
        ("'thread*' safe -wordnear 1", "queue"),
        ("'thread*' safe -wordnear 2", "lock queue"),
        ("'memory barrier' 'spin lock' -wordnear 5", "lock"),
        ("'memory barrier' 'spin lock' -wordnear 4", ""),
        ("thread queue -charnear 16", "queue"),
        ("thread queue -charnear 15", ""),
        ("hold barrier -paragraph", "lock"),
        ("runs threads -paragraph", ""),
        ("( safe mail cafe queue -require 2 )", "mail queue"),
        ("( safe -not queue -wordnear 0 )", "lock"),
        ("-not safe", " ".join(name for name in READABLE if name not in ("lock", "queue"))),
        ("safe -o -name photo", "lock photo queue"),
        ("-name photo -not safe", ""),
        ("-header author ada -pessimistic", "photo"),
        ("-header author bo", " ".join(READABLE)),
        ("cafe -in http://docs.test/m", "mail"),
        ("safe -max 1", "lock"),
    ],
    ids=lambda value: value[:40],
)
def test_meaning(store, how, expression, expected):
    assert names(store, shlex.split(f"{expression} {how}")) == expected.split()


@pytest.mark.parametrize("engine", ["fts5", "whoosh"])
@pytest.mark.parametrize(
    "expression",
    [
        "safe",
        "'memory barrier'",
        "'thread*'",
        "'s?fe'",
        "thread safe -wordnear 3",
        "safe -not queue",
        "safe -url queue",
    ],
)
def test_the_index_answers_without_any_text(tmp_path, monkeypatch, engine, expression):
    with Store(fill(tmp_path, {name: TEXTS[name] for name in ("lock", "queue", "photo")})) as small:
        argv = shlex.split(f"{expression} -engine {engine}")
        expected = names(small, argv)
        monkeypatch.setattr(texts, "unpack", lambda *_: pytest.fail("a text was unpacked"))
        assert names(small, argv) == expected != []


def test_a_runaway_regex_names_itself_and_the_document(tmp_path, monkeypatch):
    monkeypatch.setattr(matching, "REGEX_SECONDS", 0.05)
    with Store(fill(tmp_path, {"aaa": "a" * 60 + "!"})) as small, pytest.raises(LimitError, match=r"aaa.*\(a\|aa\)"):
        names(small, ["/^(a|aa)+$/"])
