"""What `deps` accepts."""

from wfind_index.arguments.option import Command, switch
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL_DEFAULTS

ALL = switch("all", "Take the indirect dependencies too")
ONLINE = switch("online", "Add the docs that are not installed, from each package's source distribution or its site")
SITES = switch(
    "sites", "Let -online fall back on a package's site; with -nosites it asks only the registries", default=True
)

DEPS = Command(
    "deps",
    "Index the packages that a project has installed, at their versions",
    "[FOLDER]",
    (
        ALL, ONLINE, SITES, options.MAXPAGES, options.HOLDOFF, options.TIMEOUT, options.TRIES, options.CACERT,
        options.PUBLICONLY, options.JSON, *options.MESSAGES,
    ),
    max_operands=1,
    defaults={**CRAWL_DEFAULTS, options.MAXPAGES: 300},
    helps={options.MAXPAGES: "Take at most N pages of each site", options.JSON: "Print each package as a line of JSON"},
    most_used=(ALL, ONLINE),
    description="Finds the Python or npm project at or above FOLDER, or the working folder, and takes the README, the "
    "docs and the public API of each dependency. None of their code is run.\n\n"
    "They go into the project's own index, @deps. Inside the project, readers add it to the default index and to '*', "
    "and first bring it up to date.",
    examples=(
        ("wfind-index deps && wfind-index search -passages httpx.Client.get", "A signature and its documentation"),
        ("wfind-index deps -online", "With the guides of those very versions"),
    ),
)  # fmt: skip
