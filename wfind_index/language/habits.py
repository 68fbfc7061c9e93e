"""Hints for options that people bring along from grep, find and wget."""

from collections.abc import Container

# The names, an option that the command must have for the hint to apply, and the hint.
_HABITS = (
    ("i ignore-case", "not", "tests ignore case already, and the flag I, as in =Word=I, makes case count"),
    (
        "r R recursive rn ri rl rni rin ril rli",
        "depth",
        "folders and links are followed already, as far as -depth says",
    ),
    ("l files-with-matches il li", "not", "the results are a list of documents already"),
    ("n line-number H", "lines", "-lines prints the matching lines with their numbers"),
    ("v invert-match L files-without-match", "not", "-not before a test finds the documents that fail it"),
    ("s no-messages", "invert-match", "-silent turns messages off"),
    ("R dereference-recursive a text I", "invert-match", "the text of every stored document is searched already"),
    ("w word-regexp", "not", "a plain test matches whole words already"),
    ("E P e regexp extended-regexp perl-regexp", "not", "a regular expression goes between slashes, as in '/colou?r/'"),
    ("F fixed-strings", "literal", "-literal TEXT finds fixed text"),
    ("A B C after-context before-context", "context", "-lines -context N prints lines around each match"),
    ("c", "count", "-count prints the number of results"),
    ("m max-count limit", "max", "-max N limits the number of results"),
    ("q quiet", "silent", "-silent turns messages off"),
    ("j", "jobs", "-jobs N sets how many documents are worked on at once"),
    ("iname", "name", "-name ignores case already"),
    ("path ipath wholename regex iregex", "url", "-url PATTERN tests the whole path or URL"),
    ("maxdepth max-depth level", "depth", "-depth N limits the depth"),
    ("mindepth", "nostart", "-nostart leaves the starts out"),
    ("mtime mmin newer newermt", "modified", "-modified takes an age, as in -5d or +30m, or a date"),
    ("exec print0", "json", "pipe the results, one a line, into another command, or use -json"),
    ("prune", "while", "-while TEST says where to stop following links"),
    ("wait", "holdoff", "-holdoff SECONDS sets the pause between requests"),
    ("user-agent U", "uagent", "-uagent TEXT sets the User-Agent"),
    ("np no-parent", "scope", "a crawl stays under the start's folder already; see -scope"),
)


def habit_hint(name: str, known: Container[str]) -> str:
    """The end of a message about `-name`, or ""."""
    name = name.rstrip("0123456789")
    return next((f"; {hint}" for names, needed, hint in _HABITS if name in names.split() and needed in known), "")
