"""What `mirror` accepts."""

from wfind_index.arguments.option import Command
from wfind_index.language import options
from wfind_index.language.commands.crawl import CRAWL_DEFAULTS, OWN_STEERING, SAVED, STEERING_HELPS
from wfind_index.tools.mirror.options import ALWAYS, SELECTING, WRITING

_OF_THE_CRAWL = tuple(
    option for option in SAVED if option not in (options.UNRESTRICTED, options.ARCHIVES, *OWN_STEERING)
)

MIRROR = Command(
    "mirror",
    "Write a copy of a site that browses offline",
    "START... DIR",
    (
        options.INDEX, options.OFFLINE, *SELECTING, *WRITING, *_OF_THE_CRAWL, options.CLUSTER, options.ENDVALIDATE,
        options.FORCE, options.KEEP, *options.MESSAGES,
    ),
    defaults=CRAWL_DEFAULTS,
    helps={
        options.OFFLINE: "Build the copy from the index alone, and never connect",
        options.INCLUDE: "Take only pages whose URL matches one of these",
        options.EXCLUDE: "Never take URLs that match, whatever the other options say",
        **STEERING_HELPS,
        options.SYMLINKS: "Follow an FTP server's symbolic links to folders as well as to files",
    },
    takes_starts=True,
    min_operands=2,
    most_used=(options.DEPTH, options.INCLUDE, options.EXCLUDE, ALWAYS, options.OFFLINE, options.INDEX),
    description="Crawls into the index, then writes each page with its images, styles and scripts under DIR, in a "
    "folder for each host. Links are rewritten to lead to those files. Prints the file of each start.\n\n"
    "Run the same command again to carry on after an interruption, or to bring the copy up to date.",
    examples=(
        ("wfind-index mirror https://docs.example.org/3/ copy", "Copy a manual"),
        ("wfind-index mirror https://example.org/ copy -always '\\.pdf$'", "Also take PDF files from other sites"),
        ("wfind-index mirror https://example.org/ copy -offline", "Write out what the index already holds"),
    ),
)  # fmt: skip
