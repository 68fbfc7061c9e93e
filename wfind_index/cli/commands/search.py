"""wfind-index search"""

from wfind_index import Index, SearchHit
from wfind_index.arguments.option import Command, Settings, switch
from wfind_index.cli.printing.output import BOLD, NAME, NUMBER, highlight, paint, print_json, say, use_color
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.terminal import printable_field
from wfind_index.urls.files import display, url_name

LITERAL = switch("literal", "Find exactly this text, in which nothing is syntax")
ONELINE = switch("oneline", "Print each result on one line, for fzf: result, line, title, snippet and link, with tabs")

COMMAND = Command(
    "search",
    "Find the best pages for some words, with snippets",
    "TEXT...",
    (
        options.INDEX, options.IN, options.MAX, LITERAL, ONELINE, options.VIMGREP, options.JSON, options.COUNT,
        options.COLOR, *options.MESSAGES,
    ),
    defaults={options.MAX: 10},
    helps={
        options.INDEX: "The index to search, or several with commas between them",
        options.MAX: "Print the best N results",
        options.VIMGREP: "Print file:line:column:text for the best passage of each result, for an editor",
    },
    max_operands=None,
    free_text=True,
    description='All the words are required, in any of their English forms. TEXT may use "phrases", -excluded, AND, '
    "OR, NOT, NEAR, parentheses, prefix*, fuzzy~, title: and url:.\n\n"
    "Code and other pasted text needs no escaping: pages that have it exactly come first. Text that is also the name "
    "of an option goes after --.",
    examples=(
        ("wfind-index search socket timeout", "The best ten pages"),
        ("wfind-index search 'os.path.join('", "Pasted code"),
        ("wfind-index search 'title:vacuum \"dead rows\" -autovacuum'", "A word of the title, a phrase, an exclusion"),
    ),
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    layouts = [option for option in (ONELINE, options.VIMGREP, options.JSON, options.COUNT) if settings[option]]
    if len(layouts) > 1:
        raise UsageError(f"give only one of {' and '.join(map(str, layouts))}")
    _note_options_of_query(invocation)
    index = Index(settings[options.INDEX])
    results = index.search(
        " ".join(invocation.operands),
        max=0 if settings[options.COUNT] else settings[options.MAX],
        literal=settings[LITERAL],
        in_=settings[options.IN],
    )
    if settings[options.COUNT]:
        print(results.total)
    elif settings[options.VIMGREP]:
        from wfind_index.cli.printing.vimgrep import print_locations

        print_locations(index.locate(results), settings)
    else:
        for hit in results:
            _print(hit, settings)
    if results.suggestion:
        say(settings, f"nothing found; did you mean: {results.suggestion}")
    if not results.total:
        from wfind_index.cli.printing.results import explain_miss

        explain_miss(index, settings)
    elif 0 < len(results.hits) < results.total and not layouts:
        say(settings, f"the best {len(results.hits):,} of {results.total:,} results (-max)")
    return 0 if results.total else 1


def _note_options_of_query(invocation: Invocation) -> None:
    """As text, -lines would exclude the word "lines", which is seldom what was meant."""
    argv = invocation.argv
    dashed = [text for text in argv[: argv.index("--") if "--" in argv else None] if text in invocation.operands]
    if dashed := [text for text in dashed if text.startswith("-") and len(text.lstrip("-")) > 1]:
        from wfind_index.language.commands.query import QUERY
        from wfind_index.language.names import Names

        names = Names(QUERY).exact
        for text in dashed:
            if text.lstrip("-") in names and not any(warning.startswith(f"{text} ") for warning in invocation.warnings):
                say(invocation.settings, f"{text} is an option of query; search takes it as text")


def _print(hit: SearchHit, settings: Settings) -> None:
    if settings[options.JSON]:
        print_json(hit._asdict())
        return
    color = use_color(settings)
    title = paint(printable_field(hit.title or url_name(hit.url) or hit.url), BOLD, color)
    snippet = highlight(hit.snippet, hit.marks, color)
    if settings[ONELINE]:
        result = paint(printable_field(display(hit.url)), NAME, color)
        print(result, paint(str(hit.line), NUMBER, color), title, snippet, printable_field(hit.link), sep="\t")
    else:
        # A path cannot carry a fragment, so a local file is shown as a URL when there is a place to land on.
        link = printable_field(display(hit.url) if hit.link == hit.url else hit.link)
        print(title, f"  {paint(link, NAME, color)}", *([f"  {snippet}"] if snippet else []), "", sep="\n")
