import pytest

from wfind_index.language.describe import describe
from wfind_index.language.patterns import parse_pattern
from wfind_index.query.regex_words import required_words


@pytest.mark.parametrize(
    "regex, words",
    [
        ("/rawl/", "*rawl*"),
        ("/eb crawl eng/", "'crawl eng*'"),
        ("/web crawl eng/", "'*web crawl eng*'"),
        (r"/\bcrawl\b/", "crawl"),
        (r"/\bcrawl\b/v", "*crawl*"),
        (r"/\bspin_?lock\w+/", "'spin lock*' -or spinlock*"),
        (r"/\bfoo.*bar\b/", "foo* -and *bar"),
        (r"/\b(cat|dog)s?\s/", "cat -or cats -or dog -or dogs"),
        ("/cat|.*/", None),
        (r"/\d+/", None),
        ("/[[:alpha:]]word/", "*word*"),
        ("/(?:word){e<=1}/", "'*word e 1'"),
        (r"/\p{L}word/", "*word*"),
        ("/Été кот/v", "'*ete кот*'"),
    ],
)
def test_required_words(regex, words):
    required = required_words(parse_pattern(regex))
    assert (required and describe(required).replace("'", "").strip("( )")) == (words and words.replace("'", ""))
