"""Nothing that was typed is lost, and what only belongs to the asking does not count."""

import pytest

from tests.support.searching import names
from wfind_index.search.parse.question import read_question


class NoPages:
    def has(self, phrase):
        return False

    def segments(self, text):
        return [text]


def required(text):
    return " ".join(one.text.lower() for one in read_question(text, NoPages()).asked if one.required)


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("how do I convert it to DER", "convert der"),
        ("what is the mit license", "mit license"),
        ("sort du output by size", "sort du output size"),
        ("select rows with IN or ON", "select rows in on"),
        ("HOW DO I SORT A LIST", "sort list"),
        ("how do I leave a for loop", "leave for loop"),
        ("what does `with` do in python", "with python"),
        ("why doesn't re split a string's lines", "re split string lines"),
        ("wie kann ich mit du die Größe sehen", "du die grosse sehen"),
        ("pourquoi la boucle for est lente", "boucle for lente"),
        ("как остановить цикл в python", "остановить цикл python"),
    ],
)
def test_only_the_function_words_of_its_own_language_are_left_out(text, counted):
    assert required(text) == counted


@pytest.mark.parametrize(
    ("traceback", "message"),
    [
        (
            'Traceback (most recent call last):\n  File "/srv/app.py", line 3, in <module>\n    main()\n'
            '  File "/usr/lib/json/decoder.py", line 9, in decode\n    obj = scan(s, Flags)\n{}',
            "json.decoder.JSONDecodeError: Expecting value",
        ),
        (
            "{}\n    at render (/srv/view.js:4:9)\n    at async Server.handle (node:http:7:1)\n    at /srv/app.js:1:2",
            "TypeError: Cannot read properties of undefined",
        ),
        (
            "{}\n\tat java.base/java.util.List.of(List.java:7)\n\tat sun.Reflect.invoke(Native Method)",
            "java.lang.IllegalStateException: Queue full",
        ),
        ("{}\n\tfrom app.rb:3:in `block in run'\n\tfrom app.rb:9:in `<main>'", "undefined method for nil"),
    ],
    ids=["python", "node", "java", "ruby"],
)
def test_a_traceback_is_its_message_however_its_lines_were_joined(traceback, message):
    for gap in "\n", " ", "\\n":
        assert read_question(traceback.format(message).replace("\n", gap), NoPages()).gist == message


@pytest.fixture(scope="module")
def index(indexed):
    return indexed(
        {
            "table.txt": "Sort a table by value.",
            "dictionary.txt": "Sort a dictionary by value.",
            "garden.txt": "Water the poppy with a hose.",
            "chain.txt": "月に一度、チェーンに油を差してください。",
            "which.1": ".TH which 1\n.SH OPTIONS\n.TP\n.B \\-a\nPrints all matches.\n",
        }
    )


@pytest.mark.parametrize("slip", ["dictonary", "dicitonary", "Dictionery", "dicktionarry"])
@pytest.mark.parametrize("text", ["how do I sort a {} by value?", "sort {}"])
def test_a_misspelt_word_is_searched_as_its_likely_spelling(index, text, slip):
    results = index.search(text.format(slip))
    assert (names(results)[0], results.notes) == (
        "dictionary.txt",
        [f"no page has {slip}, so dictionary was searched"],
    )


@pytest.mark.parametrize(
    "text",
    ["should I water my puppy", "should I water my horse", "sort myDictonary by its value", 'sort "dictonary"'],
)
def test_another_word_a_name_or_a_quotation_is_no_slip(index, text):
    assert not [note for note in index.search(text).notes if "was searched" in note]


def test_a_whole_japanese_sentence_is_a_question(index):
    results = index.search("チェーンに油を塗るのはいつですか")
    assert results.question and [hit.missing for hit in results] == [["塗"]]
    assert not index.search("チェーンの油").question


def test_a_command_may_have_the_name_of_a_function_word(index):
    assert names(index.search("what does which -a do"))[0] == names(index.search("which -a"))[0] == "which.1"
