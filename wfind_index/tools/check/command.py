"""What `check` accepts."""

from wfind_index.arguments import values
from wfind_index.arguments.option import Command, Option
from wfind_index.language import options
from wfind_index.tools.check.options import ANCHORS, CHECK_DEFAULTS, HEADONLY, OFFSITE, REDIRECTONLY, ROOT
from wfind_index.tools.check.verdicts import RESULTS


def _results(text: str) -> frozenset[str]:
    named = set(map(values.choice("all", *RESULTS), values.keywords(text) or [text]))
    return frozenset(RESULTS if "all" in named else named)


LIST: Option[frozenset[str] | None] = Option(
    "list", "Which links to list: broken, unchecked, redirected, skipped, ok or all; else the first three, or with "
    "-json the first", default=None, metavar="LIST", convert=_results,
)  # fmt: skip

CHECK = Command(
    "check",
    "Find the broken links of a site or of a folder of HTML",
    "START...",
    (
        options.INDEX, OFFSITE, ANCHORS, HEADONLY, REDIRECTONLY, ROOT, LIST, options.JSON, options.COLOR, options.DEPTH,
        options.SCOPE, options.INCLUDE, options.EXCLUDE, options.MAXPAGES, options.SITEMAP, options.DFS, options.FOLLOW,
        options.SYMLINKS, options.METAROBOTS, options.MAXCHAIN, options.MAXVARIANTS, options.MAXREPEATS,
        *options.NETWORK, *options.PARSING, options.KEEP, *options.MESSAGES,
    ),
    defaults=CHECK_DEFAULTS,
    helps={
        options.DEPTH: "Read pages at most N links, or N folders, from a start; all their links are checked",
        options.FOLLOW: "Check links in these tag.attribute pairs; + adds to the list, - takes away",
        options.METAROBOTS: "Leave alone the links that a page marks nofollow",
        options.REDIRECTS: "Follow at most N redirects in a row; with 0 they are only listed",
        options.SYMLINKS: "Enter symbolic links to folders as well as to files; -nosymlinks enters none",
        options.VERBOSE: "List every page that holds a link, and each failure as it happens",
    },
    takes_starts=True,
    min_operands=1,
    most_used=(OFFSITE, ANCHORS, LIST, options.EXCLUDE, options.JSON, options.INDEX),
    description="Reads the pages under each start's folder, and checks their links, images, stylesheets, scripts and "
    "#anchors. Links to other sites are checked once and not followed. The exit status is 1 if a link is broken.\n\n"
    "The pages go into the index, where `report` and `query` can use them.",
    examples=(
        ("wfind-index check https://example.org/", "Check a site"),
        ("wfind-index check build/html -nooffsite", "Check generated pages, without the network"),
        ("wfind-index check https://example.org/ -json -list broken,redirected", "List links for a script to fix"),
    ),
)  # fmt: skip
