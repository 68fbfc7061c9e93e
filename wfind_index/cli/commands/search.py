"""wfind-index search"""

from wfind_index import Index, SearchHit
from wfind_index.api.searching import name_of
from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option, Settings, switch
from wfind_index.cli.printing.output import (
    BOLD,
    FAINT,
    NAME,
    NUMBER,
    highlight,
    paint,
    print_json,
    say,
    use_color,
)
from wfind_index.errors import UsageError
from wfind_index.language import options
from wfind_index.language.parser import Invocation
from wfind_index.text.figures import counted
from wfind_index.text.terminal import printable, printable_field
from wfind_index.urls.files import display

LITERAL = switch("literal", "Find exactly this text, in which nothing is syntax")
ONELINE = switch("oneline", "Print each result on one line, for fzf: result, line, title, snippet and link, with tabs")
EVERY = switch("every", "Require every word of a question")
COPIES = switch("copies", "Give each copy of a page, such as another version, a hit of its own")
MEANING = switch(
    "meaning", "Rank a question by its meaning too, if embed -download has fetched the model", default=True
)
PASSAGES = switch("passages", "Print the best passages whole, as Markdown with their links")
BUDGET = Option(
    "budget", "The most characters of text that -passages prints", default=6000, metavar="N", convert=values.positive
)

_MOST_NAMED = 8  # missing words

COMMAND = Command(
    "search",
    "Find the pages and passages that best answer a question, an error or some words",
    "TEXT...",
    (
        options.INDEX, options.IN, options.SOURCE, options.ASOF, options.MAX, PASSAGES, BUDGET, EVERY, COPIES,
        MEANING, LITERAL, ONELINE, options.VIMGREP, options.JSON, options.COUNT, options.EXPLAIN,
        options.COLOR, *options.MESSAGES,
    ),
    defaults={options.MAX: 10},
    helps={
        options.INDEX: "The index to search; several with commas between them, or a pattern such as '*'",
        options.MAX: "Print the best N results",
        options.COUNT: "Print only the number of pages that have all the words",
        options.EXPLAIN: "Print the named parts that add up to each result's score",
        options.VIMGREP: "Print file:line:column:text for the best passage of each result, for an editor",
    },
    max_operands=None,
    free_text=True,
    description="Plain text of more than three words is a question, of which a page may lack some words. So is shorter "
    'text, if no page has them all in any of their forms. Text with "phrases", -excluded, AND, OR, NOT, NEAR, prefix*, '
    "fuzzy~, title: or url: means exactly that.\n\n"
    "Code and other pasted text needs no escaping: pages that have it exactly come first. Text that is also the name "
    "of an option goes after --.",
    examples=(
        ("wfind-index search socket timeout", "The best ten pages"),
        ("wfind-index search -passages how do I undo my last commit", "The passages that answer"),
        ("wfind-index search 'os.path.join('", "Pasted code"),
        ("wfind-index search 'title:vacuum \"dead rows\" -autovacuum'", "A word of the title, a phrase, an exclusion"),
    ),
)  # fmt: skip


def run(invocation: Invocation) -> int:
    settings = invocation.settings
    layouts = [option for option in (ONELINE, options.VIMGREP, options.JSON, options.COUNT) if settings[option]]
    if len(layouts) > 1:
        raise UsageError(f"give only one of {' and '.join(map(str, layouts))}")
    if settings[PASSAGES] and (other := next((one for one in layouts if one is not options.JSON), None)):
        raise UsageError(f"give only one of {PASSAGES} and {other}")
    if settings[options.EXPLAIN] and (settings[PASSAGES] or set(layouts) - {options.JSON}):
        raise UsageError(f"give only one of {options.EXPLAIN} and {PASSAGES if settings[PASSAGES] else layouts[0]}")
    _note_options_taken_as_text(invocation)
    index, text = Index(settings[options.INDEX]), " ".join(invocation.operands)
    if settings[PASSAGES]:
        return _print_passages(index, text, settings)
    if settings.typed(BUDGET):
        say(settings, f"{BUDGET} has no effect without {PASSAGES}")
    results = index.search(
        text,
        max=0 if settings[options.COUNT] else settings[options.MAX],
        literal=settings[LITERAL],
        in_=settings[options.IN],
        source=settings[options.SOURCE],
        asof=settings[options.ASOF],
        every=settings[EVERY] or settings[options.COUNT],
        copies=settings[COPIES],
        meaning=settings[MEANING] and not settings[options.COUNT],
        explain=settings[options.EXPLAIN],
    )
    if settings[options.COUNT]:
        print(results.total)
    elif settings[options.VIMGREP]:
        from wfind_index.cli.printing.vimgrep import print_locations

        print_locations(index.locate(results, asof=settings[options.ASOF]), settings)
    else:
        for hit in results:
            _print(hit, settings, index.several)
    if 0 < len(results.hits) < results.total and not layouts:
        say(settings, f"the best {len(results.hits):,} of {results.total:,} results (-max)")
    return _finish(index, settings, bool(results.total), results.notes, results.suggestion)


def _print_passages(index: Index, text: str, settings: Settings) -> int:
    passages = index.passages(
        text,
        budget=settings[BUDGET],
        literal=settings[LITERAL],
        in_=settings[options.IN],
        source=settings[options.SOURCE],
        every=settings[EVERY],
        meaning=settings[MEANING],
        asof=settings[options.ASOF],
    )
    for passage in passages[: settings[options.MAX] if settings.given(options.MAX) else None]:
        if settings[options.JSON]:
            print_json(passage._asdict())
        else:
            print(printable(passage.markdown()), end="\n\n")
    return _finish(index, settings, bool(passages), passages.notes, passages.suggestion)


def _finish(index: Index, settings: Settings, found: bool, notes: list[str], suggestion: str) -> int:
    for note in notes:
        say(settings, note)
    if suggestion:
        say(settings, f"nothing found; did you mean: {suggestion}")
    if not found:
        from wfind_index.cli.printing.results import explain_miss

        explain_miss(index, settings)
    return 0 if found else 1


def _note_options_taken_as_text(invocation: Invocation) -> None:
    """--limit or -lines among the words is more often an option that search lacks than something to look for."""
    argv = invocation.argv
    typed = [text for text in argv[: argv.index("--") if "--" in argv else None] if text in invocation.operands]
    dashed = [text for text in typed if text.startswith("-") and len(text.lstrip("-")) > 1 and " " not in text]
    if not dashed:
        return
    from wfind_index.language.commands.query import QUERY
    from wfind_index.language.names import Names

    of_query = Names(QUERY).exact
    for text in dashed:
        name = text.lstrip("-").partition("=")[0]
        if any(warning.startswith(f"{text} ") for warning in invocation.warnings):
            continue
        if name in of_query:
            say(invocation.settings, f"{text} is an option of query; search takes it as text")
        elif text.startswith("--") and name[0].isalpha() and len(invocation.operands) > 1:
            say(
                invocation.settings,
                f"{text} is not an option of search, and was taken as text; text after -- gets no warning",
            )


def _print(hit: SearchHit, settings: Settings, several: bool) -> None:
    if settings[options.JSON]:
        print_json(hit._asdict())
        return
    color = use_color(settings)
    title = paint(printable_field(name_of(hit.url, hit.title, hit.heading)), BOLD, color)
    snippet = highlight(hit.snippet, hit.marks, color)
    if settings[ONELINE]:
        result = paint(printable_field(display(hit.url)), NAME, color)
        print(result, paint(str(hit.line), NUMBER, color), title, snippet, printable_field(hit.link), sep="\t")
    else:
        # A path cannot carry a fragment, so a local file is shown as a URL when there is a place to land on.
        link = printable_field(display(hit.url) if hit.link == hit.url else hit.link)
        lines = [
            paint(link, NAME, color),
            snippet,
            *(paint(one, FAINT, color) for one in (_remarks(hit, several), _parts(hit))),
        ]
        print(title, *(f"  {line}" for line in lines if line), "", sep="\n")


def _parts(hit: SearchHit) -> str:
    parts = " + ".join(f"{name} {part:.2f}" for name, part in (hit.explanation or {}).items())
    return parts and f"score {hit.score:.2f} = {parts}"


def _remarks(hit: SearchHit, several: bool) -> str:
    remarks = [f"index: {hit.index}"] if several else []
    if hit.version:
        remarks.append(f"{hit.source} {hit.version}")
    if hit.stale:
        remarks.append("stale")
    if hit.ocr:
        remarks.append("text from OCR")
    if hit.missing:
        more = ["…"] if len(hit.missing) > _MOST_NAMED else []
        remarks.append(f"missing: {', '.join([*hit.missing[:_MOST_NAMED], *more])}")
    if hit.copies:
        remarks.append(f"{counted(len(hit.copies), 'copy', 'copies')} (-copies)")
    return printable_field("; ".join(remarks))
